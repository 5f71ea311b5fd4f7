import type { Material, Object3D } from 'three';
import { decodedMasks, maskTextureOf, pixelsOf } from '../../mesh/materials/masks.js';
import { materialsOf } from '../objects/materials.js';
import type { EncodedImage, EncodedSource } from './encoded.js';
import { decodePixels, type Pixels } from './pixels.js';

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
    const source: EncodedSource | undefined = maskTextureOf(material)?.texture.source;
    if (!source?.encoded || decodedMasks.has(source)) continue;
    // A damaged image is drawn without, as in pixels.
    const pixels = await decode(source.encoded).catch(() => undefined);
    if (pixels) decodedMasks.set(source, pixels);
  }
}

async function decodeAnywhere(image: EncodedImage): Promise<Pixels | undefined> {
  if (image.type === 'png') return decodePng(image.bytes);
  return (await decodePixels(image)) ?? pixelsOf(await createImageBitmap(new Blob([image.bytes as BlobPart])));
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
