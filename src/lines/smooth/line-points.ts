import { Matrix3, Vector3 } from 'three';
import type { Clipping } from '../../mesh/cut/clipping.js';
import type { SmoothMesh } from '../../mesh/fields/smooth/smooth-mesh.js';
import type { MaterialRole, MeshSource } from '../project/gather.js';
import type { View } from '../view.js';
import { type Crossing, valueAt } from './zero-set.js';

/** A point of a line on a smooth shape, in screen space. */
export interface LinePoint {
  x: number;
  y: number;
  z: number;
  /** The unit normal of the surface, on screen. */
  outX: number;
  outY: number;
  /** Set on a ridge. */
  strength?: number;
}

/** A step along the normal that is short enough to stay in front of the camera, in spacings. */
const PROBE = 1e-3;

/** Gives a crossing's place on screen, on the curve that its edge is a chord of; or nothing where that is clipped. */
export function placerOf(
  { placement: { worldFromLocal }, materialRoles }: MeshSource,
  { positions, normals, spacing }: SmoothMesh,
  view: View,
): (crossing: Crossing) => LinePoint | undefined {
  const { clipping } = materialRoles[0] as MaterialRole;
  const normalMatrix = new Matrix3().getNormalMatrix(worldFromLocal);
  const probe = PROBE * spacing * worldFromLocal.getMaxScaleOnAxis();
  const [point, normal] = [new Vector3(), new Vector3()];
  const ends = new Float64Array(6);
  return (crossing) => {
    const { from, to, share } = crossing;
    // A parabola that is square to both normals rises by an eighth of this over the middle of its chord.
    let rise = 0;
    for (let axis = 0; axis < 3; axis++) {
      rise +=
        (positions[3 * to + axis] - positions[3 * from + axis]) * (normals[3 * to + axis] - normals[3 * from + axis]);
      point.setComponent(axis, valueAt(crossing, positions, 3, axis));
      normal.setComponent(axis, valueAt(crossing, normals, 3, axis));
    }
    point.addScaledVector(normal, (rise * share * (1 - share)) / 2).applyMatrix4(worldFromLocal);
    if (isClipped(point, clipping)) return undefined;
    point.toArray(ends);
    point.addScaledVector(normal.applyNormalMatrix(normalMatrix), probe).toArray(ends, 3);
    view.project(ends, ends, 0, 2);
    const length = Math.hypot(ends[3] - ends[0], ends[4] - ends[1]) || 1;
    return {
      x: ends[0],
      y: ends[1],
      z: ends[2],
      outX: (ends[3] - ends[0]) / length,
      outY: (ends[4] - ends[1]) / length,
    };
  };
}

export const isClipped = (point: Vector3, { any, all }: Clipping): boolean =>
  any.some((plane) => plane.distanceToPoint(point) < 0) ||
  (all.length > 0 && all.every((plane) => plane.distanceToPoint(point) < 0));

/** The stretches of two points or more between the gaps. */
export function runsOf(points: readonly (LinePoint | undefined)[]): LinePoint[][] {
  const runs: LinePoint[][] = [[]];
  for (const point of points) {
    if (point) runs[runs.length - 1].push(point);
    else if (runs[runs.length - 1].length > 0) runs.push([]);
  }
  return runs.filter((run) => run.length > 1);
}
