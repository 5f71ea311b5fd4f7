import { Color, LoadingManager, type Material, type MeshStandardMaterial, Texture } from 'three';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { InkwrightError } from '../../spec/errors.js';
import type { Model } from '../model.js';
import { materialsOf, TEXTURE_SLOTS } from '../objects/materials.js';
import { basisUrls } from '../wasm-urls.js';
import { type EncodedImage, type EncodedSource, identifyImage } from './encoded.js';
import { decodePixels, type Pixels } from './pixels.js';

/**
 * Decodes a model's images in a page or a worker. One that cannot be decoded is taken off its materials, with a
 * warning in `model.warnings`. Clones of the model share the result.
 */
export async function decodeTextures(model: Model): Promise<void> {
  const materials = new Set<Material>();
  model.root.traverse((object) => {
    for (const material of materialsOf(object)) materials.add(material);
  });
  const decodings = new Map<EncodedSource, Promise<void>>();
  async function decode(source: EncodedSource, flipY: boolean): Promise<void> {
    if (source.data || !source.encoded) return;
    try {
      source.data = await decodeBitmap(source.encoded, flipY);
    } catch {
      model.warnings.push(`${model.name} uses ${source.encoded.name}, which is damaged (drawn without that texture)`);
    }
  }
  const jobs = [...materials].flatMap((material) =>
    TEXTURE_SLOTS.map(async (slot) => {
      const texture = (material as MeshStandardMaterial)[slot];
      if (!texture) return;
      if (!decodings.has(texture.source)) decodings.set(texture.source, decode(texture.source, texture.flipY));
      await decodings.get(texture.source);
      if (texture.source.data) texture.needsUpdate = true;
      else
        Object.assign(
          material,
          { [slot]: null, needsUpdate: true },
          slot === 'emissiveMap' && { emissive: new Color(0) },
        );
    }),
  );
  await Promise.all(jobs);
}

/** An image file as three's TextureLoader would give it: its top row at v = 1, clamped, with no colour space set. */
export async function decodeImage(name: string, bytes: Uint8Array): Promise<Texture> {
  try {
    const texture = new Texture(await decodeBitmap(await identifyImage(name, bytes), true));
    return Object.assign(texture, { name, needsUpdate: true });
  } catch (cause) {
    throw new InkwrightError(`${name} cannot be read as a PNG, JPEG, WebP, TGA or BMP image`, { cause });
  }
}

/** WebGL does not flip a bitmap as it uploads it, so that is done here. */
async function decodeBitmap(image: EncodedImage, flipY: boolean): Promise<ImageBitmap> {
  const pixels = image.type === 'ktx2' ? await transcode(image.bytes) : await decodePixels(image);
  const source = pixels ? new ImageData(pixels.data, pixels.width, pixels.height) : new Blob([image.bytes as BlobPart]);
  return createImageBitmap(source, {
    imageOrientation: flipY ? 'flipY' : 'from-image',
    premultiplyAlpha: 'none',
    colorSpaceConversion: 'none',
  });
}

/** The images that are decoded at one time share a loader, as three asks. The last one ends its workers. */
let transcoder: { loader: KTX2Loader; users: number } | undefined;

/** To plain RGBA, so that every driver shows the same pixels. */
async function transcode(bytes: Uint8Array): Promise<Pixels> {
  const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
  if (!transcoder) {
    const manager = new LoadingManager().setURLModifier((url) => basisUrls()[url.replace('basis/', '')]);
    transcoder = { loader: new KTX2Loader(manager).setTranscoderPath('basis/'), users: 0 };
    transcoder.loader.workerConfig = {} as KTX2Loader['workerConfig'];
  }
  const shared = transcoder;
  shared.users++;
  try {
    const texture = await new Promise<Texture>((resolve, reject) =>
      shared.loader.parse(new Uint8Array(bytes).buffer, resolve, reject),
    );
    const { width, height, data } = (texture.mipmaps[0] ?? texture.image) as Pixels;
    return { width, height, data: new Uint8ClampedArray(data) };
  } finally {
    if (--shared.users === 0) {
      transcoder = undefined;
      shared.loader.dispose();
    }
  }
}
