import { Gunzip, Inflate } from 'fflate';
import { checkLimit, damaged, Fault } from '../../spec/faults.js';

/** Deflate packs at most about a thousandfold, so a piece this long unpacks to no more than 16 MB. */
const PIECE_BYTES = 16_384;
const ZLIB_HEADER_BYTES = 2;
/** Meshes in XML pack about tenfold. */
const SUSPECT = { bytes: 2 ** 26, ratio: 200 };

export function checkPacking(packedBytes: number, bytes: number): void {
  if (bytes > SUSPECT.bytes && bytes > SUSPECT.ratio * packedBytes) {
    throw new Fault(`is too large: ${packedBytes} of its bytes would unpack to ${bytes}, which no real model does`);
  }
}

/** A gzip file says its length only at its end, and need not say it truly, so the limits are checked as it unpacks. */
export function gunzip(packed: Uint8Array): Uint8Array {
  const pieces: Uint8Array[] = [];
  let total = 0;
  const inflater = new Gunzip((piece) => {
    pieces.push(piece);
    total += piece.length;
  });
  for (let at = 0; at < packed.length; at += PIECE_BYTES) {
    try {
      inflater.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
    } catch {
      throw damaged('its compressed data cannot be unpacked');
    }
    checkPacking(Math.min(packed.length, at + PIECE_BYTES), total);
    checkLimit('fileBytes', total);
  }
  return joinPieces(pieces);
}

/** Unpacks raw deflate data piece by piece, and stops as soon as it outgrows the length that its file declared. */
export function* inflatePieces(packed: Uint8Array, declaredBytes: number): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const inflater = new Inflate((piece) => ready.push(piece));
  let total = 0;
  for (let at = 0; at < packed.length; at += PIECE_BYTES) {
    try {
      inflater.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
    } catch {
      throw damaged('its compressed data cannot be unpacked');
    }
    for (const piece of ready.splice(0)) {
      total += piece.length;
      if (total > declaredBytes) throw damaged('its compressed data is longer than it declares');
      yield piece;
    }
  }
  if (total < declaredBytes) throw damaged('its compressed data is shorter than it declares');
}

/** As `inflatePieces`, for data behind a zlib header. */
export function inflateZlibPieces(packed: Uint8Array, declaredBytes: number): Generator<Uint8Array> {
  return inflatePieces(packed.subarray(ZLIB_HEADER_BYTES), declaredBytes);
}

export function joinPieces(pieces: Iterable<Uint8Array>): Uint8Array<ArrayBuffer> {
  const all = [...pieces];
  const whole = new Uint8Array(all.reduce((sum, { length }) => sum + length, 0));
  all.reduce((at, piece) => {
    whole.set(piece, at);
    return at + piece.length;
  }, 0);
  return whole;
}
