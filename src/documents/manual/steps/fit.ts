import { OUTLINE_NORMALS } from '../../../page/outline.js';
import type { Disc, Point, Rectangle } from '../../../page/types.js';
import { middleOf, type Outline } from '../shot.js';

/** The places that are tried, along each side. */
const GRID = 24;
/** Places that allow this share of the greatest scale are as good as the best. */
const AS_GOOD = 0.95;

/** A convex shape to keep clear of: where it begins along each of `OUTLINE_NORMALS`. */
export type Obstacle = number[];

export const boxObstacle = ({ x, y, width, height }: Rectangle, gap: number): Obstacle =>
  OUTLINE_NORMALS.map(([dx, dy]) => dx * (dx > 0 ? x : x + width) + dy * (dy > 0 ? y : y + height) - gap);

export const discObstacle = ({ x, y, radius }: Disc, gap: number): Obstacle =>
  OUTLINE_NORMALS.map(([dx, dy]) => dx * x + dy * y - radius - gap);

/** How far a point lies outside an obstacle. */
export const distanceTo = (obstacle: Obstacle, [x, y]: Point): number =>
  obstacle.reduce(
    (most, start, side) => Math.max(most, start - x * OUTLINE_NORMALS[side][0] - y * OUTLINE_NORMALS[side][1]),
    -Infinity,
  );

export interface Fit {
  /** Millimetres of the page to a unit of the model. */
  scale: number;
  /** Of the outline's middle. */
  at: Point;
}

/**
 * The greatest scale at which an outline lies in an area, clear of the obstacles. Two convex shapes are apart if they
 * are so along some direction, which for each place gives the scale in closed form.
 */
export function fitAmong(
  { width, height, support }: Outline,
  area: Rectangle,
  obstacles: readonly Obstacle[],
  mostScale: number,
): Fit {
  const least = 1e-9 * (Math.max(width, height) || 1);
  const fits: Fit[] = [];
  for (let row = 1; row < GRID; row++) {
    for (let column = 1; column < GRID; column++) {
      const [x, y] = [area.x + (column / GRID) * area.width, area.y + (row / GRID) * area.height];
      let scale = Math.min(
        (2 * Math.min(column, GRID - column) * area.width) / GRID / Math.max(width, least),
        (2 * Math.min(row, GRID - row) * area.height) / GRID / Math.max(height, least),
      );
      for (const obstacle of obstacles) {
        let most = 0;
        for (let side = 0; side < OUTLINE_NORMALS.length && most < scale; side++) {
          const [dx, dy] = OUTLINE_NORMALS[side];
          most = Math.max(most, (obstacle[side] - x * dx - y * dy) / Math.max(support[side], least));
        }
        scale = Math.min(scale, most);
      }
      fits.push({ scale, at: [x, y] });
    }
  }
  const best = Math.max(...fits.map(({ scale }) => scale));
  const good = fits.filter(({ scale }) => scale >= AS_GOOD * best);
  // Amid the good places, leaning to the middle of the area.
  const [x, y] = [0, 1].map(
    (k) => (middleOf(area)[k] + (2 * good.reduce((sum, { at }) => sum + at[k], 0)) / good.length) / 3,
  );
  const offMiddle = ({ at }: Fit): number => Math.hypot(at[0] - x, at[1] - y);
  const { scale, at } = good.reduce((nearest, fit) => (offMiddle(fit) < offMiddle(nearest) ? fit : nearest));
  return { scale: Math.min(scale, mostScale), at };
}
