import { Vector3 } from 'three';
import type { DimensionSpec } from '../../../spec/drawing.js';
import type { Vec3 } from '../../../spec/parameters.js';
import { bestOf, isAlong, offsetBy } from '../directions.js';
import type { Measure } from '../measure.js';
import type { Revision } from '../revision/revision.js';
import { savedPoint, type Wording } from '../wording/context.js';
import { holeTable } from '../wording/holes.js';
import { angleOf, lengthOf } from '../wording/lengths.js';
import type { Snapped, Snapper } from './snap.js';
import type { Target } from './targets.js';

/** What a point of the scene file is looked up in. */
export interface Setting {
  targets: Target[];
  taken: Set<Target>;
  /** How far from its feature a saved point may lie by its rounding alone. */
  slack: number;
  snapper: Snapper;
  revision?: Revision;
}

type End = Snapped & { target?: Target };

const isFound = <T>(end: T | string): end is T => typeof end !== 'string';

/** The point of the model that a point of the file stands for, or else why there is none. */
function endAt(
  given: Vec3 | undefined,
  along: Vector3 | undefined,
  { revision, snapper, slack }: Setting,
): End | string {
  const point = new Vector3(...(given ?? []));
  const followed = revision?.follow(point, along);
  if (followed === 'lost') return `what was at [${given?.join(', ')}] is no longer in the model`;
  if (followed?.isExact) {
    const isAdrift = along && !followed.target && followed.point.distanceTo(point) > slack;
    return isAdrift ? { point: snapper.settle(followed.point, along) } : followed;
  }
  // A point that no landmark knows may have been written since, for the model as it is.
  const snapped = [point, followed?.point ?? point].flatMap((own) => {
    const found = snapper.snap(own, along);
    // A corner wins over an edge, which may have grown past the place where that corner was.
    return found ? [{ found, miss: found.point.distanceTo(own) + (found.line ? slack : 0) }] : [];
  });
  return bestOf(snapped, ({ miss }) => -miss)?.found ?? `there is no corner, edge or hole near [${given?.join(', ')}]`;
}

export function lengthFor(spec: DimensionSpec, setting: Setting, wording: Wording): Measure | string {
  const { basis, features } = wording;
  const directions = {
    x: new Vector3(1, 0, 0),
    y: new Vector3(0, 1, 0),
    z: new Vector3(0, 0, 1),
    horizontal: basis.right,
    vertical: basis.up,
  };
  const written = new Vector3(...(spec.to ?? [])).sub(new Vector3(...(spec.from ?? [])));
  // A view square to the part shows lengths as they lie on the paper; a pictorial one gives their true size.
  const isSquareOn = features.frame.some((axis) => isAlong(axis, basis.back));
  const seen = (way: Vector3): Vector3 =>
    isSquareOn && !isAlong(way.clone().normalize(), basis.back) ? way.projectOnPlane(basis.back) : way;
  const isStraightAlong = (axis: Vector3): boolean => seen(written.clone()).cross(axis).length() < setting.slack;
  const fixed = spec.along && directions[spec.along];
  const ends = [spec.from, spec.to].map((own) => endAt(own, fixed ?? features.frame.find(isStraightAlong), setting));
  if (!ends.every(isFound)) return ends.find((end) => !isFound(end)) as string;
  const [from, to] = ends.map(({ point }) => point.clone());
  if (!fixed) {
    // From an edge, a length runs square to it.
    ends[1].line?.closestPointToPoint(from, false, to);
    ends[0].line?.closestPointToPoint(to, false, from);
  }
  const along = fixed ?? seen(to.clone().sub(from)).normalize();
  if (Math.abs(to.clone().sub(from).dot(along)) < features.tolerance) return 'its ends lie level, so it has no length';
  const [start, end] = spec.as === 'pitch' ? wholeRow(ends, along, wording) : [from, to];
  const measure = lengthOf(start, end, along, wording, spec.as);
  // An end that has slid may have left its edge, and would not find that again.
  const [first, last] = ends.map(({ point }) => savedPoint(point, wording.numbers));
  const hasSlid = !fixed && ends.some(({ line }) => line);
  return { ...measure, spec: { ...measure.spec, ...(hasSlid && { from: first, to: last }), along: spec.along } };
}

/** A row that has gained holes keeps one dimension. */
function wholeRow(ends: End[], along: Vector3, { features }: Wording): Vector3[] {
  const [first, last] = ends.map(({ target }) => target?.hole);
  const row = features.holeSets
    .flatMap(({ patterns }) => patterns)
    .find(
      ({ type, holes }) =>
        (type === 'row' || type === 'grid') && first && last && holes.includes(first) && holes.includes(last),
    );
  const [from, to] = ends.map(({ point }) => point);
  if (!row) return [from, to];
  const way = along.clone().multiplyScalar(Math.sign(to.dot(along) - from.dot(along)));
  const places = row.holes.map(({ entry }) => entry.dot(way));
  return [
    offsetBy(from, way, Math.min(...places) - from.dot(way)),
    offsetBy(to, way, Math.max(...places) - to.dot(way)),
  ];
}

/** Two edges have their angle also where a fillet has taken their corner off. */
function vertexAt(given: Vec3 | undefined, setting: Setting): End | string {
  const { revision, snapper, slack } = setting;
  const end = endAt(given, undefined, setting);
  const followed = revision?.follow(new Vector3(...(given ?? [])));
  if (followed === 'lost') return end;
  const wanted = followed?.point ?? new Vector3(...(given ?? []));
  const miss = isFound(end) ? end.point.distanceTo(wanted) : Infinity;
  const sharp = miss > slack ? snapper.sharpCornerNear(wanted, !revision?.isChanged) : undefined;
  return sharp && sharp.distanceTo(wanted) < miss ? { point: sharp } : end;
}

export function angleFor(spec: DimensionSpec, setting: Setting, wording: Wording): Measure | string {
  const vertex = vertexAt(spec.vertex, setting);
  if (!isFound(vertex)) return vertex;
  const { features, basis } = wording;
  const arms = [spec.from, spec.to].map((given): End | string => {
    const arm = new Vector3(...(given ?? [])).sub(new Vector3(...(spec.vertex ?? [])));
    const followed = setting.revision?.follow(new Vector3(...(given ?? [])));
    // An arm along an axis is a direction, which needs no point of the model.
    const axis = [...features.frame, basis.right, basis.up].find(
      (own) => arm.clone().cross(own).length() < 2 * setting.slack,
    );
    const isOnHole = typeof followed === 'object' && followed.target?.hole && given === spec.to;
    return axis && !isOnHole
      ? { point: offsetBy(vertex.point, axis, arm.dot(axis)) }
      : endAt(given, undefined, setting);
  });
  if (!arms.every(isFound)) return arms.find((arm) => !isFound(arm)) as string;
  const [first, second] = arms.map(({ point }) => point.clone().sub(vertex.point).projectOnPlane(basis.back));
  if (isAlong(first.normalize(), second.normalize()) || first.lengthSq() * second.lengthSq() === 0)
    return 'its arms are in line, so it has no angle';
  return angleOf(vertex.point, arms[0].point, arms[1].point, wording);
}

/** A datum is often a corner that a fillet has taken off, so it snaps in each direction on its own. */
export function tableFor(given: Vector3, setting: Setting, wording: Wording): Measure | string {
  const datum = given.clone();
  for (const along of [wording.basis.right, wording.basis.up]) {
    const end = endAt(given.toArray(), along, setting);
    if (!isFound(end)) return end;
    datum.addScaledVector(along, end.point.dot(along) - datum.dot(along));
  }
  return holeTable(datum, wording);
}
