import { Line3, MathUtils, Vector3 } from 'three';
import type { Curve } from '../../mesh/brep.js';
import { Entity, type Value } from '../part21/file.js';
import { bSplineOf, isBSplineCurve, subdivided } from './b-spline.js';
import { frameOf, pointOf, vectorOf } from './placement.js';
import type { Units } from './units.js';

/** A curve of the file, in millimetres, with angles in radians. */
export interface TrueCurve {
  form: Curve;
  at(t: number): Vector3;
  /** Of the nearest point. */
  parameterOf(point: Vector3): number;
  /** Parameters from its start to its end, between which it is smooth and bends little. An endless one has none. */
  breaks: number[];
  isClosed?: boolean;
  /** What a parameter in the file is multiplied by. */
  parameterUnit?: number;
}

/** Curves that lie on surfaces, and give themselves in space first. */
const ON_SURFACES = ['SURFACE_CURVE', 'SEAM_CURVE', 'INTERSECTION_CURVE', 'BOUNDED_SURFACE_CURVE'];
/** Curves are defined by other curves, and in a damaged file by themselves. */
export const DEEPEST_DEFINITION = 8;
const QUARTERS = [0, 1, 2, 3, 4].map((quarter) => (quarter * Math.PI) / 2);
const SAME_POINT_MM = 1e-6;
const FREEFORM: Curve = { type: 'freeform' };

/** Undefined for a kind that is not read, or one that is damaged. */
export function curveOf(entity: Entity, units: Units, depth = 0): TrueCurve | undefined {
  if (depth > DEEPEST_DEFINITION) return undefined;
  if (entity.type === 'LINE') return line(pointOf(entity.entity(1), units), vectorOf(entity.entity(2), units));
  if (['CIRCLE', 'ELLIPSE', 'PARABOLA', 'HYPERBOLA'].includes(entity.type)) return conic(entity, units);
  if (entity.type === 'POLYLINE') return polyline(entity.entities(1).map((point) => pointOf(point, units)));
  if (entity.is(...ON_SURFACES)) {
    return curveOf(entity.as('REPRESENTATION_ITEM', 'SURFACE_CURVE').entity(1), units, depth + 1);
  }
  if (entity.type === 'TRIMMED_CURVE') {
    const basis = curveOf(entity.entity(1), units, depth + 1);
    if (!basis) return undefined;
    const [from, to] = [2, 3].map((place) => trimOf(basis, entity.list(place), entity.values[5], units));
    return trimmed(basis, from, to, !entity.isFalse(4));
  }
  const spline = isBSplineCurve(entity) ? bSplineOf(entity, units) : undefined;
  return spline && through(spline.points, spline.at, spline.bases[0].breaks);
}

/** The stretch of an EDGE_CURVE between its vertices. */
export function edgeCurveOf(edge: Entity, units: Units): TrueCurve | undefined {
  const ends = [1, 2].map((place) => pointOf(edge.entity(place), units));
  // A trimmed curve may be trimmed elsewhere than at the vertices, which have the last word.
  const geometry = edge.entity(3);
  const isTrimmed = geometry.type === 'TRIMMED_CURVE';
  const curve = curveOf(isTrimmed ? geometry.entity(1) : geometry, units);
  const isForward = edge.isFalse(4) === (isTrimmed && geometry.isFalse(4));
  return curve && trimmed(curve, curve.parameterOf(ends[0]), curve.parameterOf(ends[1]), isForward);
}

export function polyline(points: Vector3[]): TrueCurve | undefined {
  if (points.length < 2) return undefined;
  const at = (t: number): Vector3 => {
    const side = MathUtils.clamp(Math.floor(t) || 0, 0, points.length - 2);
    return points[side].clone().lerp(points[side + 1], t - side);
  };
  return through(points, at, [...points.keys()]);
}

function line(origin: Vector3, step: Vector3): TrueCurve {
  return {
    form: { type: 'line' },
    at: (t) => origin.clone().addScaledVector(step, t),
    parameterOf: (point) => point.clone().sub(origin).dot(step) / step.lengthSq(),
    breaks: [],
  };
}

function conic(entity: Entity, units: Units): TrueCurve {
  const { origin, x, y, z } = frameOf(entity.entity(1), units);
  const a = entity.number(2) * units.mm;
  const b = entity.values.length > 3 ? entity.number(3) * units.mm : a;
  const point = (u: number, v: number): Vector3 =>
    origin
      .clone()
      .addScaledVector(x, a * u)
      .addScaledVector(y, b * v);
  const u = (own: Vector3): number => (own.dot(x) - origin.dot(x)) / a;
  const v = (own: Vector3): number => (own.dot(y) - origin.dot(y)) / b;
  const open = { form: FREEFORM, breaks: [] };
  if (entity.type === 'PARABOLA') return { ...open, at: (t) => point(t * t, 2 * t), parameterOf: (own) => v(own) / 2 };
  if (entity.type === 'HYPERBOLA') {
    return { ...open, at: (t) => point(Math.cosh(t), Math.sinh(t)), parameterOf: (own) => Math.asinh(v(own)) };
  }
  const centre = origin.toArray();
  const semiAxes = [x.clone().multiplyScalar(a).toArray(), y.clone().multiplyScalar(b).toArray()];
  const [major, minor] = a > b ? semiAxes : semiAxes.reverse();
  return {
    form:
      a === b ? { type: 'circle', centre, axis: z.toArray(), radius: a } : { type: 'ellipse', centre, major, minor },
    at: (t) => point(Math.cos(t), Math.sin(t)),
    parameterOf: (own) => Math.atan2(v(own), u(own)),
    breaks: QUARTERS,
    isClosed: true,
    parameterUnit: units.rad,
  };
}

/** A curve that follows these control points. */
function through(points: Vector3[], at: TrueCurve['at'], breaks: number[]): TrueCurve {
  const [start, end] = [breaks[0], breaks[breaks.length - 1]];
  const chord = new Line3(at(start), at(end));
  const isClosed = chord.distance() < SAME_POINT_MM;
  const isOnChord = (point: Vector3): boolean =>
    chord.closestPointToPoint(point, false, new Vector3()).distanceTo(point) < SAME_POINT_MM;
  const parameterOf = (point: Vector3): number => {
    if (point.distanceTo(chord.start) < SAME_POINT_MM) return start;
    return point.distanceTo(chord.end) < SAME_POINT_MM ? end : nearestParameter(at, subdivided(breaks, 4), point);
  };
  return {
    form: !isClosed && points.every(isOnChord) ? { type: 'line' } : FREEFORM,
    at,
    parameterOf,
    breaks,
    isClosed,
  };
}

/** The foot on the nearest chord between these parameters, and then the same on ever shorter chords about it. */
function nearestParameter(at: TrueCurve['at'], parameters: number[], point: Vector3, rounds = 4): number {
  const [chord, foot] = [new Line3(), new Vector3()];
  let best = { distance: Infinity, side: 1, share: 0 };
  chord.end.copy(at(parameters[0]));
  for (let side = 1; side < parameters.length; side++) {
    chord.set(chord.end, at(parameters[side]));
    const share = chord.closestPointToPointParameter(point, true);
    const distance = chord.at(share, foot).distanceTo(point);
    if (distance < best.distance) best = { distance, side, share };
  }
  const ends = parameters.slice(best.side - 1, best.side + 1);
  return rounds > 0
    ? nearestParameter(at, subdivided(ends, 4), point, rounds - 1)
    : MathUtils.lerp(ends[0], ends[1], best.share);
}

/** A trim is a point, a parameter or both. The point is preferred, since writers get the unit of angles wrong. */
function trimOf(basis: TrueCurve, trims: Value[], master: Value, units: Units): number {
  const point = trims.find((trim) => trim instanceof Entity);
  const parameter = trims.find((trim) => typeof trim === 'number');
  const isByParameter = parameter !== undefined && (!point || (master === 'PARAMETER' && !basis.parameterUnit));
  if (isByParameter) return parameter * (basis.parameterUnit ?? 1);
  return point ? basis.parameterOf(pointOf(point, units)) : Number.NaN;
}

/** Its parameter is the basis's, less `from`, and turned about if it runs backwards. */
function trimmed(basis: TrueCurve, from: number, to: number, isForward: boolean): TrueCurve | undefined {
  const { breaks, isClosed, form, parameterUnit } = basis;
  const period = breaks[breaks.length - 1] - breaks[0];
  const sense = (isClosed ? isForward : to >= from) ? 1 : -1;
  const runTo = (t: number): number =>
    isClosed ? MathUtils.euclideanModulo(sense * (t - from), period) : sense * (t - from);
  const isWhole = isClosed && (runTo(to) < 1e-9 * period || runTo(to) > (1 - 1e-9) * period);
  const length = isWhole ? period : runTo(to);
  if (!Number.isFinite(length)) return undefined;
  const wrapped = (t: number): number => (isClosed ? breaks[0] + MathUtils.euclideanModulo(t - breaks[0], period) : t);
  const inner = breaks.map(runTo).filter((t) => t > 1e-9 * length && t < (1 - 1e-9) * length);
  return {
    form,
    at: (t) => basis.at(wrapped(from + sense * t)),
    parameterOf: (point) => runTo(basis.parameterOf(point)),
    breaks: [0, ...new Set(inner.sort((a, b) => a - b)), length],
    isClosed: isWhole,
    parameterUnit,
  };
}
