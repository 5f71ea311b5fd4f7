import { BufferAttribute, BufferGeometry, LineSegments } from 'three';
import { checkLimit, damaged } from '../../spec/faults.js';
import { lineMaterial } from './materials.js';
import type { Polygons } from './polygon-mesh.js';

/** `ends` lists two items of `pool` for each segment. Gives no object where there is no segment. */
export function looseLines(name: string, pool: ArrayLike<number>, ends: readonly number[]): LineSegments[] {
  if (ends.length === 0) return [];
  checkLimit('triangles', ends.length / 3);
  const positions = new Float64Array(3 * ends.length);
  for (const [end, vertex] of ends.entries()) {
    if (!(vertex >= 0 && 3 * vertex + 2 < pool.length))
      throw damaged(`a line of ${name} uses a vertex that does not exist`);
    for (let axis = 0; axis < 3; axis++) positions[3 * end + axis] = pool[3 * vertex + axis];
  }
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  return [Object.assign(new LineSegments(geometry, lineMaterial()), { name })];
}

/** The ends of the faces that have only two corners, as which some programs save a loose edge. */
export function twoCornerFaces({ corners, sizes = [] }: Pick<Polygons, 'corners' | 'sizes'>): number[] {
  const ends: number[] = [];
  for (let face = 0, first = 0; face < sizes.length; first += sizes[face++]) {
    if (sizes[face] === 2) ends.push(corners[first], corners[first + 1]);
  }
  return ends;
}
