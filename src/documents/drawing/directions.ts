import type { Vector3 } from 'three';

/** Two unit directions agree when the sine between them is smaller: a twentieth of a degree. */
const SAME_DIRECTION = 1e-3;

export const isSquareTo = (a: Vector3, b: Vector3): boolean => Math.abs(a.dot(b)) < SAME_DIRECTION;

/** Either way. */
export const isAlong = (a: Vector3, b: Vector3): boolean => 1 - a.dot(b) ** 2 < SAME_DIRECTION ** 2;

export const offsetBy = (point: Vector3, direction: Vector3, distance: number): Vector3 =>
  point.clone().addScaledVector(direction, distance);

/** How far apart two points are seen to be, looking along a unit direction. */
export const distanceAcross = (a: Vector3, b: Vector3, direction: Vector3): number =>
  a.clone().sub(b).cross(direction).length();

/** The first of those with the greatest score. */
export function bestOf<T>(items: Iterable<T>, scoreOf: (item: T) => number): T | undefined {
  let [best, most] = [undefined as T | undefined, -Infinity];
  for (const item of items) {
    const score = scoreOf(item);
    if (score > most + 1e-9) [best, most] = [item, score];
  }
  return best;
}

export const sumOf = <T>(items: readonly T[], amountOf: (item: T) => number): number =>
  items.reduce((sum, item) => sum + amountOf(item), 0);

/** The point of a line that is nearest to another, which is not parallel to it. `otherWay` has unit length. */
export function crossingOf(start: Vector3, way: Vector3, otherStart: Vector3, otherWay: Vector3): Vector3 {
  const across = way.clone().projectOnPlane(otherWay);
  return offsetBy(start, way, otherStart.clone().sub(start).dot(across) / way.dot(across));
}
