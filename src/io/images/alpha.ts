import type { Texture } from 'three';
import type { EncodedImage, EncodedSource } from './encoded.js';
import { decodePixels } from './pixels.js';

const PNG_SIGNATURE_BYTES = 8;
/** By colour type, for those that have an alpha channel. */
const PNG_CHANNELS: Record<number, number | undefined> = { 4: 2, 6: 4 };
const WEBP_ALPHA_BIT = 0x10;
/** From this compression on, a BMP's masks or the image inside it may give alpha. */
const BMP_BIT_FIELDS = 3;

const answers = new WeakMap<EncodedImage, Promise<boolean>>();

/** False when every pixel of a texture's image is known to be opaque. */
export async function mayHaveAlpha(texture: Texture): Promise<boolean> {
  const image = (texture.source as EncodedSource).encoded;
  if (!image) return true;
  // A damaged image is reported when it is decoded.
  const answer = answers.get(image) ?? imageMayHaveAlpha(image).catch(() => true);
  answers.set(image, answer);
  return answer;
}

const tagAt = (bytes: Uint8Array, at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));

async function imageMayHaveAlpha(image: EncodedImage): Promise<boolean> {
  const { type, bytes } = image;
  switch (type) {
    case 'jpg':
      return false;
    case 'png':
      return pngMayHaveAlpha(bytes);
    case 'webp': {
      const flagsAt = { VP8X: 20, VP8L: 24 }[tagAt(bytes, 12)];
      return flagsAt !== undefined && (bytes[flagsAt] & WEBP_ALPHA_BIT) !== 0;
    }
    case 'bmp':
      return bmpMayHaveAlpha(bytes);
    default: {
      const pixels = await decodePixels(image);
      return pixels?.data.some((value, at) => at % 4 === 3 && value < 255) ?? true;
    }
  }
}

/** Of 32 plain bits a pixel, browsers take the last eight for alpha, unless those are zero throughout. */
function bmpMayHaveAlpha(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [start, width, height, compression] = [10, 18, 22, 30].map((at) => view.getInt32(at, true));
  if (compression !== 0 || bytes[28] !== 32) return compression >= BMP_BIT_FIELDS;
  const pixels = bytes.subarray(start, start + 4 * width * Math.abs(height));
  return ![0, 255].some((alpha) => pixels.every((value, at) => at % 4 !== 3 || value === alpha));
}

async function pngMayHaveAlpha(bytes: Uint8Array): Promise<boolean> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks: Uint8Array[] = [];
  for (let at = PNG_SIGNATURE_BYTES; at + 8 <= bytes.length; at += view.getUint32(at) + 12) {
    if (tagAt(bytes, at + 4) === 'tRNS') return true;
    if (tagAt(bytes, at + 4) === 'IDAT') chunks.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  const [bitDepth, colorType, , , isInterlaced] = bytes.subarray(24);
  const channels = PNG_CHANNELS[colorType];
  if (!channels) return false;
  if (isInterlaced || bitDepth !== 8) return true;
  const rowBytes = 1 + channels * width;
  const { inflateZlibPieces, joinPieces } = await import('../bytes/inflate.js');
  const rows = inflateZlibPieces(joinPieces(chunks), rowBytes * height);
  return !areOpaque(rows, rowBytes, channels);
}

/**
 * PNG's filters predict each channel from itself, so an opaque image's filtered alpha is known in advance. The rows
 * need not be decoded or kept, and the first pixel that differs ends the search.
 */
function areOpaque(pieces: Iterable<Uint8Array>, rowBytes: number, channels: number): boolean {
  let [column, above] = [0, 0];
  let [inFirstPixel, inOthers] = [0, 0];
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at++) {
      if (column === 0) {
        [inFirstPixel, inOthers] = [0, 255].map((left) => 255 - predicted(piece[at], left, above));
        above = 255;
      } else if (column % channels === 0 && piece[at] !== (column === channels ? inFirstPixel : inOthers)) return false;
      if (++column === rowBytes) column = 0;
    }
  }
  return true;
}

/** By the filters none, sub, up, average and Paeth, from neighbours that are 255, or 0 outside the image. */
function predicted(filter: number, left: number, above: number): number {
  return [0, left, above, (left + above) >> 1, Math.max(left, above)][filter];
}
