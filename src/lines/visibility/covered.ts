import { Grid } from '../grid.js';
import { type ProjectedTriangles, Role } from '../project/projected-triangles.js';
import type { View } from '../view.js';

/** In tolerances: how much wider an occluder counts, for the rounding of sides that are in line. */
const SEAM = 0.1;
/** A triangle is tried against no more occluders than this, and kept if it takes more subtractions to settle. */
const MOST_OCCLUDERS = 256;
const MOST_SUBTRACTIONS = 100;
/** Along the picture's longer side. */
const CELLS = 24;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Four limits, each a, b, c, d of ax + by + cz + d, which is positive on the covered side: the plane and three sides. */
type Occluder = Float64Array;
/** x, y, z of each corner of a convex polygon, in screen space. */
type Polygon = number[];

/**
 * Finds triangles that others cover wholly, by lying in front of them or flush, and takes their role away. Each is
 * tried against those kept so far, in an order that has nothing to do with place: of a pile of n, about log² n are kept.
 * Gives 1 for each such triangle.
 */
export function dropCovered(surfaces: ProjectedTriangles, view: View): Uint8Array {
  const { screen, triangles, roles, count } = surfaces;
  const isCovered = surfaces.isHidden.slice(0, count);
  const grid = Grid.over(view, Math.max(view.width, view.height) / CELLS);
  const keptIn = Array.from({ length: grid.size }, (): Occluder[] => []);
  const order = Uint32Array.from(isCovered.keys()).sort((a, b) => ((a * GOLDEN) % 1) - ((b * GOLDEN) % 1));
  for (const triangle of order) {
    if (isCovered[triangle]) continue;
    const [a, b, c] = [0, 1, 2].map((k) => 3 * triangles[3 * triangle + k]);
    const corners = [a, b, c].flatMap((at) => [screen[at], screen[at + 1], screen[at + 2]]);
    const cellCount = grid.cover(screen, a, b, c);
    const lists = Array.from(grid.found.subarray(0, cellCount), (cell) => keptIn[cell]);
    if (covers(firstOfEach(lists), corners)) {
      isCovered[triangle] = 1;
      roles[triangle] = Role.none;
    } else if (roles[triangle] === Role.hides && !surfaces.masked.has(triangle)) {
      const occluder = occluderOf(corners, view);
      for (const list of lists) if (list.length < MOST_OCCLUDERS) list.push(occluder);
    }
  }
  return isCovered;
}

/** Takes from the lists in turn. */
function firstOfEach(lists: Occluder[][]): Occluder[] {
  const taken = new Set<Occluder>();
  for (let place = 0, isLeft = true; isLeft && taken.size < MOST_OCCLUDERS; place++) {
    isLeft = false;
    for (const list of lists) {
      if (place >= list.length) continue;
      taken.add(list[place]);
      isLeft = true;
    }
  }
  return [...taken];
}

function occluderOf(corners: Polygon, view: View): Occluder {
  const [u, v] = [3, 6].map((at) => [0, 1, 2].map((axis) => corners[at + axis] - corners[axis]));
  const area = u[0] * v[1] - u[1] * v[0];
  const sides = [0, 3, 6].flatMap((from) => {
    const to = (from + 3) % 9;
    const x = Math.sign(area) * (corners[from + 1] - corners[to + 1]);
    const y = Math.sign(area) * (corners[to] - corners[from]);
    return [x, y, 0, SEAM * view.tolerancePx * Math.hypot(x, y) - x * corners[from] - y * corners[from + 1]];
  });
  const [x, y] = [(u[1] * v[2] - u[2] * v[1]) / area, (u[2] * v[0] - u[0] * v[2]) / area];
  const slack = (0.25 * view.tolerancePx) / view.zScaleAt(corners[2]);
  return Float64Array.of(x, y, 1, slack - x * corners[0] - y * corners[1] - corners[2], ...sides);
}

/** Subtracts the occluders in turn, which leaves convex pieces. */
function covers(occluders: Occluder[], triangle: Polygon): boolean {
  // Most triangles that show at all do so at a corner.
  for (let at = 0; at < 9; at += 3) {
    const corner = triangle.slice(at, at + 3);
    if (!occluders.some((occluder) => mayMeet(occluder, corner))) return false;
  }
  const pieces = [{ polygon: triangle, next: 0 }];
  let subtractions = 0;
  for (let piece = pieces.pop(); piece; piece = pieces.pop()) {
    let outside: Polygon[] | undefined;
    while (!outside && piece.next < occluders.length) outside = subtract(occluders[piece.next++], piece.polygon);
    if (!outside || ++subtractions > MOST_SUBTRACTIONS) return false;
    for (const polygon of outside) pieces.push({ polygon, next: piece.next });
  }
  return true;
}

const valueAt = (occluder: Occluder, limit: number, polygon: Polygon, at: number): number =>
  occluder[limit] * polygon[at] +
  occluder[limit + 1] * polygon[at + 1] +
  occluder[limit + 2] * polygon[at + 2] +
  occluder[limit + 3];

/** False when one limit has all corners outside. */
function mayMeet(occluder: Occluder, polygon: Polygon): boolean {
  for (let limit = 0; limit < 16; limit += 4) {
    let at = 0;
    while (at < polygon.length && !(valueAt(occluder, limit, polygon, at) > 0)) at += 3;
    if (at === polygon.length) return false;
  }
  return true;
}

/** The pieces that are left, or nothing when the occluder covers none of the polygon. */
function subtract(occluder: Occluder, polygon: Polygon): Polygon[] | undefined {
  if (!mayMeet(occluder, polygon)) return undefined;
  const pieces: Polygon[] = [];
  let rest = polygon;
  for (let limit = 0; limit < 16; limit += 4) {
    const inside: Polygon = [];
    const outside: Polygon = [];
    for (let from = 0; from < rest.length; from += 3) {
      const to = (from + 3) % rest.length;
      const before = valueAt(occluder, limit, rest, from);
      const after = valueAt(occluder, limit, rest, to);
      (before > 0 ? inside : outside).push(rest[from], rest[from + 1], rest[from + 2]);
      for (let axis = 0; axis < 3 && before > 0 !== after > 0; axis++) {
        const crossing = rest[from + axis] + (before / (before - after)) * (rest[to + axis] - rest[from + axis]);
        inside.push(crossing);
        outside.push(crossing);
      }
    }
    if (inside.length === 0) return undefined;
    if (outside.length > 0) pieces.push(outside);
    rest = inside;
  }
  return pieces;
}
