import { bordersOf, type Face, pointsOf } from '../solid/face.js';
import { chained, clustered, isParallel, isSquare, rangeOf, stationOf } from '../solid/lines.js';
import type { Solid } from '../solid/solid.js';
import type { Spindle } from '../solid/spindles.js';
import { protractorOf, sweepOfSpans, TURN } from '../solid/sweep.js';
import { SAME_TURN_RAD } from '../thresholds.js';
import type { Flats, Range } from '../types.js';

/** Stations are the spindle's. The floor of a keyway is no flat, since walls rise at its sides. */
export function flatsAbout(solid: Solid, spindle: Spindle): (Omit<Flats, 'faces'> & { faces: Face[] })[] {
  const distanceOf = ({ shape }: Face): number => -stationOf(shape, spindle.origin);
  const spanOf = (faces: Face[]): Range => rangeOf(pointsOf(faces), (point) => stationOf(spindle, point));
  const bandOf = new Map(spindle.bands.flatMap((band) => band.faces.map((face) => [face, band] as const)));
  const isFlat = (face: Face): boolean => {
    const { shape, borders } = face;
    if (shape.type !== 'plane' || solid.claimed.has(face) || !isSquare(shape.axis, spindle.axis)) return false;
    const sides = borders.filter(({ direction }) => direction && isParallel(direction, spindle.axis));
    const isBeside = ({ face: own }: (typeof sides)[0]): boolean =>
      bandOf.get(own)?.isInner === false ||
      (own.shape.type === 'plane' && solid.isSame(distanceOf(own), distanceOf(face)));
    return distanceOf(face) > solid.tolerance && sides.some(isBeside) && sides.every(({ turn }) => turn !== 'concave');
  };
  const { angleOf } = protractorOf({ origin: spindle.origin.clone().setScalar(0), axis: spindle.axis });
  return clustered(solid.faces.filter(isFlat), distanceOf, solid.tolerance)
    .flatMap((equal) => chained(equal, (face) => spanOf([face]), -solid.tolerance))
    .flatMap((group) => {
      const { gapRad } = sweepOfSpans(group.map(({ shape }) => [angleOf(shape.axis), angleOf(shape.axis)]));
      return gapRad < TURN / group.length + SAME_TURN_RAD ? [group] : group.map((face) => [face]);
    })
    .map((faces) => {
      const bands = bordersOf(faces)
        .flatMap(({ face }) => bandOf.get(face) ?? [])
        .filter(({ isInner }) => !isInner);
      // It runs on through a chamfer, to the end of its step.
      const chamfers = bands.filter(({ shape }) => shape.type === 'cone' && faces.length > 2).map(({ range }) => range);
      const [from, to] = rangeOf([spanOf(faces), ...chamfers].flat(), (station) => station);
      const distance = distanceOf(faces[0]);
      const radius = Math.max(distance, ...bands.flatMap(({ radii }) => radii));
      const across = solid.tidy(distance + (faces.length % 2 === 0 ? distance : radius));
      return {
        count: faces.length,
        normal: faces[0].shape.axis.clone(),
        distance: solid.tidy(distance),
        across,
        from,
        to,
        faces,
      };
    });
}
