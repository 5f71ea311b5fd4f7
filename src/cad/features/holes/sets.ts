import { grouped } from '../../../mesh/grouped.js';
import { clustered, isParallel, isSquare, type Line, radiusOf, stationOf } from '../solid/lines.js';
import type { Frame, Hole, HoleSet } from '../types.js';
import { patternsOf, ringOf } from './patterns.js';

/** Equal holes, with their patterns: the widest first. `turned` is the axis of a turned part. */
export function holeSetsOf(holes: Hole[], frame: Frame, tolerance: number, turned?: Line): HoleSet[] {
  const isEqual = (a: Hole, b: Hole): boolean =>
    sizesOf(a).every((size, at) => Math.abs(size - sizesOf(b)[at]) < tolerance);
  const kinds = [...grouped(holes, kindOf).values()].flatMap((own) =>
    clustered(own, ({ diameter }) => diameter, tolerance, isEqual),
  );
  const sets = kinds.flatMap((equal): HoleSet[] => {
    const radial = turned ? radialSetsOf(equal, turned, tolerance) : [];
    const taken = new Set(radial.flatMap((set) => set.holes));
    const rest = equal.filter((hole) => !taken.has(hole));
    const isAlong = (a: Hole, b: Hole): boolean => isParallel(a.axis, b.axis) && a.axis.dot(b.axis) > 0;
    const parallel = clustered(rest, () => 0, 0, isAlong);
    return [...radial, ...parallel.map((own) => ({ holes: own, patterns: patternsOf(own, frame, tolerance, turned) }))];
  });
  return sets.sort((a, b) => b.holes[0].diameter - a.holes[0].diameter);
}

/** All that a note says besides sizes. */
function kindOf({ isThrough, stopsShort, isBore, pointAngleDeg, near, far, grooves, walls }: Hole): string {
  const recesses = [near, far].map((own) =>
    own.map((recess) => ('angleDeg' in recess ? Math.round(recess.angleDeg) : 0)),
  );
  return JSON.stringify([
    isThrough,
    stopsShort,
    isBore,
    Math.round(pointAngleDeg ?? 0),
    recesses,
    grooves.length,
    walls.length,
  ]);
}

function sizesOf({ diameter, depth, isThrough, taperedFrom = 0, near, far, grooves }: Hole): number[] {
  const recesses = [...near, ...far].flatMap((recess) => [recess.diameter, recess.depth]);
  return [diameter, isThrough ? 0 : depth, taperedFrom, ...recesses, ...grooves.flatMap(Object.values)];
}

function radialSetsOf(holes: Hole[], turned: Line, tolerance: number): HoleSet[] {
  const pointing = holes.filter(
    ({ entry, axis }) =>
      isSquare(axis, turned.axis) &&
      Math.abs(entry.clone().sub(turned.origin).dot(axis.clone().cross(turned.axis))) < tolerance,
  );
  return clustered(
    pointing,
    ({ entry }) => stationOf(turned, entry),
    tolerance,
    (a, b) => Math.abs(radiusOf(turned, a.entry) - radiusOf(turned, b.entry)) < tolerance,
  )
    .filter((ring) => ring.some(({ axis }) => !isParallel(axis, ring[0].axis)))
    .map((ring) => ({ holes: ring, patterns: [{ ...ringOf(ring, turned), type: 'radial' }] }));
}
