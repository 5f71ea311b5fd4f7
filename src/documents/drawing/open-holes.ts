import { type Matrix4, Vector3 } from 'three';
import { findHoles } from '../../cad/features/index.js';
import type { Hole } from '../../cad/features/types.js';
import { grouped } from '../../mesh/grouped.js';
import type { PlacedPart } from './author/snap.js';
import { distanceAcross, isAlong, offsetBy } from './directions.js';
import type { Sight } from './sight.js';

const movedHole = (hole: Hole, matrix: Matrix4): Hole => ({
  ...hole,
  entry: hole.entry.clone().applyMatrix4(matrix),
  axis: hole.axis.clone().transformDirection(matrix),
  depth: hole.depth * matrix.getMaxScaleOnAxis(),
  diameter: hole.diameter * matrix.getMaxScaleOnAxis(),
});

/** The holes with nothing in them and nothing before them, by which the assembly is fixed to other things. */
export function openHoles(parts: PlacedPart[], sight: Sight, tolerance: number): Hole[] {
  const isOpen = ({ entry, axis, depth, diameter, isThrough }: Hole): boolean => {
    const side = new Vector3(axis.y, axis.z, -axis.x)
      .add(new Vector3(0.3, 0.1, 0.2))
      .cross(axis)
      .setLength(0.35 * diameter);
    const deepest = offsetBy(entry, axis, 0.95 * depth);
    const escapes = (from: Vector3, along: Vector3): boolean =>
      [0, 1, -1].every((sign) => sight.escapes(offsetBy(from, side, sign), along));
    return escapes(deepest, axis.clone().negate()) || (isThrough && escapes(offsetBy(entry, axis, tolerance), axis));
  };
  const copies = [...grouped(parts, ({ geometry }) => geometry).values()];
  const holesOf = (part: PlacedPart): Hole[] => findHoles(part.geometry, part.matrix);
  const open = copies
    .flatMap(([first, ...others]) => {
      const holes = holesOf(first);
      // Moving the first copy's holes is much cheaper than finding them, and most copies have none open.
      const hasOpenHoles = (copy: PlacedPart): boolean => {
        const copyFromFirst = first.matrix.clone().invert().premultiply(copy.matrix);
        return holes.some((hole) => isOpen(movedHole(hole, copyFromFirst)));
      };
      return [...holes, ...others.filter(hasOpenHoles).flatMap(holesOf)];
    })
    .filter(isOpen);
  // One hole through several parts is noted once, by the one that says the most.
  const wordsIn = ({ near, far }: Hole): number => near.length + far.length;
  const continues = (hole: Hole, other: Hole): boolean =>
    Math.abs(hole.diameter - other.diameter) < 10 * tolerance &&
    isAlong(hole.axis, other.axis) &&
    distanceAcross(hole.entry, other.entry, hole.axis) < 10 * tolerance &&
    hole.isThrough &&
    other.isThrough;
  return open
    .sort((a, b) => wordsIn(b) - wordsIn(a))
    .filter((hole, at) => open.findIndex((other) => other === hole || continues(hole, other)) === at)
    .map((hole) => ({ ...hole, isBore: false }));
}
