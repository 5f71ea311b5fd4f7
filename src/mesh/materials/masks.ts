import type { Material, MeshStandardMaterial, Texture } from 'three';
import { surfaceKind } from './surface-kind.js';

/** Straight RGBA, top row first. */
export type Texels = Pick<ImageData, 'width' | 'height' | 'data'>;

/** The texels of image files that were decoded for lines alone, by the source that a texture's clones share. */
export const decodedMasks = new WeakMap<Texture['source'], Texels>();

/** The texture that gives a cut-out its shape, and the channel of it that three reads. */
export function maskTextureOf(material: Material): { texture: Texture; channel: number } | undefined {
  if (surfaceKind(material) !== 'cutout') return undefined;
  const { map, alphaMap } = material as MeshStandardMaterial;
  return alphaMap ? { texture: alphaMap, channel: 1 } : map ? { texture: map, channel: 3 } : undefined;
}

/** A texture's pixels where they can be read, and whether their first row is at v = 1. */
export function texelsOf(texture: Texture): { pixels: Texels; isFlipped: boolean } | undefined {
  const pixels = decodedMasks.get(texture.source);
  if (pixels) return { pixels, isFlipped: texture.flipY };
  const image = texture.source.data as Texels | ImageBitmap | null;
  if (!image?.width || 'isCompressedTexture' in texture || texture.isRenderTargetTexture) return undefined;
  // WebGL does not flip a bitmap.
  if (!('data' in image)) return { pixels: pixelsOf(image), isFlipped: texture.flipY && !('close' in image) };
  const isRgba = image.data?.byteLength === 4 * image.width * image.height && image.data.BYTES_PER_ELEMENT === 1;
  return isRgba ? { pixels: image, isFlipped: texture.flipY } : undefined;
}

export function pixelsOf(image: ImageBitmap): Texels {
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, width, height);
}
