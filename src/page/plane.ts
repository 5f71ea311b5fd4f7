import type { Point } from './types.js';

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** A turned rectangle. One with no width is a line. */
export interface Bar extends Box {
  middle: Point;
  /** The unit direction of its length. */
  along: Point;
  halfLength: number;
  halfWidth: number;
}

export const moved = (from: Point, along: Point, distance: number): Point => [
  from[0] + along[0] * distance,
  from[1] + along[1] * distance,
];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];
export const distance = (a: Point, b: Point): number => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
export const reversed = ([x, y]: Point): Point => [-x, -y];
export const heading = (angleRad: number): Point => [Math.cos(angleRad), Math.sin(angleRad)];
export const angleOf = ([x, y]: Point): number => Math.atan2(y, x);
/** A quarter turn anticlockwise on the page: from the direction of writing to the top of the letters. */
export const leftTurn = ([x, y]: Point): Point => [y, -x];

export function towards(from: Point, to: Point): Point {
  const length = distance(from, to);
  return length > 0 ? [(to[0] - from[0]) / length, (to[1] - from[1]) / length] : [1, 0];
}

export function barAt(middle: Point, along: Point, halfLength: number, halfWidth: number): Bar {
  const reachX = Math.abs(along[0]) * halfLength + Math.abs(along[1]) * halfWidth;
  const reachY = Math.abs(along[1]) * halfLength + Math.abs(along[0]) * halfWidth;
  const [x, y] = middle;
  return {
    minX: x - reachX,
    minY: y - reachY,
    maxX: x + reachX,
    maxY: y + reachY,
    middle,
    along,
    halfLength,
    halfWidth,
  };
}

export const barBetween = (from: Point, to: Point, halfWidth: number = 0): Bar =>
  barAt([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], towards(from, to), distance(from, to) / 2, halfWidth);

/** Half the length of its shadow on a unit direction. */
export const reachOf = ({ along, halfLength, halfWidth }: Bar, direction: Point): number =>
  Math.abs(dot(along, direction)) * halfLength + Math.abs(cross(along, direction)) * halfWidth;

/** By the separating axis theorem. Bars that only touch do not meet. */
export function barsMeet(a: Bar, b: Bar): boolean {
  const between = minus(b.middle, a.middle);
  const overlapsOn = (axis: Point): boolean =>
    Math.abs(dot(between, axis)) < reachOf(a, axis) + reachOf(b, axis) - 1e-6;
  return overlapsOn(leftTurn(a.along)) && overlapsOn(leftTurn(b.along)) && overlapsOn(a.along) && overlapsOn(b.along);
}

export function boxAround(boxes: readonly Box[]): Box {
  const all = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const { minX, minY, maxX, maxY } of boxes) {
    all.minX = Math.min(all.minX, minX);
    all.minY = Math.min(all.minY, minY);
    all.maxX = Math.max(all.maxX, maxX);
    all.maxY = Math.max(all.maxY, maxY);
  }
  return all;
}

export const grown = ({ minX, minY, maxX, maxY }: Box, by: number): Box => ({
  minX: minX - by,
  minY: minY - by,
  maxX: maxX + by,
  maxY: maxY + by,
});

export const shifted = ({ minX, minY, maxX, maxY }: Box, [x, y]: Point): Box => ({
  minX: minX + x,
  minY: minY + y,
  maxX: maxX + x,
  maxY: maxY + y,
});

export const boxesMeet = (a: Box, b: Box): boolean =>
  a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY;

export const widthOf = ({ minX, maxX }: Box): number => maxX - minX;
export const heightOf = ({ minY, maxY }: Box): number => maxY - minY;
export const middleOf = ({ minX, minY, maxX, maxY }: Box): Point => [(minX + maxX) / 2, (minY + maxY) / 2];
/** How far it reaches from the origin in a direction. */
export const extentOf = ({ minX, minY, maxX, maxY }: Box, [x, y]: Point): number =>
  Math.max(minX * x, maxX * x) + Math.max(minY * y, maxY * y);

/** From a point to the nearest of a polyline. */
export function distanceToLine(point: Point, corners: readonly Point[]): number {
  let least = Infinity;
  for (let at = 1; at < corners.length; at++) {
    const [from, to] = [corners[at - 1], corners[at]];
    const along = towards(from, to);
    const reach = Math.max(0, Math.min(distance(from, to), dot(minus(point, from), along)));
    least = Math.min(least, distance(point, moved(from, along, reach)));
  }
  return least;
}
