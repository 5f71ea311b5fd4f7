import type { View } from '../view.js';
import type { MeshSource } from './gather.js';
import type { ProjectedTriangles } from './projected-triangles.js';

/** Two roundings of a 32-bit float. */
const ROUNDING = 1.2e-7;
/** In tolerances. A vast floor's rounding must not let small things show through it. */
export const MOST_ROUNDING = 40;

/** Poses and projects a mesh's vertices, and gives the number of the first among those of `surfaces`. */
export function placeVertices({ placement, part }: MeshSource, view: View, surfaces: ProjectedTriangles): number {
  const { positions, worldFromLocal } = placement;
  const first = surfaces.addVertices(positions.length / 3);
  const magnitude = transform(positions, worldFromLocal.elements, surfaces.world, 3 * first);
  view.project(surfaces.world, surfaces.screen, first, surfaces.vertexCount);
  const pxPerLocalUnit = worldFromLocal.getMaxScaleOnAxis() * view.pxPerUnitAt(surfaces.screen[3 * first + 2]);
  surfaces.roundingPx[part] = Math.min(ROUNDING * magnitude * pxPerLocalUnit || 0, MOST_ROUNDING * view.tolerancePx);
  return first;
}

/** Writes the points, transformed, into `target` from `offset` on. Gives their largest coordinate as it was before. */
function transform(points: Float32Array | Float64Array, m: number[], target: Float64Array, offset: number): number {
  let magnitude = 0;
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    target[offset + at] = m[0] * x + m[4] * y + m[8] * z + m[12];
    target[offset + at + 1] = m[1] * x + m[5] * y + m[9] * z + m[13];
    target[offset + at + 2] = m[2] * x + m[6] * y + m[10] * z + m[14];
    const size = Math.abs(x) + Math.abs(y) + Math.abs(z);
    if (size > magnitude) magnitude = size;
  }
  return magnitude;
}
