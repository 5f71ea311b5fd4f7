import { InkwrightError } from './errors.js';
import { once } from './once.js';

/** Bytes to text. */
export type Decode = (bytes: Uint8Array) => string;

export const SOME_ENCODINGS = 'gbk, big5, shift_jis, euc-kr or windows-1251';

const utf8 = new TextDecoder('utf-8', { fatal: true });
const decoderOf = once((encoding: string) => new TextDecoder(encoding));

/** Whether `name` is a label of the WHATWG Encoding Standard. UTF-16 is not: readers look for ASCII's bytes. */
export function isEncoding(name: string): boolean {
  try {
    return !new TextDecoder(name).encoding.startsWith('utf-16');
  } catch {
    return false;
  }
}

export function checkEncoding(name: string | undefined): void {
  if (name !== undefined && !isEncoding(name)) {
    throw new InkwrightError(`unknown encoding ${JSON.stringify(name)}; give one such as ${SOME_ENCODINGS}`);
  }
}

/** The text, or undefined if the bytes are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return utf8.decode(bytes);
  } catch {
    return undefined;
  }
}

/** The default is the code page that older Windows programs write in the West. */
export function decodeAs(bytes: Uint8Array, encoding = 'windows-1252'): string {
  // Unless it streams, Node 20 takes Windows-1252 for Latin-1, and loses such letters as Š and Œ.
  const decoder = decoderOf(encoding);
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** For all but a model's names, which go through `Reading.text`. */
export const decodeText: Decode = (bytes) => decodeUtf8(bytes) ?? decodeAs(bytes);

/** The same bytes with no byte order mark; text that is marked as UTF-16 becomes UTF-8. */
export function withoutByteOrderMark(bytes: Uint8Array): Uint8Array {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return bytes.subarray(3);
  const encoding = { 65534: 'utf-16le', 65279: 'utf-16be' }[bytes[0] * 256 + bytes[1]];
  return encoding ? new TextEncoder().encode(new TextDecoder(encoding).decode(bytes)) : bytes;
}
