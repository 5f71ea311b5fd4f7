import type { Stroke } from '../lines/types.js';
import type { Bezier, Curve, EllipticArc, Path } from './curves.js';
import { endOfArc, isBezier, pointOnArc, TURN } from './curves.js';

/** Two arcs whose ends are nearer than this share one point; a wider gap is bridged by a line. */
const JOINT_PX = 1e-3;
/** An ellipse that is flatter than this is seen edge on, and DXF cannot hold it. */
const LEAST_AXIS_RATIO = 1e-6;

export const polyline = (...points: number[]): Path => ({ points, closed: false });

export function circle(x: number, y: number, radius: number): Path {
  return { points: [x + radius, y], closed: true, curves: [circularArc(x, y, radius, 0, TURN)] };
}

export function arcPath(x: number, y: number, radius: number, startRad: number, sweepRad: number): Path {
  const arc = circularArc(x, y, radius, startRad, sweepRad);
  return { points: [...pointOnArc(arc, startRad), ...endOfArc(arc)], closed: false, curves: [arc] };
}

/** A circle drawn out by `stretch` to each side. */
export function stadium(x: number, y: number, radius: number, stretch: number): Path {
  if (stretch === 0) return circle(x, y, radius);
  const [left, right, top, bottom] = [x - stretch, x + stretch, y - radius, y + radius];
  const end = (centreX: number, startRad: number): Curve => circularArc(centreX, y, radius, startRad, TURN / 2);
  return {
    points: [left, top, right, top, right, bottom, left, bottom],
    closed: true,
    curves: [undefined, end(right, -TURN / 4), undefined, end(left, TURN / 4)],
  };
}

function circularArc(x: number, y: number, radius: number, startRad: number, sweepRad: number): EllipticArc {
  return { x, y, radiusX: radius, radiusY: radius, rotationRad: 0, startRad, sweepRad };
}

/** Scaled about the origin, and then moved. */
export function placePath({ points, closed, curves }: Path, scale: number, x: number = 0, y: number = 0): Path {
  const place = (value: number, at: number): number => value * scale + (at % 2 ? y : x);
  const placeCurve = (curve: Curve): Curve =>
    isBezier(curve)
      ? (curve.map(place) as unknown as Bezier)
      : {
          ...curve,
          x: place(curve.x, 0),
          y: place(curve.y, 1),
          radiusX: curve.radiusX * scale,
          radiusY: curve.radiusY * scale,
        };
  return { points: points.map(place), closed, curves: curves?.map((curve) => curve && placeCurve(curve)) };
}

/** Clockwise about the origin. */
export function turnPath({ points, closed, curves }: Path, angleRad: number): Path {
  const [cos, sin] = [Math.cos(angleRad), Math.sin(angleRad)];
  const turn = (pairs: readonly number[]): number[] =>
    pairs.map((value, at) => (at % 2 ? sin * pairs[at - 1] + cos * value : cos * value - sin * pairs[at + 1]));
  const turnCurve = (curve: Curve): Curve => {
    if (isBezier(curve)) return turn(curve) as unknown as Bezier;
    const [x, y] = turn([curve.x, curve.y]);
    const key = curve.radiusX === curve.radiusY ? 'startRad' : 'rotationRad';
    return { ...curve, x, y, [key]: curve[key] + angleRad };
  };
  return { points: turn(points), closed, curves: curves?.map((curve) => curve && turnCurve(curve)) };
}

/** A stroke with its true curves in place of the points that approximate them. Where they differ, an arc's end wins. */
export function pathOfStroke(
  { points, closed, arcs }: Pick<Stroke, 'points' | 'closed' | 'arcs'>,
  scale: number,
): Path {
  const sound = arcs?.filter(({ radiusX, radiusY }) => radiusY > LEAST_AXIS_RATIO * radiusX);
  if (!sound?.length) {
    const scaled = new Array<number>(points.length);
    for (let at = 0; at < points.length; at++) scaled[at] = points[at] * scale;
    return { points: scaled, closed };
  }

  const kept: number[] = [];
  const curves: Path['curves'] = [];
  const endsAt = ([x, y]: number[]): boolean =>
    Math.hypot(kept[kept.length - 2] - x, kept[kept.length - 1] - y) <= JOINT_PX;
  let next = 0;
  const keepUpTo = (end: number): void => {
    for (; next < end; next++) kept.push(points[2 * next], points[2 * next + 1]);
  };
  for (const { from, to, ...arc } of sound) {
    keepUpTo(from);
    const start = pointOnArc(arc, arc.startRad);
    if (next <= from || !endsAt(start)) kept.push(...start);
    curves[kept.length / 2 - 1] = arc;
    kept.push(...endOfArc(arc));
    next = to + 1;
  }
  keepUpTo(points.length / 2);

  if (closed && next > points.length / 2) {
    if (!curves[0]) kept.splice(0, 2, ...kept.splice(-2));
    else if (endsAt(kept)) kept.length -= 2;
  }
  return placePath({ points: kept, closed, curves }, scale);
}
