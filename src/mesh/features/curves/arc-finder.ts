import { Vector3 } from 'three';
import { circleThrough, type FittedCircle, fitCircle, liesOn, roundestCircle } from './circle-fit.js';
import type { EdgeChain } from './edge-chains.js';
import type { Circle } from './space-curve.js';

/** Four points lie on a circle in any symmetric figure, so three chords must be this equal to count, as a ratio. */
const EQUAL_CHORDS = 1.01;
/** Five points are evidence enough, unless their chords differ by more than this ratio. */
const LIKE_CHORDS = 2;
/** Fewer than 24 sides to a turn are meant, unless their chords are this low, as a share of the mesh's size. */
const FINE_STEP_RAD = 0.265;
const HIGHEST_CHORD = 0.0025;
/** Any curve fits a circle for a few chords about a peak of its curvature. A true arc ends in a change of this share. */
const FEW_CHORDS = 8;
const LEAST_CURVATURE_CHANGE = 0.4;
/** An arc must rise this many tolerances over its chord, or any gentle curve would pass for one. */
const LEAST_RISE = 20;

/** A circle through three points misses the others by several times their own error. */
const TRIAL_SLACK = 3;
/** A whole loop is evidence enough to be allowed this share of its radius, which covers compressed meshes. */
const LOOP_SLACK = 1e-3;

export interface RecoveredArc {
  edges: number[];
  circle: Circle;
}

/** Finds the stretches of a chain whose vertices lie on a circle, to within `tolerance`, in fine steps. */
export class ArcFinder {
  /** The chain's corners, and their places in it. Cuts and repairs leave further vertices along a chord. */
  private points: Vector3[] = [];
  private places: number[] = [];
  private readonly isClosed: boolean;

  constructor(
    positions: Float32Array,
    private readonly chain: EdgeChain,
    private readonly tolerance: number,
    private readonly mostStepRad: number,
    private readonly meshSize: number,
  ) {
    const all = chain.vertices.map((vertex) => new Vector3().fromArray(positions, 3 * vertex));
    const last = all.length - 1;
    this.isClosed = chain.vertices[0] === chain.vertices[last];
    for (let place = 0; place <= last; place++) {
      const before = this.points.at(-1) ?? (this.isClosed ? all[last - 1] : undefined);
      if (place < last && before && isInLine(before, all[place], all[place + 1], tolerance)) continue;
      this.points.push(all[place]);
      this.places.push(place);
    }
    if (this.isClosed) this.startAtBreak();
  }

  findAll(): RecoveredArc[] {
    const last = this.points.length - 1;
    const whole = this.isClosed && last >= 4 && this.arcOver(0, last, 0);
    if (whole) return [whole];
    const arcs: RecoveredArc[] = [];
    for (let first = 0, taken = 0; first + 3 <= last; ) {
      let end = first + 2;
      while (end < last && this.runsOn(first, end + 1)) end++;
      const arc = this.isEvidence(first, end) && this.arcOver(first, end, taken);
      if (arc) arcs.push(arc);
      // Only a short stretch may have failed for its first chord alone.
      first = arc || end - first > 4 ? end : first + 1;
      if (arc) taken = end;
    }
    return arcs;
  }

  /** Starts a loop where its chords change most, which is at the end of an arc if it has any. */
  private startAtBreak(): void {
    const count = this.points.length - 1;
    const points = this.points.slice(0, count);
    const chords = points.map((point, k) => point.distanceTo(points[(k + 1) % count]));
    const changes = chords.map((chord, k) => Math.abs(Math.log(chord / (chords.at(k - 1) as number))));
    const start = changes.reduce((most, change, k) => (change > changes[most] ? k : most), 0);
    const places = this.places.slice(0, count);
    this.points = [...points.slice(start), ...points.slice(0, start + 1)];
    this.places = [
      ...places.slice(start),
      ...places.slice(0, start + 1).map((place) => place + this.chain.edges.length),
    ];
  }

  private chord(k: number): number {
    return this.points[k].distanceTo(this.points[k + 1]);
  }

  /** Through three points that are as far apart as can be, also when the stretch is nearly a whole turn. */
  private trialOver(first: number, end: number): FittedCircle {
    const { points } = this;
    const middle = (first + end) >> 1;
    const third = Math.floor((end - first) / 3);
    return points[first].distanceTo(points[end]) > points[first].distanceTo(points[middle])
      ? circleThrough(points[first], points[middle], points[end])
      : circleThrough(points[first], points[first + third], points[end - third]);
  }

  private isFine(k: number, { radius }: FittedCircle): boolean {
    const stepRad = 2 * Math.asin(this.chord(k) / (2 * radius));
    const height = radius * (1 - Math.cos(stepRad / 2));
    return stepRad <= this.mostStepRad && (stepRad <= FINE_STEP_RAD || height <= HIGHEST_CHORD * this.meshSize);
  }

  /** A quick test of whether a stretch that fits a circle still does with one more point. */
  private runsOn(first: number, end: number): boolean {
    const trial = this.trialOver(first, end);
    const isOn = (k: number): boolean => liesOn(trial, this.points[k], TRIAL_SLACK * this.tolerance);
    return this.isFine(end - 1, trial) && isOn(end) && isOn(end - 1) && isOn(first + 1);
  }

  private isEvidence(first: number, end: number): boolean {
    const areAlike = (k: number, count: number, ratio: number): boolean => {
      let [least, most] = [Infinity, 0];
      for (let step = k; step < k + count; step++) {
        least = Math.min(least, this.chord(step));
        most = Math.max(most, this.chord(step));
      }
      return most < ratio * least;
    };
    for (let k = first; k + 3 <= end; k++) {
      if (areAlike(k, 3, EQUAL_CHORDS) || (k + 4 <= end && areAlike(k, 4, LIKE_CHORDS))) return true;
    }
    return false;
  }

  /** Takes in a broken-off chord at either end, though none before the point `taken`. */
  private arcOver(first: number, end: number, taken: number): RecoveredArc | undefined {
    const { chain, places, tolerance } = this;
    const points = this.points.slice(first, end + 1);
    const trial = fitCircle(points);
    const slack = Math.max(TRIAL_SLACK * tolerance, points[0] === points.at(-1) ? LOOP_SLACK * trial.radius : 0);
    if (!points.every((point, k) => liesOn(trial, point, slack) && (k === 0 || this.isFine(first + k - 1, trial))))
      return undefined;
    if (end - first < FEW_CHORDS && (this.curvesOn(trial, first, -1) || this.curvesOn(trial, end, 1))) return undefined;
    const halfChord = points[0].distanceTo(points[points.length >> 1]);
    if (halfChord ** 2 < 2 * trial.radius * LEAST_RISE * tolerance) return undefined;
    const from = places[first > taken && this.isBrokenChord(trial, first, -1) ? first - 1 : first];
    const to = places[end < places.length - 1 && this.isBrokenChord(trial, end, 1) ? end + 1 : end];
    const edges = Array.from({ length: to - from }, (_, step) => chain.edges[(from + step) % chain.edges.length]);
    return { circle: roundestCircle(trial, points, tolerance), edges };
  }

  /** Whether the next corner beyond an end is nearly, but not quite, on the circle. A tangent would miss it by `straight`. */
  private curvesOn(trial: FittedCircle, end: number, step: 1 | -1): boolean {
    const next = this.points[end + step] ?? (this.isClosed ? this.points.at(step > 0 ? 1 : -2) : undefined);
    if (
      !next ||
      liesOn(trial, next, TRIAL_SLACK * this.tolerance) ||
      (this.points[end + step] && this.isBrokenChord(trial, end, step))
    )
      return false;
    const straight = Math.hypot(next.distanceTo(this.points[end]), trial.radius) - trial.radius;
    return liesOn(trial, next, LEAST_CURVATURE_CHANGE * straight);
  }

  /** Whether the side beyond an arc's end is the start of its next chord, as where a section has cut the polygon. */
  private isBrokenChord({ centre, axis }: FittedCircle, end: number, step: 1 | -1): boolean {
    const from = this.points[end];
    const side = this.points[end + step].clone().sub(from);
    const wholeChord = (2 * centre.clone().sub(from).dot(side)) / side.length();
    const ratio = wholeChord / from.distanceTo(this.points[end - step]);
    const isNext = ratio < EQUAL_CHORDS && ratio > 1 / EQUAL_CHORDS;
    return isNext && side.length() < wholeChord && Math.abs(side.dot(axis)) <= 2 * this.tolerance;
  }
}

const [toMiddle, toEnd] = [new Vector3(), new Vector3()];

function isInLine(start: Vector3, middle: Vector3, end: Vector3, tolerance: number): boolean {
  toEnd.subVectors(end, start);
  return toMiddle.subVectors(middle, start).cross(toEnd).length() <= 0.5 * tolerance * toEnd.length();
}
