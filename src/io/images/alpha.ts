import type { Texture } from 'three';
import type { EncodedSource } from './encoded.js';

const PNG_ALPHA_BIT = 4;
const WEBP_ALPHA_BIT = 0x10;

/** False when the header of a texture's image shows that it has no alpha channel. */
export function mayHaveAlpha(texture: Texture): boolean {
  const { type, bytes } = (texture.source as EncodedSource).encoded ?? {};
  if (!bytes) return true;
  const tagAt = (at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));
  switch (type) {
    case 'jpg':
      return false;
    case 'bmp':
      return bytes[28] === 32;
    case 'tga':
      return bytes[16] === 32 || bytes[16] === 16;
    case 'webp':
      return tagAt(12) === 'VP8L' || (tagAt(12) === 'VP8X' && (bytes[20] & WEBP_ALPHA_BIT) !== 0);
    case 'png': {
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      for (let at = 8; at + 8 <= bytes.length && tagAt(at + 4) !== 'IDAT'; at += view.getUint32(at) + 12) {
        if (tagAt(at + 4) === 'tRNS') return true;
      }
      return (bytes[25] & PNG_ALPHA_BIT) !== 0;
    }
    default:
      return true;
  }
}
