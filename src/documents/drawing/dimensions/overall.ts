import type { Vector3 } from 'three';
import type { Level } from '../../../cad/features/types.js';
import { bestOf, isAlong, isSquareTo, offsetBy } from '../directions.js';
import type { Subject } from '../subject.js';
import type { SheetView } from '../views/view.js';
import { pitchCirclesOf } from './holes.js';
import { ESSENTIAL, showsTrue, type Want } from './plan.js';

/** What places along one axis of the frame are measured from. */
export interface Datum {
  at: number;
  pointsIn(view: SheetView): Vector3[];
}

/** The two ends of the part along an axis. `area` is that of the flat face there. */
export function endsOf(axis: number, { features, sight }: Subject): (Datum & { area: number })[] {
  const { frame, extents, levels, turned } = features;
  const isTurnedEnd = turned && isAlong(turned.axis, frame[axis]);
  return [-1, 1].map((sign, end) => {
    const own = levels.filter((level) => level.axis === axis && level.isOutermost && level.facing === sign);
    const tip = features.farthest(frame[axis].clone().multiplyScalar(sign));
    const points = [tip, ...own.flatMap((level) => level.points)];
    return {
      at: extents[axis][end],
      area: own.reduce((sum, { area }) => sum + area, isTurnedEnd ? Number.MIN_VALUE : 0),
      pointsIn(view) {
        if (isTurnedEnd) {
          const centre = offsetBy(turned.origin, turned.axis, tip.clone().sub(turned.origin).dot(turned.axis));
          const spoke = turned.axis.clone().cross(view.basis.back).normalize();
          return [1, -1].map((side) => offsetBy(centre, spoke, side * tip.distanceTo(centre)));
        }
        const kept = view.cutAt === undefined ? points : points.filter((point) => sight.of(view).shows(point));
        return kept.length > 0 ? kept : points;
      },
    };
  });
}

/** The axis of a turned part; else a flat end, on the left or at the bottom if it can be; else the largest hole or ring of holes. */
export function datumOf(axis: number, subject: Subject, front: SheetView): Datum {
  const { frame, turned, holes, holeSets, levels } = subject.features;
  const direction = frame[axis];
  if (turned && !isAlong(turned.axis, direction)) {
    const points = [turned.origin, offsetBy(turned.origin, turned.axis, turned.length)];
    return { at: turned.origin.dot(direction), pointsIn: () => points };
  }
  const { right, up, back } = front.basis;
  const [first, second] =
    direction.dot(right.clone().add(up).add(back)) > 0 ? endsOf(axis, subject) : endsOf(axis, subject).reverse();
  // An assembly may end in the tip of a screw.
  const faces = subject.isAssembly ? levels.filter((level) => level.axis === axis) : [];
  const isOuter = ({ at, facing }: Level): boolean => faces.every((other) => other.at * facing <= at * facing);
  const face = bestOf(faces, (one) => one.area * (isOuter(one) ? 10 : 1));
  if (face && face.area > 4 * Math.max(first.area, second.area)) return { at: face.at, pointsIn: () => face.points };
  if (first.area + second.area > 0 || subject.isAssembly) return second.area > 4 * first.area ? second : first;
  const rings = holeSets
    .flatMap(pitchCirclesOf)
    .map(({ centre, axis, diameter }) => ({ entry: centre, axis, diameter }));
  const round = bestOf(
    [...rings, ...holes].filter((one) => isSquareTo(one.axis, direction)),
    ({ diameter }) => diameter,
  );
  return round ? { at: round.entry.dot(direction), pointsIn: () => [round.entry] } : first;
}

/** Whether a turned step's diameter is the overall size along this axis. */
export function isGivenByDiameter(axis: number, { features: { turned, frame, extents, tolerance } }: Subject): boolean {
  if (!turned || isAlong(turned.axis, frame[axis])) return false;
  const [least, most] = extents[axis];
  return turned.outside.some(({ diameters, teeth }) =>
    diameters.some((diameter) =>
      teeth ? diameter > most - least - 10 * tolerance : Math.abs(diameter - (most - least)) < 10 * tolerance,
    ),
  );
}

export function overallWants(subject: Subject): Want[] {
  const { frame, extents, tolerance } = subject.features;
  return [0, 1, 2]
    .filter((axis) => extents[axis][1] - extents[axis][0] > tolerance && !isGivenByDiameter(axis, subject))
    .map((axis): Want => {
      const ends = endsOf(axis, subject);
      return {
        kind: 'overall sizes',
        weight: ESSENTIAL,
        fitness(view) {
          if (!showsTrue(view, frame[axis]) || view.isPictorial) return 0;
          const { back } = view.basis;
          const { cutAt = Infinity } = view;
          const isKept = (point: Vector3): boolean => point.dot(back) <= cutAt + 100 * tolerance;
          return ends.every((end) => end.pointsIn(view).some(isKept)) ? 1 : 0;
        },
        give(view, plan) {
          const [from, to] = ends.map((end) => plan.station(view, axis, end.pointsIn(view), ESSENTIAL));
          plan.links.push({ from, to, kind: 'overall' });
        },
      };
    });
}
