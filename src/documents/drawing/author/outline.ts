import { Box3, Vector3 } from 'three';
import { findFeatures } from '../../../cad/features/index.js';
import type { Features, Frame } from '../../../cad/features/types.js';
import { once } from '../../../spec/once.js';
import { WORLD_AXES } from '../../../stage/support-function.js';
import { bestOf } from '../directions.js';
import { boxOf, type PlacedPart } from './snap.js';

/** Of an assembly's diagonal: lengths that differ by less are the same. */
export const TOLERANCE = 2e-5;
/** A mesh lies within this share of its size of its true surfaces. */
export const MESH_SLACK = 0.005;

/** An assembly's overall sizes, and no more: its features are found on its parts, when a dimension asks for them. */
export function outlineOf(parts: PlacedPart[]): Features {
  const whole = parts.reduce((box, part) => box.union(boxOf(part)), new Box3());
  const diagonal = whole.min.distanceTo(whole.max);
  const featuresOf = once(({ geometry, matrix }: PlacedPart) => findFeatures(geometry, matrix));
  const farthest = (direction: Vector3): Vector3 => {
    const boundOf = once((part: PlacedPart): number => {
      const { min, max } = boxOf(part);
      return (['x', 'y', 'z'] as const).reduce(
        (sum, own) => sum + Math.max(min[own] * direction[own], max[own] * direction[own]),
        0,
      );
    });
    let best = whole.getCenter(new Vector3()).addScaledVector(direction, -diagonal);
    for (const part of parts.toSorted((a, b) => boundOf(b) - boundOf(a))) {
      if (boundOf(part) + MESH_SLACK * diagonal < best.dot(direction)) break;
      best = bestOf([best, featuresOf(part).farthest(direction)], (point) => point.dot(direction)) as Vector3;
    }
    return best;
  };
  const frame = WORLD_AXES.map((axis) => axis.clone()) as Frame;
  return {
    frame,
    extents: frame.map((axis) =>
      [axis.clone().negate(), axis].map((way) => farthest(way).dot(axis)),
    ) as Features['extents'],
    farthest,
    tolerance: TOLERANCE * diagonal,
    ...{
      holes: [],
      holeSets: [],
      slots: [],
      pockets: [],
      bosses: [],
      rounds: [],
      chamfers: [],
      levels: [],
      slants: [],
    },
    freeformShare: 0,
  };
}
