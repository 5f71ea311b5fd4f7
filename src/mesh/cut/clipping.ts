import { type Material, type Plane, Vector3 } from 'three';

/** As in three: a point goes when it is behind any plane of `any`, or behind every plane of `all`. */
export interface Clipping {
  any: readonly Plane[];
  all: readonly Plane[];
}

/** A corner of a convex polygon, and whether a plane made the side that starts at it. */
interface Corner {
  point: Vector3;
  startsRim: boolean;
}

/** `planes` apply to every material. */
export function clippingOf(material: Material | undefined, planes: readonly Plane[]): Clipping {
  const own = material?.clippingPlanes ?? [];
  if (own.length === 0) return { any: planes, all: [] };
  return material?.clipIntersection ? { any: planes, all: own } : { any: [...planes, ...own], all: [] };
}

export function heightOver({ normal, constant }: Plane, points: Float64Array, at: number): number {
  return normal.x * points[at] + normal.y * points[at + 1] + normal.z * points[at + 2] + constant;
}

/** The convex pieces that are left of a triangle, and the sides that the planes made, as pairs of points. */
export function clipTriangle(triangle: Vector3[], clipping: Clipping): { pieces: Vector3[][]; rims: Vector3[][] } {
  let polygon = triangle.map((point) => ({ point, startsRim: false }));
  for (const plane of clipping.any) polygon = keepSide(polygon, plane, 1);
  const rims = rimsOf(polygon);
  if (clipping.all.length === 0) return { pieces: [pointsOf(polygon)], rims };
  const pieces: Vector3[][] = [];
  let removed = polygon.map(({ point }) => ({ point, startsRim: false }));
  for (const plane of clipping.all) {
    pieces.push(pointsOf(keepSide(removed, plane, 1)));
    removed = keepSide(removed, plane, -1);
  }
  const keptRims = rims.flatMap(([from, to]) => clipSegment(from, to, { any: [], all: clipping.all }));
  return { pieces, rims: [...keptRims, ...rimsOf(removed)] };
}

/** What is left of a segment: up to two pairs of points. */
export function clipSegment(from: Vector3, to: Vector3, clipping: Clipping): Vector3[][] {
  const [start, end] = spanOnSide(from, to, clipping.any, 1);
  const [gapStart, gapEnd] = clipping.all.length > 0 ? spanOnSide(from, to, clipping.all, -1) : [1, 0];
  const spans =
    gapEnd > gapStart
      ? [
          [start, Math.min(end, gapStart)],
          [Math.max(start, gapEnd), end],
        ]
      : [[start, end]];
  return spans.filter(([a, b]) => b > a).map((span) => span.map((t) => new Vector3().lerpVectors(from, to, t)));
}

function spanOnSide(from: Vector3, to: Vector3, planes: readonly Plane[], side: number): [number, number] {
  let start = 0;
  let end = 1;
  for (const plane of planes) {
    const a = plane.distanceToPoint(from);
    const b = plane.distanceToPoint(to);
    if (isOnSide(a, side) && isOnSide(b, side)) continue;
    if (isOnSide(a, side)) end = Math.min(end, a / (a - b));
    else if (isOnSide(b, side)) start = Math.max(start, a / (a - b));
    else return [1, 0];
  }
  return [start, end];
}

function keepSide(polygon: Corner[], plane: Plane, side: number): Corner[] {
  const kept: Corner[] = [];
  for (const [k, corner] of polygon.entries()) {
    const next = polygon[(k + 1) % polygon.length];
    const a = plane.distanceToPoint(corner.point);
    const b = plane.distanceToPoint(next.point);
    const isKept = isOnSide(a, side);
    if (isKept) kept.push(corner);
    if (isKept === isOnSide(b, side)) continue;
    const point = new Vector3().lerpVectors(corner.point, next.point, a / (a - b));
    kept.push({ point, startsRim: isKept || corner.startsRim });
  }
  return kept;
}

/** A point on a plane is in front of it. */
function isOnSide(height: number, side: number): boolean {
  return height >= 0 === side > 0;
}

function pointsOf(polygon: Corner[]): Vector3[] {
  return polygon.map(({ point }) => point);
}

function rimsOf(polygon: Corner[]): Vector3[][] {
  return polygon.flatMap(({ point, startsRim }, k) =>
    startsRim ? [[point, polygon[(k + 1) % polygon.length].point]] : [],
  );
}
