import type { Material, MeshStandardMaterial, Object3D, Texture } from 'three';
import { surfaceKind } from '../../mesh/surface-kind.js';
import { materialsOf } from '../objects/materials.js';
import type { EncodedImage, EncodedSource } from './encoded.js';
import { decodePixels, type Pixels } from './pixels.js';

const decoded = new WeakMap<EncodedImage, Pixels>();

/** The texture that gives a cut-out its shape, and the channel of it that three reads. */
export function maskTextureOf(material: Material): { texture: Texture; channel: number } | undefined {
  if (surfaceKind(material) !== 'cutout') return undefined;
  const { map, alphaMap } = material as MeshStandardMaterial;
  return alphaMap ? { texture: alphaMap, channel: 1 } : map ? { texture: map, channel: 3 } : undefined;
}

/** Decodes the image files that shape a scene's cut-outs, as far as `decode` can, for `texelsOf`. */
export async function decodeMasks(
  root: Object3D,
  decode: (image: EncodedImage) => Promise<Pixels | undefined> = decodeAnywhere,
): Promise<void> {
  const materials = new Set<Material>();
  root.traverseVisible((object) => {
    for (const material of materialsOf(object)) materials.add(material);
  });
  for (const material of materials) {
    const image = (maskTextureOf(material)?.texture.source as EncodedSource | undefined)?.encoded;
    // A damaged image is drawn without, as in pixels.
    const pixels = image && !decoded.has(image) && (await decode(image).catch(() => undefined));
    if (pixels) decoded.set(image, pixels);
  }
}

/** A texture's pixels where they can be read, and whether their first row is at v = 1. */
export function texelsOf(texture: Texture): { pixels: Pixels; isFlipped: boolean } | undefined {
  const { encoded, data } = texture.source as EncodedSource;
  const image = data as Pixels | ImageBitmap | null;
  const pixels = encoded && decoded.get(encoded);
  if (pixels) return { pixels, isFlipped: texture.flipY };
  if (!image?.width || 'isCompressedTexture' in texture || texture.isRenderTargetTexture) return undefined;
  // WebGL does not flip a bitmap.
  if (!('data' in image)) return { pixels: pixelsOf(image), isFlipped: texture.flipY && !('close' in image) };
  const isRgba = image.data?.byteLength === 4 * image.width * image.height && image.data.BYTES_PER_ELEMENT === 1;
  return isRgba ? { pixels: image, isFlipped: texture.flipY } : undefined;
}

async function decodeAnywhere(image: EncodedImage): Promise<Pixels | undefined> {
  if (image.type === 'png') return decodePng(image.bytes);
  return (await decodePixels(image)) ?? pixelsOf(await createImageBitmap(new Blob([image.bytes as BlobPart])));
}

function pixelsOf(image: ImageBitmap): Pixels {
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, width, height);
}

async function decodePng(bytes: Uint8Array): Promise<Pixels> {
  const { decode, convertIndexedToRgb } = await import('fast-png');
  const png = decode(bytes);
  const { width, height, transparency } = png;
  // Greys of fewer than eight bits are packed as a palette's indices are.
  const greys = 2 ** png.depth;
  if (png.depth < 8) png.palette ??= Array.from({ length: greys }, (_, grey) => [(255 * grey) / (greys - 1)]);
  const values = png.palette && png.channels === 1 ? convertIndexedToRgb(png) : png.data;
  const channels = values.length / (width * height);
  const shift = png.depth === 16 ? 8 : 0;
  const colours = channels < 3 ? 1 : 3;
  const keys = transparency?.map((key) => (png.depth < 8 ? (255 * key) / (greys - 1) : key));
  const data = new Uint8ClampedArray(4 * width * height);
  for (let to = 0, from = 0; to < data.length; to += 4, from += channels) {
    for (let k = 0; k < 3; k++) data[to + k] = values[from + (k % colours)] >> shift;
    if (channels > colours) data[to + 3] = values[from + colours] >> shift;
    else data[to + 3] = keys?.every((key, k) => key === values[from + k]) ? 0 : 255;
  }
  return { width, height, data };
}
