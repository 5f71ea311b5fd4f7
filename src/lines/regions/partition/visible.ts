import { sortByKey } from '../../../mesh/counting.js';
import type { Steps } from '../../steps.js';
import type { View } from '../../view.js';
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
  /** A half-edge of each cell that shows a facet, in the facets' order. */
  cells: number[];
}

/** `window` is a convex polygon with a positive area, as x, y pairs. */
export function* findVisible(view: View, facets: Facets, candidates: Int32Array, window: number[]): Steps<Visible> {
  const subdivision = new Subdivision(window, VERTICES_PER_FACET * candidates.length);
  const partition = new Partition(subdivision, facets, candidates, SNAP * view.tolerancePx);
  yield* partition.run();
  closeCracks(subdivision, partition.cells, facets, CRACK * view.tolerancePx);
  const shown = partition.cells.filter((cell) => subdivision.owners[cell] !== NO_FACET);
  const owners = new Uint32Array(shown.length);
  for (let at = 0; at < shown.length; at++) owners[at] = subdivision.owners[shown[at]];
  const { order } = sortByKey(owners, facets.count);
  return { subdivision, cells: shown.map((_, at) => shown[order[at]]) };
}

/** A sliver with nearer facets on both sides is a crack between them, and goes to the one along its longest edge. */
function closeCracks(subdivision: Subdivision, cells: number[], facets: Facets, widestPx: number): void {
  const { owners, nexts, origins, points } = subdivision;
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
    let [heir, longest, bordered] = [owners[first], 0, 0];
    let edge = first;
    do {
      const [neighbour, from, to] = [owners[edge ^ 1], 2 * origins[edge], 2 * origins[edge ^ 1]];
      const length = Math.abs(points[to] - points[from]) + Math.abs(points[to + 1] - points[from + 1]);
      if (neighbour !== NO_FACET && facets.zAt(neighbour, x, y) < ownZ) {
        bordered += length;
        if (length > longest) [heir, longest] = [neighbour, length];
      }
      edge = nexts[edge];
    } while (edge !== first);
    if (bordered > 0.9 * perimeter) subdivision.give(first, heir);
  }
}
