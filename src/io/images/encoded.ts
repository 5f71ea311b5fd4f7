import { RepeatWrapping, SRGBColorSpace, Texture } from 'three';
import { Fault } from '../../spec/faults.js';
import { LIMITS } from '../../spec/limits.js';

export interface EncodedImage {
  name: string;
  /** Such as `png`, as the bytes tell it. */
  type: string;
  bytes: Uint8Array;
}

/** A texture's source, which its clones share, carries the image file. */
export type EncodedSource = Texture['source'] & { encoded?: EncodedImage };

const READABLE = new Set(['png', 'jpg', 'webp', 'avif', 'gif', 'bmp', 'tga', 'ktx2']);

/** Checks an image's type and size from its header alone. */
export async function identifyImage(name: string, bytes: Uint8Array): Promise<EncodedImage> {
  const { imageSize } = await import('image-size');
  let header: { type?: string; width: number; height: number };
  try {
    header = tgaHeader(name, bytes) ?? imageSize(bytes);
  } catch {
    throw new Fault(`uses ${name}, which is not an image or is damaged`);
  }
  const { type = 'unknown', width, height } = header;
  if (!READABLE.has(type)) throw new Fault(`uses ${name}, a ${type.toUpperCase()} image; save it as PNG or JPEG`);
  if (Math.max(width, height) > LIMITS.textureSidePx) {
    throw new Fault(`uses ${name}, of ${width}×${height} pixels, and the limit is ${LIMITS.textureSidePx} a side`);
  }
  return { name, type, bytes };
}

export async function encodedTexture(name: string, bytes: Uint8Array): Promise<Texture> {
  const texture = new Texture();
  (texture.source as EncodedSource).encoded = await identifyImage(name, bytes);
  texture.name = name;
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  return texture;
}

/** TGA has no signature, and its header can pass for an icon's: it is known by its name and a sound image type. */
function tgaHeader(name: string, bytes: Uint8Array): { type: string; width: number; height: number } | undefined {
  if (!/\.tga$/i.test(name) || bytes.length < 18 || bytes[1] > 1 || ![1, 2, 3, 9, 10, 11].includes(bytes[2])) return;
  return { type: 'tga', width: bytes[12] + 256 * bytes[13], height: bytes[14] + 256 * bytes[15] };
}
