import { BORDER, nextCorner } from '../topology/half-edges.js';
import type { WeldedMesh } from '../topology/weld.js';

/** A designed rim has a few corners; it takes damage, or a careless split, to make this many. */
const LEAST_CORNERS = 100;
const LEAST_CORNERS_PER_TRIANGLE = 0.005;
const CORNER_COS = 0.7;

/** Whether a mesh is so full of cracks and holes that its borders cannot be taken for lines unseen. */
export function isNonWatertight({ positions, triangles }: WeldedMesh, twins: Int32Array): boolean {
  const least = Math.max(LEAST_CORNERS, (LEAST_CORNERS_PER_TRIANGLE * triangles.length) / 3);
  let corners = 0;
  for (let edge = twins.indexOf(BORDER); edge >= 0 && corners < least; edge = twins.indexOf(BORDER, edge + 1)) {
    const via = triangles[nextCorner(edge)];
    let out = nextCorner(edge);
    while (twins[out] >= 0 && triangles[out] === via) out = nextCorner(twins[out]);
    let product = 0;
    let before = 0;
    let after = 0;
    for (let axis = 0; axis < 3; axis++) {
      const stepIn = positions[3 * via + axis] - positions[3 * triangles[edge] + axis];
      const stepOut = positions[3 * triangles[nextCorner(out)] + axis] - positions[3 * via + axis];
      product += stepIn * stepOut;
      before += stepIn * stepIn;
      after += stepOut * stepOut;
    }
    if (product < CORNER_COS * Math.sqrt(before * after)) corners++;
  }
  return corners >= least;
}
