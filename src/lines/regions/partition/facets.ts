import { withRoom } from '../../grow.js';
import type { View } from '../../view.js';

/** Numbers to a facet: x, y, z of three corners, then its plane and how far from that a point still lies on it. */
export const STRIDE = 13;
/** z = slope x · x + slope y · y + height. */
export const SLOPE_X = 9;
export const SLOPE_Y = 10;
export const HEIGHT = 11;
export const FLUSH = 12;

/** In tolerances: a facet thinner than this covers nothing. */
const THINNEST = 1e-3;

/** The triangles that compete to be seen, in screen space. Each has a positive area, and its longest side first. */
export class Facets {
  count = 0;
  numbers: Float64Array;
  /** The projected triangle that each one is, or is a piece of. */
  triangles: Int32Array;
  /** Of two that coincide, the one of higher rank shows. */
  ranks: Int32Array;
  inShadow: Uint8Array;

  constructor(
    private readonly view: View,
    room: number,
  ) {
    this.numbers = new Float64Array(STRIDE * room);
    this.triangles = new Int32Array(room);
    this.ranks = new Int32Array(room);
    this.inShadow = new Uint8Array(room);
  }

  /** Adds the one whose corners start at `a`, `b` and `c`, which rounding may have moved by `roundingPx`. */
  add(
    points: ArrayLike<number>,
    a: number,
    b: number,
    c: number,
    triangle: number,
    rank: number,
    roundingPx: number,
  ): void {
    const ux = points[b] - points[a];
    const uy = points[b + 1] - points[a + 1];
    const vx = points[c] - points[a];
    const vy = points[c + 1] - points[a + 1];
    const area = ux * vy - uy * vx;
    const first = Math.abs(ux) + Math.abs(uy);
    const second = Math.abs(vx - ux) + Math.abs(vy - uy);
    const third = Math.abs(vx) + Math.abs(vy);
    const longest = Math.max(first, second, third);
    if (!(Math.abs(area) > THINNEST * this.view.tolerancePx * longest)) return;
    const facet = this.count++;
    if (facet === this.ranks.length) {
      this.ranks = withRoom(this.ranks, this.count);
      this.inShadow = withRoom(this.inShadow, this.ranks.length);
      this.triangles = withRoom(this.triangles, this.ranks.length);
      this.numbers = withRoom(this.numbers, STRIDE * this.ranks.length);
    }
    const { numbers } = this;
    const at = STRIDE * facet;
    const from = longest === first ? a : longest === second ? b : c;
    const to = longest === first ? b : longest === second ? c : a;
    for (let axis = 0; axis < 3; axis++) {
      numbers[at + axis] = points[(area > 0 ? from : to) + axis];
      numbers[at + 3 + axis] = points[(area > 0 ? to : from) + axis];
      numbers[at + 6 + axis] = points[a + b + c - from - to + axis];
    }
    const z = points[a + 2];
    const slopeX = ((points[b + 2] - z) * vy - (points[c + 2] - z) * uy) / area;
    const slopeY = ((points[c + 2] - z) * ux - (points[b + 2] - z) * vx) / area;
    numbers[at + SLOPE_X] = slopeX;
    numbers[at + SLOPE_Y] = slopeY;
    numbers[at + HEIGHT] = z - slopeX * points[a] - slopeY * points[a + 1];
    numbers[at + FLUSH] =
      (this.view.tolerancePx + 2 * roundingPx) *
      Math.sqrt(slopeX * slopeX + slopeY * slopeY + this.view.zScaleAt(z) ** -2);
    this.triangles[facet] = triangle;
    this.ranks[facet] = rank;
  }

  /** Of the facet's plane. */
  zAt(facet: number, x: number, y: number): number {
    const { numbers } = this;
    const at = STRIDE * facet;
    return numbers[at + SLOPE_X] * x + numbers[at + SLOPE_Y] * y + numbers[at + HEIGHT];
  }

  /** The mean of its corners, along x (0), y (1) or z (2). */
  middle(facet: number, axis: number): number {
    const at = STRIDE * facet + axis;
    return (this.numbers[at] + this.numbers[at + 3] + this.numbers[at + 6]) / 3;
  }

  contains(facet: number, x: number, y: number): boolean {
    const { numbers } = this;
    const at = STRIDE * facet;
    const ax = numbers[at] - x;
    const ay = numbers[at + 1] - y;
    const bx = numbers[at + 3] - x;
    const by = numbers[at + 4] - y;
    if (ax * by < ay * bx) return false;
    const cx = numbers[at + 6] - x;
    const cy = numbers[at + 7] - y;
    return bx * cy >= by * cx && cx * ay >= cy * ax;
  }
}
