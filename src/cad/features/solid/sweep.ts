import { MathUtils, type Vector3 } from 'three';
import { LEAST_COVER_RAD, SAME_TURN_RAD, WIDEST_TOOTH_GAP_RAD } from '../thresholds.js';
import type { Range } from '../types.js';
import type { Face } from './face.js';
import { across, bestOf, chained, type Line, overlapOf, rangeOf, sumOf } from './lines.js';

export const TURN = 2 * Math.PI;

/** The angles that something covers. */
export interface Sweep {
  coverRad: number;
  /** The widest angle that it leaves open. */
  gapRad: number;
  /** The angle opposite the middle of that gap. */
  middleRad: number;
}

/** Between -π and π. */
export const wrapped = (angleRad: number): number => angleRad - TURN * Math.round(angleRad / TURN);

/** An angle without the digits that are only noise. */
export const degreesOf = (angleRad: number): number => Math.round(100 * MathUtils.RAD2DEG * angleRad) / 100;

/** Gives a point's angle about a line, and the direction that an angle stands for. */
export function protractorOf(line: Line): { angleOf(point: Vector3): number; spokeAt(angleRad: number): Vector3 } {
  const [u, v] = across(line.axis);
  const [x, y] = [line.origin.dot(u), line.origin.dot(v)];
  return {
    angleOf: (point) => Math.atan2(point.dot(v) - y, point.dot(u) - x),
    spokeAt: (angleRad) => u.clone().multiplyScalar(Math.cos(angleRad)).addScaledVector(v, Math.sin(angleRad)),
  };
}

/** Of the faces' triangles. A point that has no angle, such as a cone's tip, gets NaN. */
export function sweepOf(faces: Face[], angleOf: (point: Vector3) => number): Sweep {
  const spans: Range[] = [];
  for (const { triangles } of faces) {
    for (const { a, b, c } of triangles) {
      const angles = [angleOf(a), angleOf(b), angleOf(c)].filter(Number.isFinite);
      if (angles.length === 0) continue;
      const span = rangeOf(angles, (angle) => angles[0] + wrapped(angle - angles[0]));
      // Triangles mostly come in order, so this leaves few to sort.
      const last = spans[spans.length - 1];
      if (!last || overlapOf(last, span) < 0) spans.push(span);
      else spans[spans.length - 1] = [Math.min(last[0], span[0]), Math.max(last[1], span[1])];
    }
  }
  return sweepOfSpans(spans);
}

export function sweepOfSpans(spans: Range[]): Sweep {
  const pieces = spans.flatMap(([from, to]): Range[] => {
    const start = from - TURN * Math.floor(from / TURN);
    const end = start + Math.min(TURN, to - from);
    return end > TURN
      ? [
          [start, TURN],
          [0, end - TURN],
        ]
      : [[start, end]];
  });
  const arcs = chained(pieces, (piece) => piece, 0).map((run) => rangeOf(run.flat(), (angle) => angle));
  const gaps = arcs.map(([, end], at): Range => [end, arcs[at + 1]?.[0] ?? arcs[0][0] + TURN]);
  const [from, to] = bestOf(gaps, (gap) => gap[1] - gap[0]) ?? [0, TURN];
  return { coverRad: sumOf(arcs, (arc) => arc[1] - arc[0]), gapRad: to - from, middleRad: (from + to + TURN) / 2 };
}

/** Whether it would hold a pin, so that a calliper could measure its diameter. */
export const surrounds = ({ coverRad, gapRad }: Sweep): boolean =>
  gapRad < WIDEST_TOOTH_GAP_RAD || (gapRad < Math.PI - SAME_TURN_RAD && coverRad > LEAST_COVER_RAD);

export const isWhole = ({ gapRad }: Sweep): boolean => gapRad < SAME_TURN_RAD;
