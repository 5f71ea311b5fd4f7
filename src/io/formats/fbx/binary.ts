import { checkLimit, cutOff, damaged } from '../../../spec/faults.js';
import type { Decode } from '../../../spec/text.js';
import { inflateZlibPieces, joinPieces } from '../../bytes/inflate.js';
import { FbxRecord, type Value } from './record.js';

const HEADER_BYTES = 27;
/** This byte of the header is 1 in a big-endian file. */
const BYTE_ORDER_AT = 22;
const FIRST_WIDE_VERSION = 7500;
const ARRAYS = { f: Float32Array, d: Float64Array, i: Int32Array, l: BigInt64Array, b: Uint8Array, c: Uint8Array };

export function parseBinary(bytes: Uint8Array, decode: Decode): FbxRecord {
  if (bytes.length < HEADER_BYTES) throw cutOff('it ends within its header');
  const root = new FbxRecord('');
  new BinaryParser(bytes, decode).readChildren(root, Number.POSITIVE_INFINITY, 0);
  return root;
}

class BinaryParser {
  readonly #view: DataView;
  readonly #isLittle: boolean;
  readonly #isWide: boolean;
  #at = HEADER_BYTES;
  #unpackedBytes = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly decode: Decode,
  ) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#isLittle = bytes[BYTE_ORDER_AT] === 0;
    this.#isWide = this.#view.getUint32(HEADER_BYTES - 4, this.#isLittle) >= FIRST_WIDE_VERSION;
  }

  /** A list of records ends at `end`, or with a record of zeros. */
  readChildren(parent: FbxRecord, end: number, depth: number): void {
    checkLimit('nesting', depth);
    while (this.#at < end) {
      const [recordEnd, valueCount] = [this.#offset(), this.#offset(), this.#offset()];
      const name = this.decode(this.#take(this.bytes[this.#step(1)]));
      if (recordEnd === 0) return;
      if (recordEnd > this.bytes.length && depth === 0) throw cutOff('one of its sections does not end');
      if (recordEnd > end || recordEnd < this.#at) throw damaged('one of its records has an impossible length');
      const record = new FbxRecord(name);
      for (let value = 0; value < valueCount; value++) record.values.push(this.#value());
      if (this.#at > recordEnd) throw damaged('one of its records overruns its length');
      this.readChildren(record, recordEnd, depth + 1);
      this.#at = recordEnd;
      parent.children.push(record);
    }
  }

  /** Moves on, and returns where it was. */
  #step(byteCount: number): number {
    if (this.#at + byteCount > this.bytes.length) throw cutOff('it ends within a record');
    this.#at += byteCount;
    return this.#at - byteCount;
  }

  #take(byteCount: number): Uint8Array {
    return this.bytes.subarray(this.#step(byteCount), this.#at);
  }

  #count(): number {
    return this.#view.getUint32(this.#step(4), this.#isLittle);
  }

  #offset(): number {
    return this.#isWide ? Number(this.#view.getBigUint64(this.#step(8), this.#isLittle)) : this.#count();
  }

  #value(): Value {
    const view = this.#view;
    const type = String.fromCharCode(this.bytes[this.#step(1)]);
    switch (type) {
      case 'B':
      case 'C':
      case 'Z':
        return view.getInt8(this.#step(1));
      case 'Y':
        return view.getInt16(this.#step(2), this.#isLittle);
      case 'I':
        return view.getInt32(this.#step(4), this.#isLittle);
      case 'F':
        return view.getFloat32(this.#step(4), this.#isLittle);
      case 'D':
        return view.getFloat64(this.#step(8), this.#isLittle);
      case 'L':
        return view.getBigInt64(this.#step(8), this.#isLittle).toString();
      case 'S':
        return this.decode(this.#take(this.#count()));
      case 'R':
        return this.#take(this.#count());
      default:
        if (!Object.hasOwn(ARRAYS, type)) throw damaged('one of its values is of no known type');
        return this.#array(ARRAYS[type as keyof typeof ARRAYS]);
    }
  }

  #array(Type: (typeof ARRAYS)[keyof typeof ARRAYS]): Value {
    const byteLength = this.#count() * Type.BYTES_PER_ELEMENT;
    const isDeflated = this.#count() === 1;
    const stored = this.#take(this.#count());
    this.#unpackedBytes += byteLength;
    checkLimit('unpackedBytes', this.#unpackedBytes);
    return () => {
      const { buffer } = joinPieces(isDeflated ? inflateZlibPieces(stored, byteLength) : [stored]);
      const size = Type.BYTES_PER_ELEMENT;
      for (let at = 0; !this.#isLittle && at < buffer.byteLength; at += size)
        new Uint8Array(buffer, at, size).reverse();
      const array = new Type(buffer);
      return array instanceof BigInt64Array ? Float64Array.from(array, Number) : array;
    };
  }
}
