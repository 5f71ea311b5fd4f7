import { ShapeUtils, Vector2 } from 'three';

/**
 * Splits a face into triangles that fill it inside its rim only and keep its winding. `rim` and `holes` list indices
 * into `positions`; the result lists places among them, and holds at least `rim.length - 2` triangles.
 */
export function triangulatePolygon(positions: ArrayLike<number>, rim: number[], holes: number[][] = []): number[] {
  const flatten = flattener(positions, rim);
  const outer = rim.map(flatten);
  const places: number[] = [];
  if (holes.length === 0 && isConvex(outer)) {
    for (let place = 2; place < rim.length; place++) places.push(0, place - 1, place);
    return places;
  }
  const inner = holes.map((hole) => hole.map(flatten));
  const placeOf = new Map([outer, ...inner].flat().map((point, place) => [point, place]));
  // This drops the last point of a ring that repeats its first, so points are listed only afterwards.
  const triangles = ShapeUtils.triangulateShape(outer, inner);
  const points = [outer, ...inner].flat();
  for (const triangle of triangles) {
    const [a, b, c] = triangle.map((corner) => points[corner]);
    for (const point of turn(a, b, c) < 0 ? [a, c, b] : [a, b, c]) places.push(placeOf.get(point) as number);
  }
  // Ear clipping skips repeated and collinear corners; triangles of no area stand for them in the count.
  while (places.length < 3 * (rim.length - 2)) places.push(0, 0, 0);
  return places;
}

/** Views vertices along the axis nearest to the face's normal (Newell's), from the side where it runs anticlockwise. */
function flattener(positions: ArrayLike<number>, rim: number[]): (vertex: number) => Vector2 {
  const at = (vertex: number, axis: number): number =>
    positions[3 * vertex + (axis % 3)] - positions[3 * rim[0] + (axis % 3)];
  let facing = 0;
  let facingArea = 0;
  for (let axis = 0; axis < 3; axis++) {
    let area = 0;
    for (let place = 2; place < rim.length; place++) {
      area +=
        at(rim[place - 1], axis + 1) * at(rim[place], axis + 2) -
        at(rim[place - 1], axis + 2) * at(rim[place], axis + 1);
    }
    if (Math.abs(area) > Math.abs(facingArea)) [facing, facingArea] = [axis, area];
  }
  return (vertex) => new Vector2(at(vertex, facing + 1) || 0, at(vertex, facing + 2) * Math.sign(facingArea) || 0);
}

function turn(a: Vector2, b: Vector2, c: Vector2): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

function isConvex(points: Vector2[]): boolean {
  return points.every(
    (point, place) => turn(point, points[(place + 1) % points.length], points[(place + 2) % points.length]) > 0,
  );
}

/** The places in a triangle strip of this length that its triangles use, all wound alike. */
export function stripCorners(length: number): Uint32Array {
  return new Uint32Array(3 * Math.max(0, length - 2)).map((_, corner) => {
    const [triangle, place] = [Math.floor(corner / 3), corner % 3];
    return triangle + (triangle % 2 === 1 && place > 0 ? 3 - place : place);
  });
}

/** Likewise for a fan. */
export function fanCorners(length: number): Uint32Array {
  const corners = new Uint32Array(3 * Math.max(0, length - 2));
  return corners.map((_, corner) => (corner % 3 === 0 ? 0 : Math.floor(corner / 3) + (corner % 3)));
}
