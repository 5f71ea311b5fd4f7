import { Vector3 } from 'three';
import { PARALLEL_RAD } from '../thresholds.js';
import type { Range } from '../types.js';
import { bordersOf, type Face, largestTriangle, middleOf, outwardAt, pointsOf } from './face.js';
import {
  chained,
  clustered,
  isParallel,
  type Line,
  offsetFrom,
  pointAt,
  positive,
  radiusOf,
  rangeOf,
  stationOf,
} from './lines.js';
import { radiusLevelWith, type Shape } from './shape.js';
import type { Solid } from './solid.js';
import { protractorOf, type Sweep, sweepOf } from './sweep.js';

/** An axis with the surfaces of revolution about it, in order along it. */
export interface Spindle extends Line {
  bands: Band[];
}

/** A stretch of one surface of revolution: one face, or those that a slit or a keyway has parted. */
export interface Band extends Sweep {
  shape: Shape;
  faces: Face[];
  /** Stations, and the radii there. */
  range: Range;
  radii: [number, number];
  /** Whether it faces the axis. */
  isInner: boolean;
}

export function spindlesOf(solid: Solid): Spindle[] {
  const { tolerance, size, centre } = solid;
  const revolved = solid.faces.filter(({ shape }) => ['cylinder', 'cone', 'torus'].includes(shape.type));
  // Off all of the part's planes of symmetry, so that few axes are equally far from it.
  const landmark = new Vector3(0.371, 0.593, 0.829).multiplyScalar(size).add(centre);
  const groups = clustered(
    revolved,
    ({ shape }) => radiusOf(shape, landmark),
    tolerance + 2 * size * PARALLEL_RAD,
    (a, b) => isParallel(a.shape.axis, b.shape.axis) && radiusOf(a.shape, b.shape.origin) < tolerance,
  );
  return groups.map((faces) => {
    const { shape } = faces.reduce((largest, own) => (own.area > largest.area ? own : largest));
    const line = { origin: pointAt(shape, stationOf(shape, centre)), axis: positive(shape.axis) };
    const domes = bordersOf(faces)
      .map(({ face }) => face)
      .filter((face) => face.shape.type === 'sphere' && radiusOf(line, face.shape.origin) < tolerance);
    return { ...line, bands: bandsOf(solid, line, [...faces, ...new Set(domes)]) };
  });
}

/** Of a cylinder or a cone, also beyond its ends. */
export const radiusAt = (line: Line, { shape }: Band, station: number): number =>
  radiusLevelWith(shape, pointAt(line, station));

export const facesOfBands = (bands: Band[]): Face[] => bands.flatMap(({ faces }) => faces);

export const isRuled = ({ shape }: Band): boolean => shape.type === 'cylinder' || shape.type === 'cone';

function bandsOf(solid: Solid, line: Line, faces: Face[]): Band[] {
  const apart = faces.map((face) => bandOf(solid, line, [face]));
  const isLike = (a: Band, b: Band): boolean =>
    a.shape.type === b.shape.type &&
    a.isInner === b.isInner &&
    (isRuled(a)
      ? b.range.every((at) => solid.isSame(radiusAt(line, a, at), radiusAt(line, b, at)))
      : a.shape.origin.distanceTo(b.shape.origin) < solid.tolerance &&
        solid.isSame(a.shape.radius, b.shape.radius) &&
        solid.isSame(a.shape.tubeRadius, b.shape.tubeRadius));
  return clustered(apart, () => 0, 0, isLike)
    .flatMap((alike) => chained(alike, ({ range }) => range, solid.tolerance))
    .map((run) => (run.length === 1 ? run[0] : bandOf(solid, line, facesOfBands(run))))
    .sort((a, b) => a.range[0] + a.range[1] - b.range[0] - b.range[1]);
}

function bandOf(solid: Solid, line: Line, faces: Face[]): Band {
  const [{ shape }, points] = [faces[0], pointsOf(faces)];
  const range = rangeOf(points, (point) => stationOf(line, point));
  const radii = range.map((at) =>
    shape.type === 'cylinder' || shape.type === 'cone'
      ? radiusLevelWith(shape, pointAt(line, at))
      : radiusOf(line, points.find((point) => stationOf(line, point) === at) as Vector3),
  ) as [number, number];
  const sample = middleOf(largestTriangle(faces[0]));
  const { angleOf } = protractorOf(line);
  const sweep = sweepOf(faces, (point) => (radiusOf(line, point) < solid.tolerance ? Number.NaN : angleOf(point)));
  return {
    shape,
    faces,
    range,
    radii,
    isInner: outwardAt(faces[0], sample).dot(offsetFrom(line, sample)) < 0,
    ...sweep,
  };
}
