import { checkLimit, cutOff, damaged, Fault, referred } from '../../spec/faults.js';
import { decodeText } from '../../spec/text.js';
import { unescapeUri } from '../reading.js';
import { checkPacking, inflatePieces } from './inflate.js';

const END = 0x06054b50;
const END_64_LOCATOR = 0x07064b50;
const ENTRY = 0x02014b50;
const IN_EXTRA_FIELD = 0xffffffff;

interface Entry {
  isDeflated: boolean;
  bytes: number;
  packedBytes: number;
  headerAt: number;
}

/** A zip archive whose entries are unpacked as streams, so that sizes are checked before and while they unpack. */
export class Zip {
  readonly #entries = new Map<string, Entry>();
  readonly #view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#view = view;
    let at = this.#directoryStart();
    let total = 0;
    while (view.getUint32(at, true) === ENTRY) {
      const [nameLength, extraLength, commentLength] = [28, 30, 32].map((field) => view.getUint16(at + field, true));
      const extraAt = at + 46 + nameLength;
      const wide = this.#wideFields(extraAt, extraAt + extraLength);
      const [size, packedBytes, headerAt] = [24, 20, 42]
        .map((field) => view.getUint32(at + field, true))
        .map((value) => (value === IN_EXTRA_FIELD ? (wide.shift() ?? value) : value));
      if (view.getUint16(at + 8, true) & 1) throw new Fault('is protected by a password; save it without one');
      checkPacking(packedBytes, size);
      total += size;
      checkLimit('unpackedBytes', total);
      const isDeflated = view.getUint16(at + 10, true) !== 0;
      this.#entries.set(partKey(decodeText(bytes.subarray(at + 46, extraAt))), {
        isDeflated,
        bytes: size,
        packedBytes,
        headerAt,
      });
      at = extraAt + extraLength + commentLength;
    }
    if (this.#entries.size === 0) throw damaged('its zip directory lists nothing');
  }

  get names(): string[] {
    return [...this.#entries.keys()];
  }

  has(name: string): boolean {
    return this.#entries.has(partKey(name));
  }

  sizeOf(name: string): number {
    return this.#entries.get(partKey(name))?.bytes ?? 0;
  }

  pieces(name: string): Iterable<Uint8Array> {
    const { isDeflated, bytes, packedBytes, headerAt } = referred(this.#entries.get(partKey(name)), name);
    const start = headerAt + 30 + this.#view.getUint16(headerAt + 26, true) + this.#view.getUint16(headerAt + 28, true);
    const packed = this.bytes.subarray(start, start + packedBytes);
    return isDeflated ? inflatePieces(packed, bytes) : [packed];
  }

  #directoryStart(): number {
    const view = this.#view;
    for (let at = view.byteLength - 22; at >= Math.max(0, view.byteLength - 22 - 0xffff); at--) {
      if (view.getUint32(at, true) !== END) continue;
      if (at < 20 || view.getUint32(at - 20, true) !== END_64_LOCATOR) return view.getUint32(at + 16, true);
      return Number(view.getBigUint64(Number(view.getBigUint64(at - 12, true)) + 48, true));
    }
    throw cutOff('its zip directory is missing');
  }

  /** The 64-bit sizes and offset in an entry's extra field. */
  #wideFields(start: number, end: number): number[] {
    const view = this.#view;
    for (let at = start; at + 4 <= end; at += 4 + view.getUint16(at + 2, true)) {
      if (view.getUint16(at, true) !== 1) continue;
      const length = Math.min(3, view.getUint16(at + 2, true) >> 3);
      return Array.from({ length }, (_, field) => Number(view.getBigUint64(at + 4 + 8 * field, true)));
    }
    return [];
  }
}

/** The names of a package's parts are escaped or not, start with a slash or not, and ignore letter case. */
export function partKey(name: string): string {
  return unescapeUri(name).replaceAll('\\', '/').replace(/^\//, '').toLowerCase();
}
