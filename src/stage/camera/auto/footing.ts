import { ShapeUtils, Vector2 } from 'three';
import { type DepthMap, SIDE } from './depth-map.js';

/** What lies within this share of the height above the lowest point touches the ground. */
const TOUCHING = 0.02;

/** How a shape would stand on the side from which it is seen. */
export interface Footing {
  /** The support polygon's share of the convex hull of the shape's shadow. */
  support: number;
  /** The share of the shadow that touches the ground. */
  contact: number;
  /** How far it can be tilted before it falls, in radians. Negative if it falls as it is. */
  tipping: number;
  /** Of the centre of mass, as a share of the whole height. */
  massHeight: number;
}

export function footingOf({ near, far, parts, size }: DepthMap): Footing {
  const shadow: Vector2[] = [];
  const touching: Vector2[] = [];
  const centre = new Vector2();
  let [mass, height] = [0, 0];
  const lowest = near.reduce((least, depth) => Math.min(least, depth));
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    if (parts[cell] < 0) continue;
    const point = new Vector2(((cell % SIDE) * size.x) / SIDE, (Math.floor(cell / SIDE) * size.y) / SIDE);
    shadow.push(point);
    if (near[cell] <= lowest + TOUCHING * size.z) touching.push(point);
    // Solid from the first surface to the last, since a mesh need not be closed. A single sheet weighs a little.
    const weight = far[cell] - near[cell] + size.length() / SIDE;
    mass += weight;
    centre.addScaledVector(point, weight);
    height += (weight * (far[cell] + near[cell])) / 2;
  }
  const polygon = convexHull(touching);
  if (polygon.length < 3) return { support: 0, contact: 0, tipping: -Math.PI / 2, massHeight: 0.5 };
  centre.divideScalar(mass);
  const margins = polygon.map((from, i) => {
    const along = polygon[(i + 1) % polygon.length].clone().sub(from).normalize();
    return along.cross(centre.clone().sub(from));
  });
  return {
    support: ShapeUtils.area(polygon) / ShapeUtils.area(convexHull(shadow)),
    contact: touching.length / shadow.length,
    tipping: Math.atan2(Math.min(...margins), height / mass),
    massHeight: size.z > 0 ? height / mass / size.z : 0.5,
  };
}

/** Andrew's monotone chain, anticlockwise, of points that come row by row. */
function convexHull(points: readonly Vector2[]): Vector2[] {
  const half = (sorted: readonly Vector2[]): Vector2[] => {
    const chain: Vector2[] = [];
    for (const point of sorted) {
      for (; chain.length > 1; chain.pop()) {
        const [a, b] = [chain[chain.length - 2], chain[chain.length - 1]];
        if ((b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x)) break;
      }
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return [...half(points), ...half(points.toReversed())];
}
