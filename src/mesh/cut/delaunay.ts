import type { RimPoint } from './rim.js';

/** For each triangle. The worst slivers go first, and a vast fan need not be made perfect. */
const MOST_FLIPS = 20;
/** Points that lie on one circle but for rounding are left as they are, or their diagonal would flip for ever. */
const CLEARLY = 1e-9;

/**
 * Flips the inner edges of anticlockwise triangles, in place, until they are Delaunay (Lawson 1977). Ear clipping
 * leaves slivers along a straight rim, whose facing rounding then decides.
 */
export function flipToDelaunay(triangles: RimPoint[][]): void {
  const keyOf = (from: RimPoint, to: RimPoint): number => from.id * 2 ** 26 + to.id;
  const owners = new Map<number, RimPoint[]>();
  const pending: [RimPoint, RimPoint][] = [];
  const enter = (corners: RimPoint[]): void => {
    for (const [k, from] of corners.entries()) {
      owners.set(keyOf(from, corners[(k + 1) % 3]), corners);
      pending.push([from, corners[(k + 1) % 3]]);
    }
  };
  triangles.forEach(enter);
  for (let flips = MOST_FLIPS * triangles.length; flips > 0 && pending.length > 0; ) {
    const [a, b] = pending.pop() as [RimPoint, RimPoint];
    const [left, right] = [owners.get(keyOf(a, b)), owners.get(keyOf(b, a))];
    const [c, d] = [left, right].map((corners) => corners?.find((corner) => corner !== a && corner !== b));
    if (!left || !right || !c || !d || owners.has(keyOf(c, d)) || owners.has(keyOf(d, c))) continue;
    if (angleAt(c, a, b) + angleAt(d, b, a) < Math.PI + CLEARLY) continue;
    owners.delete(keyOf(a, b));
    owners.delete(keyOf(b, a));
    left.splice(0, 3, a, d, c);
    right.splice(0, 3, b, c, d);
    [left, right].forEach(enter);
    flips--;
  }
}

function angleAt(apex: RimPoint, from: RimPoint, to: RimPoint): number {
  const [first, second] = [from.clone().sub(apex), to.clone().sub(apex)];
  return Math.atan2(Math.abs(first.cross(second)), first.dot(second));
}
