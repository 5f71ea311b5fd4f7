import type { Vector3 } from 'three';
import { type Border, bordersOf, type Face, idsOf, isFacing, outwardAt } from './solid/face.js';
import { bestOf, isParallel, isSquare, pointAt, rangeOf, stationOf } from './solid/lines.js';
import type { Solid } from './solid/solid.js';
import type { Band, Spindle } from './solid/spindles.js';
import { degreesOf, isWhole, protractorOf } from './solid/sweep.js';
import { LEAST_CHAMFER_RAD, LONGEST_CHAMFER } from './thresholds.js';
import type { Chamfer, Frame } from './types.js';

/** A feature with the faces that make it, before it is known which others it runs into. */
export type Blend<T> = { feature: Omit<T, 'run'>; faces: Face[] };

const breadthOf = ({ points }: Face, direction: Vector3): number => {
  const [least, greatest] = rangeOf(points, (point) => point.dot(direction));
  return greatest - least;
};

const leansEnough = (a: number, b: number): boolean => Math.min(a, b) > Math.max(a, b) * Math.tan(LEAST_CHAMFER_RAD);

/** A narrow flat face in place of the edge between two flat faces that are square to each other. */
export function flatChamferOf(solid: Solid, face: Face, frame: Frame): Blend<Chamfer> | undefined {
  if (face.shape.type !== 'plane' || frame.some((axis) => isFacing(face, axis))) return undefined;
  const normal = face.shape.axis;
  const sides = face.borders.filter(
    ({ face: { shape }, turn, direction }) =>
      shape.type === 'plane' && direction && turn !== 'tangent' && shape.axis.dot(normal) > 0,
  );
  const pairs = sides.flatMap((a, at) => sides.slice(at + 1).map((b) => [a, b]));
  const isCorner = ([a, b]: Border[]): boolean =>
    a.turn === b.turn &&
    isParallel(a.direction as Vector3, b.direction as Vector3) &&
    isSquare(a.face.shape.axis, b.face.shape.axis);
  const pair = bestOf(pairs.filter(isCorner), ([a, b]) => a.length + b.length);
  if (!pair) return undefined;
  const axis = pair[0].face.shape.axis.clone().cross(pair[1].face.shape.axis).normalize();
  const [least, greatest] = rangeOf(face.points, (point) => point.dot(axis));
  const ends = pair.map(({ points: [point] }) =>
    point.clone().addScaledVector(axis, (least + greatest) / 2 - point.dot(axis)),
  );
  // The leg on one neighbour runs along the other's normal.
  const [short, long] = pair
    .map(({ face: neighbour }, at) => {
      const along = pair[1 - at].face.shape.axis;
      return {
        end: ends[at],
        leg: Math.abs(ends[0].dot(along) - ends[1].dot(along)),
        left: breadthOf(neighbour, along),
      };
    })
    .sort((a, b) => a.leg - b.leg);
  if (!leansEnough(short.leg, long.leg) || long.leg > LONGEST_CHAMFER * Math.max(short.left, long.left))
    return undefined;
  // What fills an inside corner for only a short stretch is a gusset.
  if (pair[0].turn === 'concave' && greatest - least < short.leg) return undefined;
  const feature = {
    legs: [solid.tidy(short.leg), solid.tidy(long.leg)] as [number, number],
    angleDeg: degreesOf(Math.atan2(long.leg, short.leg)),
    from: short.end,
    to: long.end,
    axis,
    normal: normal.clone(),
    length: greatest - least,
    faces: idsOf([face]),
  };
  return { feature, faces: [face] };
}

/** A short cone in place of the edge between a flat face and a wall that runs along the axis. */
export function roundChamferOf(solid: Solid, spindle: Spindle, band: Band): Blend<Chamfer> | undefined {
  const { shape, faces, range, radii } = band;
  if (shape.type !== 'cone') return undefined;
  const neighbours = bordersOf(faces)
    .filter(({ turn }) => turn !== 'tangent')
    .map(({ face }) => face);
  const capSide = [0, 1].find((side) =>
    neighbours.some(
      (face) => isFacing(face, spindle.axis) && solid.isSame(stationOf(spindle, face.shape.origin), range[side]),
    ),
  );
  const walls = neighbours.filter(({ shape: { type, axis } }) =>
    type === 'plane' ? isSquare(axis, spindle.axis) : type === 'cylinder' && isParallel(axis, spindle.axis),
  );
  if (capSide === undefined || walls.length === 0) return undefined;
  const [along, inward] = [range[1] - range[0], Math.abs(radii[1] - radii[0])];
  const left = Math.max(2 * Math.min(...radii), ...walls.map((wall) => breadthOf(wall, spindle.axis)));
  const isShort = Math.max(along, inward) < LONGEST_CHAMFER * Math.min(left, 2 * Math.max(...radii));
  if (!leansEnough(along, inward) || !isShort) return undefined;
  const spoke = protractorOf(spindle).spokeAt(band.middleRad);
  const [from, to] = [1 - capSide, capSide].map((side) =>
    pointAt(spindle, range[side]).addScaledVector(spoke, radii[side]),
  );
  const feature = {
    legs: [solid.tidy(along), solid.tidy(inward)] as [number, number],
    angleDeg: degreesOf(shape.halfAngleRad),
    from,
    to,
    axis: spindle.axis.clone().cross(spoke),
    normal: outwardAt(faces[0], from.clone().lerp(to, 0.5)),
    length: (band.coverRad * (radii[0] + radii[1])) / 2,
    ring: { centre: pointAt(spindle, range[capSide]), axis: spindle.axis.clone(), isWhole: isWhole(band) },
    faces: idsOf(faces),
  };
  return { feature, faces };
}
