import { ShapeUtils, Vector2 } from 'three';

/**
 * Splits a face into triangles that fill it inside its rim only and keep its winding. `rim` lists indices into
 * `positions`; the result lists places in `rim`, and always holds `rim.length - 2` triangles.
 */
export function triangulatePolygon(positions: ArrayLike<number>, rim: ArrayLike<number>): number[] {
  const points = flatten(positions, rim);
  const places: number[] = [];
  if (isConvex(points)) {
    for (let place = 2; place < rim.length; place++) places.push(0, place - 1, place);
    return places;
  }
  for (const [a, b, c] of ShapeUtils.triangulateShape([...points], [])) {
    if (turn(points[a], points[b], points[c]) < 0) places.push(a, c, b);
    else places.push(a, b, c);
  }
  // Ear clipping skips repeated and collinear corners; triangles of no area stand for them in the count.
  while (places.length < 3 * (rim.length - 2)) places.push(0, 0, 0);
  return places;
}

/** The face seen along the axis nearest to its normal (Newell's), from the side where it runs anticlockwise. */
function flatten(positions: ArrayLike<number>, rim: ArrayLike<number>): Vector2[] {
  const at = (place: number, axis: number): number =>
    positions[3 * rim[place % rim.length] + (axis % 3)] - positions[3 * rim[0] + (axis % 3)];
  let facing = 0;
  let facingArea = 0;
  for (let axis = 0; axis < 3; axis++) {
    let area = 0;
    for (let place = 1; place < rim.length - 1; place++) {
      area += at(place, axis + 1) * at(place + 1, axis + 2) - at(place, axis + 2) * at(place + 1, axis + 1);
    }
    if (Math.abs(area) > Math.abs(facingArea)) [facing, facingArea] = [axis, area];
  }
  const points: Vector2[] = [];
  for (let place = 0; place < rim.length; place++) {
    points.push(new Vector2(at(place, facing + 1), at(place, facing + 2) * Math.sign(facingArea)));
  }
  return points;
}

function turn(a: Vector2, b: Vector2, c: Vector2): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

function isConvex(points: Vector2[]): boolean {
  return points.every(
    (point, place) => turn(point, points[(place + 1) % points.length], points[(place + 2) % points.length]) > 0,
  );
}
