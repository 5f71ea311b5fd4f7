import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import { countUp } from './counting.js';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** An attribute as packed floats, whether it is interleaved, quantized or plain. Not a copy when it is plain. */
export function floatsOf(attribute: Attribute, itemSize: number = attribute.itemSize): Float32Array {
  const { array, count } = attribute;
  if (array instanceof Float32Array && !('data' in attribute) && attribute.itemSize === itemSize) return array;
  const floats = new Float32Array(count * itemSize);
  // Half floats are decoded by these getters alone, not by getComponent.
  const getters = [attribute.getX, attribute.getY, attribute.getZ, attribute.getW];
  for (let component = 0; component < Math.min(itemSize, attribute.itemSize); component++) {
    const get = getters[component];
    for (let item = 0; item < count; item++) floats[item * itemSize + component] = get.call(attribute, item);
  }
  return floats;
}

/** Rises each time that the attribute is marked as changed. */
export function versionOf(attribute: Attribute): number {
  return 'data' in attribute ? attribute.data.version : attribute.version;
}

/** A run of indices, or of vertices when there is no index. */
export interface CornerRange {
  start: number;
  count: number;
}

/** The vertex at each corner of the whole triangles in a range. */
export function cornersOf(geometry: BufferGeometry, range: CornerRange = { start: 0, count: Infinity }): Uint32Array {
  const { index } = geometry;
  const position: Attribute | undefined = geometry.attributes.position;
  const start = Math.max(0, range.start);
  const end = position?.count ? Math.min((index ?? position).count, range.start + range.count) : 0;
  const count = 3 * Math.max(0, Math.floor((end - start) / 3));
  return index ? new Uint32Array(index.array.subarray(start, start + count)) : countUp(start, count);
}
