import { type EllipticArc, pointOnArc } from '../lines/curves/arcs.js';

export { type EllipticArc, pointOnArc };

export interface Path {
  /** x, y pairs. A closed path does not repeat its first point. */
  points: number[];
  closed: boolean;
  /** By segment, where segment i leaves point i. One with no entry is straight. */
  curves?: (Curve | undefined)[];
}

export type Curve = EllipticArc | Bezier;

/** A cubic's two inner control points, as x, y pairs. */
export type Bezier = readonly [number, number, number, number];

export const TURN = 2 * Math.PI;

export const isBezier = (curve: Curve): curve is Bezier => Array.isArray(curve);

export const segmentCount = ({ points, closed }: Path): number => points.length / 2 - (closed ? 0 : 1);

export const endOfArc = (arc: EllipticArc): [number, number] => pointOnArc(arc, arc.startRad + arc.sweepRad);

/** Equal pieces, none of which sweeps more than `mostRad`. */
export function splitArc(arc: EllipticArc, mostRad: number): EllipticArc[] {
  const count = Math.max(1, Math.ceil(Math.abs(arc.sweepRad) / mostRad - 1e-9));
  const sweepRad = arc.sweepRad / count;
  return Array.from({ length: count }, (_, piece) => ({ ...arc, startRad: arc.startRad + piece * sweepRad, sweepRad }));
}

/** The cubic with the arc's ends, tangents and midpoint. Over 45° it strays by 4 millionths of the radius. */
export function bezierOfArc(arc: EllipticArc): Bezier {
  const handle = (4 / 3) * Math.tan(arc.sweepRad / 4);
  const control = (angleRad: number, length: number): [number, number] => {
    const [x, y] = pointOnArc(arc, angleRad);
    // The derivative at an angle is the radius vector a quarter turn further on.
    const [aheadX, aheadY] = pointOnArc(arc, angleRad + TURN / 4);
    return [x + length * (aheadX - arc.x), y + length * (aheadY - arc.y)];
  };
  return [...control(arc.startRad, handle), ...control(arc.startRad + arc.sweepRad, -handle)];
}

/** Only a circle far larger than any page would want finer steps, and then so many as to fill the memory. */
const LEAST_STEP_RAD = 1e-4;

/** x, y pairs of a polyline within `tolerance` of the path. That of a closed path ends on its first point. */
export function flatten(path: Path, tolerance: number): number[] {
  const { points, curves } = path;
  const flat = [points[0], points[1]];
  for (let segment = 0; segment < segmentCount(path); segment++) {
    const to = (2 * segment + 2) % points.length;
    const curve = curves?.[segment];
    if (curve && isBezier(curve)) {
      addInsideBezier(
        flat,
        [points[2 * segment], points[2 * segment + 1], ...curve, points[to], points[to + 1]],
        tolerance,
      );
    } else if (curve) {
      // A chord over an angle a lies r a² / 8 from its arc.
      const stepRad = Math.max(LEAST_STEP_RAD, Math.min(Math.sqrt((8 * tolerance) / curve.radiusX), 0.5));
      const count = Math.ceil(Math.abs(curve.sweepRad) / stepRad);
      for (let step = 1; step < count; step++) {
        flat.push(...pointOnArc(curve, curve.startRad + (step / count) * curve.sweepRad));
      }
    }
    flat.push(points[to], points[to + 1]);
  }
  return flat;
}

/** The number of steps is Wang's bound, from the control polygon's second differences. */
function addInsideBezier(flat: number[], p: number[], tolerance: number): void {
  const bend = (at: number): number =>
    Math.hypot(p[at] - 2 * p[at + 2] + p[at + 4], p[at + 1] - 2 * p[at + 3] + p[at + 5]);
  const count = Math.ceil(Math.sqrt((0.75 * Math.max(bend(0), bend(2))) / tolerance));
  for (let step = 1; step < count; step++) {
    const [t, s] = [step / count, 1 - step / count];
    for (let k = 0; k < 2; k++) {
      flat.push(s * s * (s * p[k] + 3 * t * p[k + 2]) + t * t * (3 * s * p[k + 4] + t * p[k + 6]));
    }
  }
}
