import { Vector3 } from 'three';
import type { Entity } from '../part21/file.js';
import { pointOf } from './placement.js';
import type { Units } from './units.js';

/** As in OpenCascade. */
const HIGHEST_DEGREE = 25;

/** The B-spline basis functions of one direction. */
export class Basis {
  /** The distinct knots, from the start of the domain to its end. */
  readonly breaks: number[];
  /** Those that are not zero at the parameter last given to `evaluate`. */
  readonly values: Float64Array;

  constructor(
    readonly degree: number,
    private readonly knots: number[],
  ) {
    this.breaks = [...new Set(knots.slice(degree, knots.length - degree))];
    this.values = new Float64Array(degree + 1);
  }

  /** By Cox and de Boor's recurrence; the end spans go on beyond the domain. Gives the first control point in play. */
  evaluate(t: number): number {
    const { degree, knots, values, breaks } = this;
    const end = breaks[breaks.length - 1];
    const inside = Math.max(t, breaks[0]);
    let span = degree;
    for (let high = knots.length - degree - 2; span < high; ) {
      const middle = (span + high + 1) >> 1;
      if (knots[middle] <= inside && knots[middle] < end) span = middle;
      else high = middle - 1;
    }
    values[0] = 1;
    for (let order = 1; order <= degree; order++) {
      let carried = 0;
      for (let k = 0; k < order; k++) {
        const low = knots[span + k + 1 - order];
        const high = knots[span + k + 1];
        const share = values[k] / (high - low);
        values[k] = carried + (high - t) * share;
        carried = (t - low) * share;
      }
      values[order] = carried;
    }
    return span - degree;
  }
}

export interface BSpline {
  /** One for a curve, two for a surface. */
  bases: Basis[];
  points: Vector3[];
  at(u: number, v?: number): Vector3;
}

const FORMS = ['B_SPLINE_*_WITH_KNOTS', 'BEZIER_*', 'QUASI_UNIFORM_*', 'UNIFORM_*'];
const [CURVES, SURFACES] = ['CURVE', 'SURFACE'].map((kind) => FORMS.map((form) => form.replace('*', kind)));
/** The one function, always 1, of a curve's second direction. */
const CONSTANT = new Basis(0, [0, 1]);

export const isBSplineCurve = (entity: Entity): boolean => entity.is(...CURVES);
export const isBSplineSurface = (entity: Entity): boolean => entity.is(...SURFACES);

/** A curve or a surface, rational or not. Undefined if its counts disagree. */
export function bSplineOf(given: Entity, units: Units): BSpline | undefined {
  const [kind, forms, rank] = isBSplineCurve(given) ? ['CURVE', CURVES, 1] : ['SURFACE', SURFACES, 2];
  const entity = given.as('REPRESENTATION_ITEM', `B_SPLINE_${kind}`, forms[0]);
  const form = forms.findIndex((type) => given.is(type));
  const points = entity.entities(1 + rank).map((point) => pointOf(point, units));
  const rows = entity.list(1 + rank).length;
  if (points.length !== entity.list(1 + rank).flat().length || points.length % rows !== 0) return undefined;
  const bases: Basis[] = [];
  for (const [direction, count] of [rows, points.length / rows].slice(0, rank).entries()) {
    const degree = entity.number(1 + direction);
    if (!(Number.isInteger(degree) && degree >= 1 && degree <= HIGHEST_DEGREE && degree < count)) return undefined;
    const at = 4 + 2 * rank + direction;
    const knots =
      form === 0 ? repeated(entity.numbers(at + rank), entity.numbers(at)) : impliedKnots(form, degree, count);
    if (knots.length !== count + degree + 1 || !(knots[count] > knots[degree])) return undefined;
    bases.push(new Basis(degree, knots));
  }
  const weights = given.isComplex ? given.as(`RATIONAL_B_SPLINE_${kind}`).numbers(0) : [];
  const [across, along = CONSTANT] = bases;
  const columns = points.length / rows;
  const at = (u: number, v = 0): Vector3 => {
    const first = across.evaluate(u) * columns + along.evaluate(v);
    const sum = new Vector3();
    let total = 0;
    for (let row = 0; row <= across.degree; row++) {
      for (let column = 0; column <= along.degree; column++) {
        const place = first + row * columns + column;
        const weight = across.values[row] * along.values[column] * (weights.length > 0 ? weights[place] : 1);
        sum.addScaledVector(points[place], weight);
        total += weight;
      }
    }
    return sum.divideScalar(total);
  };
  return { bases, points, at };
}

function repeated(knots: number[], multiplicities: number[]): number[] {
  return knots.flatMap((knot, place) =>
    Array.from({ length: Math.min(multiplicities[place], HIGHEST_DEGREE + 1) }, () => knot),
  );
}

/** Those of ISO 10303-42 for Bézier, quasi-uniform and uniform B-splines. */
function impliedKnots(form: number, degree: number, count: number): number[] {
  return Array.from({ length: count + degree + 1 }, (_, place) => {
    const clamped = Math.max(0, Math.min(place, count) - degree);
    return form === 1 ? Math.ceil(clamped / degree) : form === 2 ? clamped : place - degree;
  });
}

/** Parameters that split each span between these into equal steps, both ends included. */
export function subdivided(breaks: number[], steps: number): number[] {
  return breaks.flatMap((start, span) =>
    span + 1 < breaks.length
      ? Array.from({ length: steps }, (_, step) => start + ((breaks[span + 1] - start) * step) / steps)
      : [start],
  );
}
