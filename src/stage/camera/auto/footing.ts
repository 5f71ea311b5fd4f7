import { MathUtils, ShapeUtils, Vector2, type Vector3 } from 'three';
import { cellsWhere, type DepthMap, piecesOf, placeOf, SIDE } from './depth-map.js';

/** Balance is known to within about this angle, since mass is only guessed. */
const BALANCE_DEG = 2;

/** What would touch the ground, if the shape sank a little into it. Areas are shares of the convex hull of its shadow. */
export interface Footing {
  area: number;
  /** The area of the convex hull of what touches. */
  support: number;
  /** From 0, where the centre of mass is outside that hull, to 1. */
  steadiness: number;
  /** 1 where what touches is a plane, and 0 where it is rounded. */
  levelness: number;
  /** How many separate patches touch. */
  patches: number;
  /** The same, but a patch counts for less if it is smaller than the rest: feet are alike, and chance contacts are not. */
  feet: number;
}

/**
 * How a shape would stand on the side from which it is seen, sunk by any share of its height.
 * The centre of mass is in view space, from the middle of the box and in shares of its sides.
 */
export function footingsOf(map: DepthMap, centreOfMass: Vector3): (sunk: number) => Footing {
  const { near, size } = map;
  const shadow = cellsWhere((cell) => near[cell] < Infinity);
  const lowest = shadow.reduce((least, cell) => Math.min(least, near[cell]), Infinity);
  const centre = new Vector2(centreOfMass.x * size.x, centreOfMass.y * size.y);
  const height = (0.5 - centreOfMass.z) * size.z;
  const hullOf = (cells: number[]): Vector2[] => convexHull(cells.filter(endsRow).map((cell) => placeOf(map, cell)));
  const shadowArea = ShapeUtils.area(hullOf(shadow));
  const shareOf = (area: number): number => (area > 0 ? Math.min(1, area / Math.abs(shadowArea)) : 0);
  return (sunk) => {
    const cells = shadow.filter((cell) => near[cell] <= lowest + sunk * size.z);
    const polygon = hullOf(cells);
    const margins = polygon.map((from, i) =>
      polygon[(i + 1) % polygon.length].clone().sub(from).normalize().cross(centre.clone().sub(from)),
    );
    const tippingDeg = polygon.length < 3 ? -90 : MathUtils.radToDeg(Math.atan2(Math.min(...margins), height));
    const patches = piecesOf(cells);
    return {
      area: shareOf((cells.length * size.x * size.y) / SIDE ** 2),
      support: shareOf(ShapeUtils.area(polygon)),
      steadiness: 1 / (1 + Math.exp(-tippingDeg / BALANCE_DEG)),
      levelness: levelness(
        Float32Array.from(cells, (cell) => near[cell]),
        sunk * size.z,
      ),
      patches: patches.length,
      feet: cells.length ** 2 / (patches.reduce((sum, patch) => sum + patch.length ** 2, 0) || 1),
    };
  };
}

const rowOf = (cell: number): number => Math.floor(cell / SIDE);

/** Only the first and the last cell of a row can be corners of a hull. */
const endsRow = (_: number, i: number, cells: number[]): boolean => rowOf(cells[i - 1]) !== rowOf(cells[i + 1]);

/** The heights of any rounded cap are spread evenly, so a quarter lie in a quarter of the range. A plane's all do. */
function levelness(heights: Float32Array, range: number): number {
  const median = heights.sort()[heights.length >> 1];
  const share = heights.filter((height) => Math.abs(height - median) <= range / 8).length / (heights.length || 1);
  return Math.max(0, (share - 0.25) / 0.75);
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
