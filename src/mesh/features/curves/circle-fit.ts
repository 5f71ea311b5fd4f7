import { Vector3 } from 'three';
import { type Circle, circleAbout } from './space-curve.js';

/** A circle on trial, which is cheaper to make than a `Circle`. */
export type FittedCircle = Pick<Circle, 'centre' | 'axis' | 'radius'>;

const [ab, ac, offset] = [new Vector3(), new Vector3(), new Vector3()];

/** Its radius is not a number when the points are in line. */
export function circleThrough(a: Vector3, b: Vector3, c: Vector3): FittedCircle {
  const axis = new Vector3().crossVectors(ab.subVectors(b, a), ac.subVectors(c, a));
  const centre = ac.clone().multiplyScalar(ab.lengthSq()).addScaledVector(ab, -ac.lengthSq()).cross(axis);
  centre.divideScalar(2 * axis.lengthSq());
  return { radius: centre.length(), centre: centre.add(a), axis: axis.normalize() };
}

/** By least squares: Newell's normal for the plane, and Kåsa's linear fit within it. The points are in order. */
export function fitCircle(points: readonly Vector3[]): FittedCircle {
  const mean = points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
  const axis = new Vector3();
  let before = points[points.length - 1];
  for (const point of points) {
    axis.add(ab.subVectors(before, mean).cross(ac.subVectors(point, mean)));
    before = point;
  }
  const { u, v } = circleAbout(mean, axis.normalize(), 1);
  let [xx, xy, yy, xs, ys] = [0, 0, 0, 0, 0];
  for (const point of points) {
    const x = offset.subVectors(point, mean).dot(u);
    const y = offset.dot(v);
    xx += x * x;
    xy += x * y;
    yy += y * y;
    xs += (x * (x * x + y * y)) / 2;
    ys += (y * (x * x + y * y)) / 2;
  }
  const x = (xs * yy - ys * xy) / (xx * yy - xy * xy);
  const y = (ys * xx - xs * xy) / (xx * yy - xy * xy);
  const radius = Math.sqrt(x * x + y * y + (xx + yy) / points.length);
  return { centre: mean.addScaledVector(u, x).addScaledVector(v, y), axis, radius };
}

export function liesOn({ centre, axis, radius }: FittedCircle, point: Vector3, tolerance: number): boolean {
  const height = offset.subVectors(point, centre).dot(axis);
  return Math.abs(height) <= tolerance && Math.abs(offset.length() - radius) <= tolerance;
}

/**
 * Of the circles that fit points as well as their rounding allows, the one with the roundest numbers, since that is
 * what its designer typed: a hole of radius 3 is not one of 2.9999998.
 */
export function roundestCircle(fitted: FittedCircle, points: readonly Vector3[], tolerance: number): Circle {
  const fits = (trial: FittedCircle): boolean => points.every((point) => liesOn(trial, point, tolerance));
  const upright = { ...fitted, axis: fitted.axis.clone().round() };
  const { centre, axis, radius } = upright.axis.lengthSq() === 1 && fits(upright) ? upright : fitted;
  for (let digits = -Math.floor(Math.log10(radius)); 10 ** -digits > 20 * tolerance; digits++) {
    const round = (value: number): number => Math.round(value * 10 ** digits) / 10 ** digits;
    if (Math.abs(round(radius) - radius) > 20 * tolerance) continue;
    const found = [new Vector3(...centre.toArray().map(round)), centre]
      .map((middle) => ({ centre: middle, axis, radius: round(radius) }))
      .find(fits);
    if (found) return circleAbout(found.centre, axis, found.radius);
  }
  return circleAbout(centre, axis, radius);
}
