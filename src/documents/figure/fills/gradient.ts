import { withRoom } from '../../../lines/grow.js';
import { mix } from '../../../page/glaze.js';
import type { Gradient } from '../../../page/types.js';
import type { Rgba } from '../../../spec/parameters.js';
import type { Field } from './field.js';
import { colorDistance } from './ramp.js';

/** Numbers to a sample: x, y, weight, and then the values that are fitted: the tone and x, y, z of the gleam. */
export const SAMPLE = 7;
const VALUES = 4;
const MOST_SAMPLED_CELLS = 300;
const MOST_SPANS = 32;
const LEAST_SPAN_PX = 3;
/** As a share of all the weight: just enough to bridge spans that hold no sample. */
const STIFFNESS = 1e-6;
const STOPS_PER_SPAN = 2;
/** In steps of 1/255. */
const STOP_ERROR = 1.25;

let room = new Float64Array(1024);

/** Good until the next call: the corners and middles of cells that are picked at even steps of the area, each with its share of that. */
export function samplesOf(field: Field, cells: readonly number[], totalArea: number): Float64Array {
  const { points, origins, nexts, runsOn } = field.subdivision;
  const { shades, gleams, areas } = field;
  const stepArea = totalArea / MOST_SAMPLED_CELLS;
  let end = 0;
  let unclaimed = stepArea / 2;
  for (const cell of cells) {
    unclaimed += areas[cell];
    if (unclaimed < stepArea) continue;
    const area = unclaimed - (unclaimed % stepArea);
    unclaimed -= area;
    const first = end;
    let edge = cell;
    do {
      if (!runsOn[edge]) {
        room = withRoom(room, end + 2 * SAMPLE);
        room[end] = points[2 * origins[edge]];
        room[end + 1] = points[2 * origins[edge] + 1];
        room[end + 3] = -shades[edge];
        for (let axis = 0; axis < 3; axis++) room[end + 4 + axis] = gleams[3 * edge + axis];
        end += SAMPLE;
      }
      edge = nexts[edge];
    } while (edge !== cell);
    const count = (end - first) / SAMPLE;
    for (let at = first; at < end; at += SAMPLE) room[at + 2] = area / (2 * count);
    for (let k = 0; k < SAMPLE; k++) {
      let sum = 0;
      for (let at = first + k; at < end; at += SAMPLE) sum += room[at];
      room[end + k] = k === 2 ? sum : sum / count;
    }
    end += SAMPLE;
  }
  return room.subarray(0, end);
}

/** The direction in which the tone rises on the whole, by least squares. Round a narrow chamfer, that is all it does. */
export function trendOf(samples: Float64Array): number {
  let [weight, meanX, meanY] = [0, 0, 0];
  for (let at = 0; at < samples.length; at += SAMPLE) {
    weight += samples[at + 2];
    meanX += samples[at + 2] * samples[at];
    meanY += samples[at + 2] * samples[at + 1];
  }
  let [xx, xy, yy, xt, yt] = [0, 0, 0, 0, 0];
  for (let at = 0; at < samples.length; at += SAMPLE) {
    const x = samples[at] - meanX / weight;
    const y = samples[at + 1] - meanY / weight;
    xx += samples[at + 2] * x * x;
    xy += samples[at + 2] * x * y;
    yy += samples[at + 2] * y * y;
    xt += samples[at + 2] * x * samples[at + 3];
    yt += samples[at + 2] * y * samples[at + 3];
  }
  return Math.atan2(xx * yt - xy * xt, yy * xt - xy * yt);
}

/**
 * The light on a face as a function of one direction of the picture: a linear spline, by least squares. Its knots crowd
 * toward both ends, as the facets of a cylinder do.
 */
export class Profile {
  /** What `moveTo` found: the tone, and x, y, z of the gleam. */
  readonly values = new Float64Array(VALUES);
  private readonly cos: number;
  private readonly sin: number;
  private readonly knots: Float64Array;
  private readonly fitted: Float64Array;
  private span = 0;
  private share = 0;

  constructor(samples: Float64Array, angleRad: number) {
    [this.cos, this.sin] = [Math.cos(angleRad), Math.sin(angleRad)];
    let [least, most, total] = [Infinity, -Infinity, 0];
    for (let at = 0; at < samples.length; at += SAMPLE) {
      least = Math.min(least, this.along(samples[at], samples[at + 1]));
      most = Math.max(most, this.along(samples[at], samples[at + 1]));
      total += samples[at + 2];
    }
    const spans = Math.min(
      MOST_SPANS,
      Math.ceil((most - least) / LEAST_SPAN_PX),
      Math.ceil(samples.length / SAMPLE / 2),
    );
    this.knots = new Float64Array(spans + 1).map(
      (_, knot) => least + (most - least) * Math.sin((Math.PI * knot) / (2 * spans)) ** 2,
    );
    const [diagonal, beside] = [new Float64Array(spans + 1), new Float64Array(spans)];
    const fitted = new Float64Array(VALUES * (spans + 1));
    for (let span = 0; span < spans; span++) {
      const stiffness = (STIFFNESS * total * (most - least)) / (this.knots[span + 1] - this.knots[span]);
      diagonal[span] += stiffness;
      diagonal[span + 1] += stiffness;
      beside[span] -= stiffness;
    }
    for (let at = 0; at < samples.length; at += SAMPLE) {
      this.locate(this.along(samples[at], samples[at + 1]));
      const { span, share } = this;
      const before = samples[at + 2] * (1 - share);
      const after = samples[at + 2] * share;
      diagonal[span] += before * (1 - share);
      diagonal[span + 1] += after * share;
      beside[span] += before * share;
      for (let k = 0; k < VALUES; k++) {
        fitted[VALUES * span + k] += before * samples[at + 3 + k];
        fitted[VALUES * (span + 1) + k] += after * samples[at + 3 + k];
      }
    }
    this.fitted = solveTridiagonal(diagonal, beside, fitted);
  }

  along(x: number, y: number): number {
    return x * this.cos + y * this.sin;
  }

  moveTo(along: number): void {
    this.locate(along);
    const { values, fitted, span, share } = this;
    for (let k = 0; k < VALUES; k++)
      values[k] = (1 - share) * fitted[VALUES * span + k] + share * fitted[VALUES * (span + 1) + k];
  }

  /** In pixels, through this point, with no more stops than it takes. `colorOf` reads `values`. */
  toGradient(x: number, y: number, colorOf: (values: Float64Array) => Rgba): Gradient {
    const { knots, cos, sin } = this;
    const [least, most] = [knots[0], knots[knots.length - 1]];
    const all = Array.from({ length: STOPS_PER_SPAN * (knots.length - 1) + 1 }, (_, stop) => {
      const along =
        least + (most - least) * Math.sin((Math.PI * stop) / (2 * STOPS_PER_SPAN * (knots.length - 1))) ** 2;
      this.moveTo(along);
      return { offset: (along - least) / (most - least), color: colorOf(this.values) };
    });
    const [from, to] = [least, most].map(
      (end) => [x + (end - this.along(x, y)) * cos, y + (end - this.along(x, y)) * sin] as const,
    );
    return { from, to, stops: [all[0], ...neededAfter(all, 0, all.length - 1)] };
  }

  private locate(along: number): void {
    const { knots } = this;
    let { span } = this;
    while (span > 0 && along < knots[span]) span--;
    while (span < knots.length - 2 && along > knots[span + 1]) span++;
    this.span = span;
    this.share = (along - knots[span]) / (knots[span + 1] - knots[span]);
  }
}

/** Thomas's algorithm for a symmetric matrix, in place, with VALUES right-hand sides. */
function solveTridiagonal(diagonal: Float64Array, beside: Float64Array, sides: Float64Array): Float64Array {
  for (let row = 1; row < diagonal.length; row++) {
    const factor = beside[row - 1] / diagonal[row - 1];
    diagonal[row] -= factor * beside[row - 1];
    for (let at = VALUES * row; at < VALUES * (row + 1); at++) sides[at] -= factor * sides[at - VALUES];
  }
  for (let at = sides.length - 1; at >= 0; at--) {
    const row = Math.floor(at / VALUES);
    sides[at] = (sides[at] - (row < beside.length ? beside[row] * sides[at + VALUES] : 0)) / diagonal[row];
  }
  return sides;
}

/** Douglas and Peucker's method, on colours. */
function neededAfter(stops: Gradient['stops'], first: number, last: number): Gradient['stops'] {
  const [from, to] = [stops[first], stops[last]];
  let [worst, most] = [-1, STOP_ERROR];
  for (let stop = first + 1; stop < last; stop++) {
    const share = (stops[stop].offset - from.offset) / (to.offset - from.offset);
    const error = colorDistance(stops[stop].color, mix(from.color, to.color, share));
    if (error > most) [worst, most] = [stop, error];
  }
  return worst < 0 ? [to] : [...neededAfter(stops, first, worst), ...neededAfter(stops, worst, last)];
}
