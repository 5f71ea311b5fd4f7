import { Vector3 } from 'three';
import type { ViewBasis } from '../views.js';
import { type DepthMap, SIDE } from './depth-map.js';

/**
 * The centre of mass, from the middle of the shape's box and in shares of its sides, by three views along the axes.
 * A mesh need not be closed, so solid is what lies between the first and the last surface in all three. That leaves out
 * the inside of a cup or a lampshade. A sheet is one cell thick.
 */
export function centreOfMass(views: readonly { map: DepthMap; basis: ViewBasis }[]): Vector3 {
  const votes = new Uint8Array(SIDE ** 3);
  const strides = new Vector3(1, SIDE, SIDE ** 2);
  for (const { map, basis } of views) {
    const steps = [basis.right.dot(strides), basis.up.dot(strides), -basis.back.dot(strides)];
    const corner = steps.reduce((sum, step) => sum + Math.max(0, -step) * (SIDE - 1), 0);
    const layerOf = (depth: number): number =>
      Math.max(0, Math.min(SIDE - 1, Math.floor((SIDE * depth) / map.size.z) || 0));
    for (let cell = 0; cell < SIDE * SIDE; cell++) {
      if (map.parts[cell] < 0) continue;
      const start = corner + (cell % SIDE) * steps[0] + Math.floor(cell / SIDE) * steps[1];
      const [first, last] = [layerOf(map.near[cell]), layerOf(map.far[cell])];
      for (let layer = first; layer <= last; layer++) {
        votes[start + layer * steps[2]] += layer === first || layer === last ? views.length : 1;
      }
    }
  }
  let [x, y, z, count] = [0, 0, 0, 0];
  for (let voxel = 0; voxel < votes.length; voxel++) {
    if (votes[voxel] < views.length) continue;
    x += voxel % SIDE;
    y += Math.floor(voxel / SIDE) % SIDE;
    z += Math.floor(voxel / SIDE ** 2);
    count++;
  }
  return count
    ? new Vector3(x, y, z).divideScalar(count).addScalar(0.5).divideScalar(SIDE).subScalar(0.5)
    : new Vector3();
}
