import { MathUtils } from 'three';

/** How far a contour may be moved to spare points: a share of the grid's longer side, within a range in cells. The most evens out stairs. */
const STRAY = 1 / 300;
const STRAY_CELLS = [0.2, 0.8] as const;
/** Cells round the image: one ring that wraps as the texture does, and an empty one that closes the contours. */
export const MARGIN = 2;
/** A stray in the margin counts for this many times more, so that the contours of two tiles meet. */
const MARGIN_WEIGHT = 1e4;

/**
 * Where a grid of values crosses a level, by marching squares, as x, y of both ends of each segment. The grid's outermost
 * values must be below the level, so that every contour is closed.
 */
export function contoursOf(values: Float32Array, columns: number, level: number): number[] {
  const segments: number[] = [];
  for (const ring of ringsOf(values, columns, level)) {
    addSimplified(ring, columns - 1 - MARGIN, values.length / columns - 1 - MARGIN, segments);
  }
  return segments;
}

/** The same contours as they are found: x, y pairs that end on the first. */
export function ringsOf(values: Float32Array, columns: number, level: number): number[][] {
  // Crossing `2p` is on the way from point `p` to the right, and `2p + 1` on the way down.
  const onwards = new Map<number, number>();
  for (let point = 0; point + columns + 1 < values.length; point++) {
    const isIn = values[point] >= level;
    const below = point + columns;
    if (values[point + 1] >= level === isIn && values[below] >= level === isIn && values[below + 1] >= level === isIn)
      continue;
    const corners = [point, point + 1, below + 1, below].map((corner) => values[corner] >= level);
    const sides = [2 * point, 2 * point + 3, 2 * below, 2 * point + 1];
    for (let side = 0; side < 4; side++) {
      if (corners[side] || !corners[(side + 1) % 4]) continue;
      let exit = (side + 1) % 4;
      while (corners[(exit + 1) % 4]) exit = (exit + 1) % 4;
      onwards.set(sides[side], sides[exit]);
    }
  }
  const rings: number[][] = [];
  for (const start of onwards.keys()) {
    const ring: number[] = [];
    for (let crossing: number | undefined = start; crossing !== undefined; ) {
      const [point, isDown] = [crossing >> 1, crossing & 1];
      const share = (level - values[point]) / (values[point + (isDown ? columns : 1)] - values[point]);
      ring.push((point % columns) + (isDown ? 0 : share), Math.floor(point / columns) + (isDown ? share : 0));
      const next = onwards.get(crossing);
      onwards.delete(crossing);
      crossing = next;
    }
    rings.push(ring);
  }
  return rings;
}

/** Douglas and Peucker's method, on a ring whose last point is its first. */
function addSimplified(ring: number[], right: number, bottom: number, segments: number[]): void {
  const stray = MathUtils.clamp(STRAY * Math.max(right, bottom), ...STRAY_CELLS);
  const ranges = [[0, ring.length - 2]];
  for (let range = ranges.pop(); range; range = ranges.pop()) {
    const [from, to] = range;
    const [dx, dy] = [ring[to] - ring[from], ring[to + 1] - ring[from + 1]];
    let furthest = -1;
    let most = stray ** 2;
    for (let at = from + 2; at < to; at += 2) {
      const x = ring[at] - ring[from];
      const y = ring[at + 1] - ring[from + 1];
      const share = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy) || 0));
      const isInMargin = ring[at] <= MARGIN || ring[at] >= right || ring[at + 1] <= MARGIN || ring[at + 1] >= bottom;
      const squared = ((x - share * dx) ** 2 + (y - share * dy) ** 2) * (isInMargin ? MARGIN_WEIGHT ** 2 : 1);
      if (squared <= most) continue;
      most = squared;
      furthest = at;
    }
    if (furthest >= 0) ranges.push([furthest, to], [from, furthest]);
    else if (dx || dy) segments.push(ring[from], ring[from + 1], ring[to], ring[to + 1]);
  }
}
