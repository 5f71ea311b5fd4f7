import type { EncodedImage } from './encoded.js';

/** Straight RGBA, top row first. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** Decodes TGA, which browsers do not; undefined for any other type. */
export async function decodePixels({ type, bytes }: EncodedImage): Promise<Pixels | undefined> {
  if (type !== 'tga') return undefined;
  const { TGALoader } = await import('three/addons/loaders/TGALoader.js');
  const { width, height, data } = new TGALoader().parse(new Uint8Array(bytes).buffer) as unknown as Pixels;
  return { width, height, data: new Uint8ClampedArray(data.buffer) };
}
