import { readPacked } from '../../io/packing/container.js';
import type { SnapshotHeader } from '../../stage/send/layout.js';

// A lossless filter for a packed snapshot's meshes, as in PNG and Blosc: like bytes of all vertices go together, each
// as its difference from the one before. gzip then makes them less than half as large. Both ways work in place.

export function toBytePlanes(snapshot: Uint8Array): Uint8Array {
  for (const { bytes, stride } of meshArraysOf(snapshot)) {
    const [source, count] = [bytes.slice(), bytes.length / stride];
    for (let plane = 0; plane < stride; plane++) {
      for (let i = 0, at = plane; i < count; i++, at += stride) {
        bytes[plane * count + i] = source[at] - (i > 0 ? source[at - stride] : 0);
      }
    }
  }
  return snapshot;
}

export function fromBytePlanes(snapshot: Uint8Array): Uint8Array {
  for (const { bytes, stride } of meshArraysOf(snapshot)) {
    const [source, count] = [bytes.slice(), bytes.length / stride];
    for (let plane = 0; plane < stride; plane++) {
      for (let i = 0, at = plane; i < count; i++, at += stride) {
        bytes[at] = source[plane * count + i] + (i > 0 ? bytes[at - stride] : 0);
      }
    }
  }
  return snapshot;
}

/** Each once, though geometries may share it. `stride` is the bytes of one vertex, or of one corner. */
function meshArraysOf(snapshot: Uint8Array): Iterable<{ bytes: Uint8Array; stride: number }> {
  const { header, arrayOf } = readPacked<SnapshotHeader>(snapshot);
  const attributes = header.resources.flatMap(([, resource]) => {
    if (!resource || !('geometry' in resource)) return [];
    const { index, attributes } = resource.geometry;
    return [...Object.values(attributes), ...(index ? [index] : [])];
  });
  const arrays = attributes.map(([packed, itemSize]) => {
    const { buffer, byteOffset, byteLength, BYTES_PER_ELEMENT } = arrayOf(packed);
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    return [`${packed}`, { bytes, stride: itemSize * BYTES_PER_ELEMENT }] as const;
  });
  return new Map(arrays).values();
}
