import RBush, { type BBox } from 'rbush';
import { type ProjectedTriangles, Role } from '../project/projected-triangles.js';
import type { View } from '../view.js';

/** In tolerances: how much wider an occluder counts, for the rounding of sides that are in line. */
const SEAM = 0.1;
/** A triangle that takes more clippings than this to settle is kept. */
const MOST_CLIPS = 400;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Each limit is a, b, c, d of ax + by + cz + d, which is positive on the covered side: three sides and the plane. */
type Occluder = BBox & { limits: number[][] };

/**
 * Finds triangles that others cover wholly, by lying in front of them or flush, and takes their role away. Each is
 * tried against those kept so far, in an order that has nothing to do with place: of a pile of n, about log² n are kept.
 * Gives 1 for each such triangle.
 */
export function dropCovered(surfaces: ProjectedTriangles, view: View): Uint8Array {
  const { screen, triangles, roles, count } = surfaces;
  const isCovered = new Uint8Array(count);
  const kept = new RBush<Occluder>();
  const order = Uint32Array.from(isCovered.keys()).sort((a, b) => ((a * GOLDEN) % 1) - ((b * GOLDEN) % 1));
  for (const triangle of order) {
    const corners = [0, 1, 2]
      .map((k) => 3 * triangles[3 * triangle + k])
      .map((at) => [screen[at], screen[at + 1], screen[at + 2]]);
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    const box = { minX: Math.min(...xs), minY: Math.min(...ys), maxX: Math.max(...xs), maxY: Math.max(...ys) };
    if (covers(kept.search(box), corners)) {
      isCovered[triangle] = 1;
      roles[triangle] = Role.none;
    } else if (roles[triangle] === Role.hides && !surfaces.masked.has(triangle)) {
      kept.insert({ ...box, limits: limitsOf(corners, view) });
    }
  }
  return isCovered;
}

function limitsOf(corners: number[][], view: View): number[][] {
  const [a, b, c] = corners;
  const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
  const area = u[0] * v[1] - u[1] * v[0];
  const sides = corners.map((from, k) => {
    const to = corners[(k + 1) % 3];
    const [x, y] = [Math.sign(area) * (from[1] - to[1]), Math.sign(area) * (to[0] - from[0])];
    return [x, y, 0, SEAM * view.tolerancePx * Math.hypot(x, y) - x * from[0] - y * from[1]];
  });
  const [x, y] = [(u[1] * v[2] - u[2] * v[1]) / area, (u[2] * v[0] - u[0] * v[2]) / area];
  const slack = (0.25 * view.tolerancePx) / view.zScaleAt(a[2]);
  return [[x, y, 1, slack - x * a[0] - y * a[1] - a[2]], ...sides];
}

/** Subtracts the occluders in turn, which leaves convex pieces. */
function covers(occluders: Occluder[], triangle: number[][]): boolean {
  const pieces = [{ polygon: triangle, first: 0 }];
  let clips = 0;
  for (let piece = pieces.pop(); piece; piece = pieces.pop()) {
    const { polygon } = piece;
    let next = piece.first;
    while (next < occluders.length && !meets(occluders[next], polygon)) next++;
    if (next === occluders.length || ++clips > MOST_CLIPS) return false;
    let inside = polygon;
    for (const limit of occluders[next].limits) {
      const outside = clip(inside, limit, -1);
      if (outside.length > 0) pieces.push({ polygon: outside, first: next + 1 });
      inside = clip(inside, limit, 1);
    }
  }
  return true;
}

const valueAt = (limit: number[], point: number[]): number =>
  limit[0] * point[0] + limit[1] * point[1] + limit[2] * point[2] + limit[3];

function meets({ limits }: Occluder, polygon: number[][]): boolean {
  if (limits.some((limit) => polygon.every((point) => !(valueAt(limit, point) > 0)))) return false;
  return limits.reduce((inside, limit) => clip(inside, limit, 1), polygon).length > 0;
}

/** The part of a convex polygon where a limit has this sign. */
function clip(polygon: number[][], limit: number[], sign: number): number[][] {
  const clipped: number[][] = [];
  for (let k = 0; k < polygon.length; k++) {
    const [from, to] = [polygon[k], polygon[(k + 1) % polygon.length]];
    const [before, after] = [sign * valueAt(limit, from), sign * valueAt(limit, to)];
    if (before > 0) clipped.push(from);
    if (before > 0 !== after > 0)
      clipped.push(from.map((value, axis) => value + (before / (before - after)) * (to[axis] - value)));
  }
  return clipped;
}
