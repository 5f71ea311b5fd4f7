import { Vector3 } from 'three';
import type { Surface } from '../../../mesh/brep.js';
import { PARALLEL_RAD } from '../thresholds.js';
import { isParallel, type Line, offsetFrom, pointAt, radiusOf, stationOf } from './lines.js';

/** A surface with every parameter present: those that its type lacks are zero. */
export interface Shape extends Line {
  type: Surface['type'];
  radius: number;
  tubeRadius: number;
  halfAngleRad: number;
}

export function shapeOf(surface: Surface = { type: 'freeform' }): Shape {
  const { origin = [0, 0, 0], axis = [0, 0, 1], ...sizes } = surface as Partial<Extract<Surface, { type: 'plane' }>>;
  const line = { origin: new Vector3(...origin), axis: new Vector3(...axis) };
  return { radius: 0, tubeRadius: 0, halfAngleRad: 0, ...sizes, ...line, type: surface.type };
}

/** Of a cylinder or a cone, level with a point. */
export const radiusLevelWith = (shape: Shape, point: Vector3): number =>
  Math.abs(shape.radius + stationOf(shape, point) * Math.tan(shape.halfAngleRad));

/** The centre of the circle that the surface's tightest cross-section through this point is a piece of. */
export function centreUnder(shape: Shape, point: Vector3): Vector3 {
  if (shape.type === 'sphere') return shape.origin.clone();
  if (shape.type !== 'torus') return pointAt(shape, stationOf(shape, point));
  const spoke = offsetFrom(shape, point).setLength(shape.radius);
  const [near, far] = [shape.origin.clone().add(spoke), shape.origin.clone().sub(spoke)];
  // A torus that passes through itself has an inner sheet, whose centres lie across the axis.
  const miss = (centre: Vector3): number => Math.abs(centre.distanceTo(point) - shape.tubeRadius);
  return miss(far) < miss(near) ? far : near;
}

/** Away from the axis or the centre. */
export function normalOf(shape: Shape, point: Vector3): Vector3 {
  if (shape.type === 'plane') return shape.axis.clone();
  const outward = centreUnder(shape, point).sub(point).negate().normalize();
  if (shape.type !== 'cone') return outward;
  const side = Math.sign(shape.radius + stationOf(shape, point) * Math.tan(shape.halfAngleRad));
  return outward
    .multiplyScalar(Math.cos(shape.halfAngleRad))
    .addScaledVector(shape.axis, -side * Math.sin(shape.halfAngleRad));
}

/** Whether two surfaces, which both pass through `point`, are one. */
export function isSameShape(a: Shape, b: Shape, point: Vector3, tolerance: number): boolean {
  const isNear = (one: number, other: number): boolean => Math.abs(one - other) < tolerance;
  if (a.type !== b.type || a.type === 'freeform' || !(a.type === 'sphere' || isParallel(a.axis, b.axis))) return false;
  if (a.type === 'plane') return true;
  if (a.type === 'sphere' || a.type === 'torus')
    return (
      a.origin.distanceTo(b.origin) < tolerance && isNear(a.radius, b.radius) && isNear(a.tubeRadius, b.tubeRadius)
    );
  const isCoaxial = radiusOf(b, centreUnder(a, point)) < tolerance;
  return isCoaxial && normalOf(a, point).distanceTo(normalOf(b, point)) < PARALLEL_RAD;
}

/** The stations at which a line meets a plane, a cylinder or a sphere. */
export function crossingsOf(line: Line, shape: Shape): number[] {
  const start = line.origin.clone().sub(shape.origin);
  if (shape.type === 'plane') return [-start.dot(shape.axis) / line.axis.dot(shape.axis)].filter(Number.isFinite);
  if (shape.type !== 'cylinder' && shape.type !== 'sphere') return [];
  const along = line.axis.clone();
  if (shape.type === 'cylinder') for (const own of [start, along]) own.projectOnPlane(shape.axis);
  const [a, b, c] = [along.lengthSq(), start.dot(along), start.lengthSq() - shape.radius ** 2];
  return [-1, 1].map((sign) => (-b + sign * Math.sqrt(b * b - a * c)) / a).filter(Number.isFinite);
}
