import { angleOf, type Bar, type Box, dot, heading, reachOf } from './plane.js';
import type { Point } from './types.js';

/** Evenly spaced, clockwise from the right. With 24, a circle's outline is 1% too large at its corners. */
export const OUTLINE_NORMALS = Array.from({ length: 24 }, (_, at) => heading((at * Math.PI) / 12));

/** A convex polygon that holds a view, and that text stays out of. */
export class Outline {
  readonly box: Box;

  /** How far the view reaches along each of `OUTLINE_NORMALS`. */
  constructor(readonly supports: readonly number[]) {
    const [maxX, maxY, left, top] = [0, 1, 2, 3].map((quarter) => supports[(quarter * supports.length) / 4]);
    this.box = { minX: -left, minY: -top, maxX, maxY };
  }

  /** Of the x, y pairs in these lists. `turnRad` is the heading, among them, of the outline's own x axis. */
  static around(lists: readonly ArrayLike<number>[], turnRad: number = 0): Outline {
    return new Outline(
      OUTLINE_NORMALS.map((normal) => {
        const [x, y] = heading(angleOf(normal) + turnRad);
        let most = -Infinity;
        for (const points of lists) {
          for (let at = 0; at < points.length; at += 2) most = Math.max(most, points[at] * x + points[at + 1] * y);
        }
        return most;
      }),
    );
  }

  isClearOf(bar: Bar, gap: number): boolean {
    return OUTLINE_NORMALS.some(
      (normal, at) => dot(bar.middle, normal) - reachOf(bar, normal) >= this.supports[at] + gap,
    );
  }

  /** How far a ray from within runs before it leaves. */
  exit(from: Point, along: Point): number {
    let least = Infinity;
    for (const [at, normal] of OUTLINE_NORMALS.entries()) {
      const speed = dot(along, normal);
      if (speed > 1e-9) least = Math.min(least, (this.supports[at] - dot(from, normal)) / speed);
    }
    return Math.max(0, least);
  }
}
