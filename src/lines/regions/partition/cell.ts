import { withRoom } from '../../grow.js';
import type { Subdivision } from './subdivision.js';

/** One cell of a subdivision at a time, with its corners at hand. */
export class Cell {
  /** One of its half-edges. */
  edge = 0;
  count = 0;
  /** x, y of each corner. */
  corners = new Float64Array(64);
  /** What `measure` found. */
  least = Infinity;
  most = -Infinity;

  constructor(private readonly subdivision: Subdivision) {}

  load(first: number): void {
    const { points, origins, nexts, runsOn } = this.subdivision;
    let count = 0;
    let edge = first;
    do {
      if (2 * count === this.corners.length) this.corners = withRoom(this.corners, 2 * count + 2);
      this.corners[2 * count] = points[2 * origins[edge]];
      this.corners[2 * count + 1] = points[2 * origins[edge] + 1];
      count += 1 - runsOn[edge];
      edge = nexts[edge];
    } while (edge !== first);
    this.edge = first;
    this.count = count;
  }

  /** Finds the range of ax + by + c. */
  measure(a: number, b: number, c: number): void {
    const { corners } = this;
    let least = Infinity;
    let most = -Infinity;
    for (let at = 0; at < 2 * this.count; at += 2) {
      const value = a * corners[at] + b * corners[at + 1] + c;
      if (value < least) least = value;
      if (value > most) most = value;
    }
    this.least = least;
    this.most = most;
  }

  /** The mean of its corners, along x (0) or y (1). */
  middle(axis: number): number {
    let sum = 0;
    for (let at = axis; at < 2 * this.count; at += 2) sum += this.corners[at];
    return sum / this.count;
  }

  contains(x: number, y: number): boolean {
    const { corners } = this;
    for (let from = 2 * this.count - 2, to = 0; to < 2 * this.count; from = to, to += 2) {
      if ((corners[from] - x) * (corners[to + 1] - y) < (corners[from + 1] - y) * (corners[to] - x)) return false;
    }
    return true;
  }

  /** Along the axes, as a taxi goes. */
  perimeter(): number {
    const { corners } = this;
    let sum = 0;
    for (let from = 2 * this.count - 2, to = 0; to < 2 * this.count; from = to, to += 2) {
      sum += Math.abs(corners[to] - corners[from]) + Math.abs(corners[to + 1] - corners[from + 1]);
    }
    return sum;
  }

  area(): number {
    const { corners } = this;
    let twice = 0;
    for (let at = 4; at < 2 * this.count; at += 2) {
      twice +=
        (corners[at - 2] - corners[0]) * (corners[at + 1] - corners[1]) -
        (corners[at - 1] - corners[1]) * (corners[at] - corners[0]);
    }
    return twice / 2;
  }
}
