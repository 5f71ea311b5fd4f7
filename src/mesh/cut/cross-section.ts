import { Vector2 } from 'three';
import type { Bodies } from '../topology/bodies.js';
import type { CutPlane } from './cut.js';
import { fillRimRoughly } from './cut-caps.js';
import type { RimEdge, RimPoint } from './rim.js';
import { uncross } from './uncross.js';

/** Where a plane passes through one solid. */
export interface CrossSection {
  /** Anticlockwise triangles: two coordinates a corner, along the two axes after the plane's. */
  triangles: number[];
  /** For each edge of its rim, the topology's triangle that it lies on, and its length. */
  rim: { triangle: number; length: number }[];
}

interface Rim {
  points: Map<number, RimPoint>;
  edges: RimEdge[];
  triangles: number[];
}

/**
 * The caps that `cutGeometry` would make, without cutting the surface: quick enough for every frame. `points` are the
 * topology's vertices as placed. A point within `straight` of the line between its neighbours is left out.
 */
export function crossSectionsOf(
  { topology: { triangles }, bodyOf, solid, inward }: Bodies,
  points: Float32Array,
  { axis, at }: CutPlane,
  mirrored: boolean,
  straight: number,
): CrossSection[] {
  const rims = new Map<number, Rim>();
  let pointCount = 0;
  const addPoint = (place: Vector2): RimPoint => Object.assign(place, { id: pointCount++ });
  const crossing = (rim: Rim, low: number, high: number): RimPoint => {
    const key = low * points.length + high;
    let point = rim.points.get(key);
    if (!point) {
      const share = (at - points[low + axis]) / (points[high + axis] - points[low + axis]);
      const along = (k: number): number => points[low + k] + share * (points[high + k] - points[low + k]);
      point = addPoint(new Vector2(along((axis + 1) % 3), along((axis + 2) % 3)));
      rim.points.set(key, point);
    }
    return point;
  };

  for (let triangle = 0; triangle < bodyOf.length; triangle++) {
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    const isAbove = points[a + axis] > at;
    const agreesWithB = isAbove === points[b + axis] > at;
    const agreesWithC = isAbove === points[c + axis] > at;
    if ((agreesWithB && agreesWithC) || !solid[bodyOf[triangle]]) continue;
    const rim: Rim = rims.get(bodyOf[triangle]) ?? { points: new Map(), edges: [], triangles: [] };
    rims.set(bodyOf[triangle], rim);
    const [lone, next, previous] = agreesWithB ? [c, a, b] : agreesWithC ? [b, c, a] : [a, b, c];
    // On a triangle that faces out, the rim runs from the edge that falls through the plane to the one that rises.
    const [falling, rising] =
      points[lone + axis] > at
        ? [crossing(rim, next, lone), crossing(rim, previous, lone)]
        : [crossing(rim, lone, previous), crossing(rim, lone, next)];
    rim.edges.push(Boolean(inward[triangle]) === mirrored ? [falling, rising] : [rising, falling]);
    rim.triangles.push(triangle);
  }

  return [...rims.values()].map(({ edges, triangles: crossed }) => {
    const corners: number[] = [];
    for (const triangle of fillRimRoughly(uncross(edges, addPoint), straight)) {
      for (const { x, y } of triangle) corners.push(x, y);
    }
    const rim = edges.map(([from, to], edge) => ({ triangle: crossed[edge], length: from.distanceTo(to) }));
    return { triangles: corners, rim };
  });
}

/** What is left of flat triangles where `sign × (coordinate − at)` is positive. `k` is 0 for x and 1 for y. */
export function trimTriangles(triangles: readonly number[], k: number, at: number, sign: number): number[] {
  const left: number[] = [];
  for (let first = 0; first < triangles.length; first += 6) {
    const polygon: number[] = [];
    for (let corner = 0; corner < 3; corner++) {
      const [from, to] = [first + 2 * corner, first + 2 * ((corner + 1) % 3)];
      const isInside = (triangles[from + k] - at) * sign > 0;
      if (isInside) polygon.push(triangles[from], triangles[from + 1]);
      if (isInside === (triangles[to + k] - at) * sign > 0) continue;
      // Measured from the inner end, the two triangles beside an edge get the very same point.
      const [inner, outer] = isInside ? [from, to] : [to, from];
      const share = (at - triangles[inner + k]) / (triangles[outer + k] - triangles[inner + k]);
      const other = triangles[inner + 1 - k] + share * (triangles[outer + 1 - k] - triangles[inner + 1 - k]);
      polygon.push(k === 0 ? at : other, k === 0 ? other : at);
    }
    for (let fan = 2; fan + 2 < polygon.length; fan += 2)
      left.push(polygon[0], polygon[1], ...polygon.slice(fan, fan + 4));
  }
  return left;
}
