import { Vector3 } from 'three';

/** The points centre + u cos t + v sin t: a circle or an ellipse, whichever matrix it goes through. */
export interface Conic {
  centre: Vector3;
  u: Vector3;
  v: Vector3;
}

export interface StraightLine {
  point: Vector3;
  direction: Vector3;
}

/** A true curve in a geometry's own axes, which its mesh only approximates. */
export type SpaceCurve = Conic | StraightLine;

export interface Circle extends Conic {
  /** Of unit length. */
  axis: Vector3;
  radius: number;
}

export const isConic = (curve: SpaceCurve): curve is Conic => 'centre' in curve;

export function circleAbout(centre: Vector3, axis: Vector3, radius: number): Circle {
  const aside = Math.abs(axis.x) < 0.6 ? new Vector3(1, 0, 0) : new Vector3(0, 1, 0);
  const u = aside.projectOnPlane(axis).setLength(radius);
  return { centre, axis, radius, u, v: axis.clone().cross(u) };
}

/** Exact for lines and circles, and near enough for an ellipse to tell which of two curves is meant. */
export function distanceToCurve(curve: SpaceCurve, point: Vector3): number {
  if (!isConic(curve)) return point.clone().sub(curve.point).projectOnPlane(curve.direction).length();
  const { centre, u, v } = curve;
  const offset = point.clone().sub(centre);
  const angle = Math.atan2(offset.dot(v) / v.lengthSq(), offset.dot(u) / u.lengthSq());
  return offset.addScaledVector(u, -Math.cos(angle)).addScaledVector(v, -Math.sin(angle)).length();
}
