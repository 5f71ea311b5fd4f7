import { withRoom } from '../grow.js';
import { NO_FACET, type Subdivision } from './partition/subdivision.js';

/** A closed border, with what it bounds on its positive side: so a hole's area is negative. */
export interface Loop {
  /** x, y pairs. The first is not repeated. */
  points: number[];
  /** For each segment, the half-edge that it runs along, or ACROSS_CELL. */
  edges: number[];
}

export const ACROSS_CELL = -1;

/** Values that differ by less, on the two sides of an edge, are of one unbroken surface. */
const SAME_VALUE = 2e-3;

/** Follows the borders of sets of cells. A set must have all the cells of each facet in it. */
export class LoopTracer {
  /** For each facet, and for each half-edge, the latest search that came to it. */
  private readonly facetMarks: Int32Array;
  private edgeMarks = new Int32Array(0);
  private search = 0;
  private inSet = 0;
  /** For each half-edge of the set, how many of the levels its origin reaches. */
  private heights = new Uint8Array(0);

  constructor(
    private readonly subdivision: Subdivision,
    facetCount: number,
  ) {
    this.facetMarks = new Int32Array(facetCount);
  }

  outline(cells: readonly number[]): Loop[] {
    this.mark(cells);
    const { nexts, origins, points } = this.subdivision;
    const { edgeMarks, search } = this;
    const loops: Loop[] = [];
    for (const cell of cells) {
      let first = cell;
      do {
        if (edgeMarks[first] !== search && !this.isInSet(first ^ 1)) {
          const loop: Loop = { points: [], edges: [] };
          for (let edge = first; edgeMarks[edge] !== search; ) {
            edgeMarks[edge] = search;
            loop.points.push(points[2 * origins[edge]], points[2 * origins[edge] + 1]);
            loop.edges.push(edge);
            edge = nexts[edge];
            while (this.isInSet(edge ^ 1)) edge = nexts[edge ^ 1];
          }
          loops.push(loop);
        }
        first = nexts[first];
      } while (first !== cell);
    }
    return loops;
  }

  /**
   * For each of the rising `levels`, the borders of where a field reaches it. `values` has the field at the origin of
   * each half-edge. It is linear within a cell, and may jump from one to the next.
   */
  levelSets(cells: readonly number[], values: Float32Array, levels: readonly number[]): Loop[][] {
    this.mark(cells);
    const { nexts, edgeCount } = this.subdivision;
    this.heights = withRoom(this.heights, edgeCount);
    const { heights } = this;
    let height = 0;
    for (const cell of cells) {
      let edge = cell;
      do {
        while (height > 0 && values[edge] < levels[height - 1]) height--;
        while (height < levels.length && values[edge] >= levels[height]) height++;
        heights[edge] = height;
        edge = nexts[edge];
      } while (edge !== cell);
    }
    const starts = levels.map((): number[] => []);
    for (const cell of cells) {
      let edge = cell;
      do {
        // Every loop leaves the set across some half-edge, or runs along one whose other side is lower.
        const own = heights[edge];
        const beside = this.isInSet(edge ^ 1) ? heights[nexts[edge ^ 1]] : 0;
        for (let level = Math.min(beside, heights[nexts[edge]]); level < own; level++) starts[level].push(edge);
        edge = nexts[edge];
      } while (edge !== cell);
    }
    return starts.map((edges, level) => this.followLevel(edges, values, level, levels[level]));
  }

  /**
   * Each cell is clipped to the level, which leaves pieces of its half-edges and chords across it. Where two cells' pieces
   * are the same, the border passes over to the other cell.
   */
  private followLevel(starts: number[], values: Float32Array, level: number, value: number): Loop[] {
    const { nexts, origins, points } = this.subdivision;
    const { heights, edgeMarks } = this;
    const search = ++this.search;
    const loops: Loop[] = [];
    for (const first of starts) {
      if (edgeMarks[first] === search) continue;
      const leaves = heights[nexts[first]] <= level;
      if (!leaves && this.isShared(first, values, level)) continue;
      const loop: Loop = { points: [], edges: [] };
      // Each turn starts at the end of a half-edge's piece.
      for (let edge = first; edgeMarks[edge] !== search; ) {
        edgeMarks[edge] = search;
        let next = nexts[edge];
        if (heights[next] <= level) {
          this.addCrossing(loop, edge, values, value, ACROSS_CELL);
          while (heights[nexts[next]] <= level) next = nexts[next];
        } else {
          while (this.isShared(next, values, level)) next = nexts[next ^ 1];
        }
        if (this.isShared(next, values, level)) next ^= 1;
        else if (heights[next] <= level) this.addCrossing(loop, next, values, value, next);
        else {
          loop.points.push(points[2 * origins[next]], points[2 * origins[next] + 1]);
          loop.edges.push(next);
        }
        edge = next;
      }
      loops.push(loop);
    }
    return loops;
  }

  private isShared(edge: number, values: Float32Array, level: number): boolean {
    const twin = edge ^ 1;
    if (!this.isInSet(twin)) return false;
    const { heights } = this;
    const { nexts } = this.subdivision;
    const startsIn = heights[edge] > level;
    const endsIn = heights[nexts[edge]] > level;
    if (startsIn !== heights[nexts[twin]] > level || endsIn !== heights[twin] > level) return false;
    if (startsIn && endsIn) return true;
    return Math.abs(values[edge] - values[nexts[twin]]) + Math.abs(values[twin] - values[nexts[edge]]) < SAME_VALUE;
  }

  private addCrossing(loop: Loop, edge: number, values: Float32Array, value: number, onward: number): void {
    const { nexts, origins, points } = this.subdivision;
    const share = (value - values[edge]) / (values[nexts[edge]] - values[edge]);
    const from = 2 * origins[edge];
    const to = 2 * origins[edge ^ 1];
    loop.points.push(
      points[from] + share * (points[to] - points[from]),
      points[from + 1] + share * (points[to + 1] - points[from + 1]),
    );
    loop.edges.push(onward);
  }

  private mark(cells: readonly number[]): void {
    const { owners, edgeCount } = this.subdivision;
    this.edgeMarks = withRoom(this.edgeMarks, edgeCount);
    this.inSet = ++this.search;
    for (const cell of cells) this.facetMarks[owners[cell]] = this.inSet;
  }

  private isInSet(edge: number): boolean {
    const owner = this.subdivision.owners[edge];
    return owner !== NO_FACET && this.facetMarks[owner] === this.inSet;
  }
}
