import type { Steps } from '../steps.js';
import type { View } from '../view.js';
import { Cell } from './cell.js';
import type { Facets } from './facets.js';
import { Partition } from './partition.js';
import { NO_FACET, Subdivision } from './subdivision.js';

/** In tolerances: how near to a line a point is on it, and how wide a gap between two facets is only rounding. */
const SNAP = 0.125;
const CRACK = 1;
/** Few pictures have more vertices to each facet. */
const VERTICES_PER_FACET = 4;

/** What shows in a window of the picture: convex cells that tile it, each within one facet or empty. */
export interface Visible {
  subdivision: Subdivision;
  /** A half-edge of each cell that shows a facet. */
  cells: number[];
}

/** `window` is a convex polygon with a positive area, as x, y pairs. */
export function* findVisible(view: View, facets: Facets, candidates: Int32Array, window: number[]): Steps<Visible> {
  const subdivision = new Subdivision(window, VERTICES_PER_FACET * candidates.length);
  const partition = new Partition(subdivision, facets, candidates, SNAP * view.tolerancePx);
  yield* partition.run();
  closeCracks(subdivision, partition.cells, facets, CRACK * view.tolerancePx);
  return { subdivision, cells: partition.cells.filter((cell) => subdivision.owners[cell] !== NO_FACET) };
}

/** A sliver through which something further off shows goes to the nearer facet along its longest side. */
function closeCracks(subdivision: Subdivision, cells: number[], facets: Facets, widestPx: number): void {
  const { owners, nexts } = subdivision;
  const cell = new Cell(subdivision);
  for (const first of cells) {
    cell.load(first);
    const { corners, count } = cell;
    let perimeter = 0;
    for (let from = 2 * count - 2, to = 0; to < 2 * count; from = to, to += 2) {
      perimeter += Math.abs(corners[to] - corners[from]) + Math.abs(corners[to + 1] - corners[from + 1]);
    }
    if (2 * cell.area() > widestPx * perimeter) continue;
    const [x, y] = [cell.middle(0), cell.middle(1)];
    const ownZ = owners[first] === NO_FACET ? Infinity : facets.zAt(owners[first], x, y);
    let [heir, longest] = [owners[first], 0];
    for (let corner = 0, edge = first; corner < count; corner++, edge = nexts[edge]) {
      const [neighbour, from, to] = [owners[edge ^ 1], 2 * corner, (2 * corner + 2) % (2 * count)];
      const length = Math.abs(corners[to] - corners[from]) + Math.abs(corners[to + 1] - corners[from + 1]);
      if (length > longest && neighbour !== NO_FACET && facets.zAt(neighbour, x, y) < ownZ) {
        [heir, longest] = [neighbour, length];
      }
    }
    subdivision.give(first, heir);
  }
}
