import { MathUtils, ShapeUtils, Vector2 } from 'three';
import { cellsWhere, type DepthMap, piecesOf, placeOf, SIDE } from './depth-map.js';

/** What lies within this share of the height above the lowest point touches the ground. */
const TOUCHING = 0.01;
/** Legs are apart over at least this share of the height. */
const LEG_LENGTH = 0.2;
/** Legs end within this share of the height from the ground, even those of a creature that is posed. */
const LEG_CLEARANCE = 0.1;

/** A rim closes round this share of its polygon. */
const RIM = 0.7;

/** How a shape would stand on the side from which it is seen. */
export interface Footing extends Stance {
  /** 1 where what touches is a plane or a closed rim, and 0 where it is rounded. */
  flatness: number;
  /** How many separate patches touch. */
  feet: number;
  /** Whether it is one patch, which closes round much more than it covers. */
  isRim: boolean;
  /** How many separate pieces reach the ground, and how it would stand if they were of one length. */
  legs: Stance & { count: number };
}

export interface Stance {
  /** The support polygon's share of the convex hull of the shape's shadow. */
  support: number;
  /** How far it can be tilted before it falls. Negative if it falls as it is. */
  tippingDeg: number;
}

export function footingOf(map: DepthMap): Footing {
  const { near, far, size } = map;
  const shadow = cellsWhere((cell) => near[cell] < Infinity);
  const centre = new Vector2();
  let [mass, height, lowest] = [0, 0, Infinity];
  for (const cell of shadow) {
    // Solid from the first surface to the last, since a mesh need not be closed. A single sheet weighs a little.
    const weight = far[cell] - near[cell] + TOUCHING * size.length();
    mass += weight;
    centre.addScaledVector(placeOf(map, cell), weight);
    height += (weight * (far[cell] + near[cell])) / 2;
    lowest = Math.min(lowest, near[cell]);
  }
  centre.divideScalar(mass);
  const hullOf = (cells: number[]): Vector2[] => convexHull(cells.map((cell) => placeOf(map, cell)));
  const shadowArea = ShapeUtils.area(hullOf(shadow));
  const stanceOn = (cells: number[]): Stance => {
    const polygon = hullOf(cells);
    if (polygon.length < 3) return { support: 0, tippingDeg: -90 };
    const margins = polygon.map((from, i) =>
      polygon[(i + 1) % polygon.length].clone().sub(from).normalize().cross(centre.clone().sub(from)),
    );
    return {
      support: ShapeUtils.area(polygon) / shadowArea,
      tippingDeg: MathUtils.radToDeg(Math.atan2(Math.min(...margins), height / mass)),
    };
  };
  const isWithin = (share: number) => (cell: number) => near[cell] <= lowest + share * size.z;
  const touching = shadow.filter(isWithin(TOUCHING));
  const legs = piecesOf(shadow.filter(isWithin(LEG_LENGTH))).filter((piece) => piece.some(isWithin(LEG_CLEARANCE)));
  const stance = stanceOn(touching);
  const cellArea = (size.x * size.y) / SIDE ** 2;
  const fill = Math.min(1, (touching.length * cellArea) / (stance.support * shadowArea) || 1);
  const feet = piecesOf(touching).length;
  const rim = feet === 1 ? 1 - fill : 0;
  return {
    ...stance,
    flatness: Math.max(
      rim,
      levelness(
        Float32Array.from(touching, (cell) => near[cell]),
        TOUCHING * size.z,
      ),
    ),
    feet,
    isRim: feet === 1 && enclosedBy(touching) * cellArea > RIM * stance.support * shadowArea,
    legs: { ...stanceOn(legs.flat().sort((a, b) => a - b)), count: legs.length },
  };
}

/** How many other cells have one of these on all four sides. They come row by row. */
function enclosedBy(cells: readonly number[]): number {
  const [lefts, bottoms, rights, tops] = [SIDE, SIDE, -1, -1].map((start) => new Int32Array(SIDE).fill(start));
  const isOwn = new Uint8Array(SIDE * SIDE);
  for (const cell of cells) {
    const [column, row] = [cell % SIDE, Math.floor(cell / SIDE)];
    isOwn[cell] = 1;
    lefts[row] = Math.min(lefts[row], column);
    bottoms[column] = Math.min(bottoms[column], row);
    [rights[row], tops[column]] = [column, row];
  }
  return cellsWhere((cell) => {
    const [column, row] = [cell % SIDE, Math.floor(cell / SIDE)];
    return !isOwn[cell] && column > lefts[row] && column < rights[row] && row > bottoms[column] && row < tops[column];
  }).length;
}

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
