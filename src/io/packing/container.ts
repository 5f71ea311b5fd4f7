import type { TypedArray } from 'three';
import { once } from '../../spec/once.js';

/** Packed bytes are: this number, the header's length, the header as JSON, and then the arrays. */
const MAGIC = 0x314b4e49;
const PREFIX_BYTES = 8;

const ARRAYS = { Int8Array, Int16Array, Int32Array, Uint8Array, Uint16Array, Uint32Array, Float32Array, Float64Array };

export type PackedArray = [type: keyof typeof ARRAYS, byteOffset: number, length: number];
export type ArrayOf = (packed: PackedArray) => TypedArray;

const aligned = (offset: number): number => Math.ceil(offset / 8) * 8;

/** Gathers typed arrays, each once, for a header that refers to them. */
export class ArrayWriter {
  readonly #arrays: [byteOffset: number, array: TypedArray][] = [];
  #byteLength = 0;

  readonly add = once((array: TypedArray): PackedArray => {
    const byteOffset = this.#byteLength;
    this.#arrays.push([byteOffset, array]);
    this.#byteLength = aligned(byteOffset + array.byteLength);
    return [array[Symbol.toStringTag] as PackedArray[0], byteOffset, array.length];
  });

  bytesWith(header: object): Uint8Array {
    const json = new TextEncoder().encode(JSON.stringify(header));
    const start = aligned(PREFIX_BYTES + json.length);
    const bytes = new Uint8Array(start + this.#byteLength);
    const prefix = new DataView(bytes.buffer);
    prefix.setUint32(0, MAGIC, true);
    prefix.setUint32(4, json.length, true);
    bytes.set(json, PREFIX_BYTES);
    for (const [byteOffset, array] of this.#arrays) {
      bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), start + byteOffset);
    }
    return bytes;
  }
}

/** The arrays are views of `packed`, which must be left as it is. */
export function readPacked<Header>(packed: Uint8Array): { header: Header; arrayOf: ArrayOf } {
  const bytes = packed.byteOffset % 8 === 0 ? packed : new Uint8Array(packed);
  const prefix = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (prefix.getUint32(0, true) !== MAGIC) throw new TypeError('Not packed');
  const headerEnd = PREFIX_BYTES + prefix.getUint32(4, true);
  const arrayOf: ArrayOf = ([type, byteOffset, length]) => {
    const start = aligned(headerEnd) + byteOffset;
    if (start + length * ARRAYS[type].BYTES_PER_ELEMENT > bytes.length) throw new RangeError('Cut off');
    return new ARRAYS[type](bytes.buffer as ArrayBuffer, bytes.byteOffset + start, length);
  };
  return { header: JSON.parse(new TextDecoder().decode(bytes.subarray(PREFIX_BYTES, headerEnd))), arrayOf };
}
