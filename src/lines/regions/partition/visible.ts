import { sortByKey } from '../../../mesh/counting.js';
import type { Steps } from '../../steps.js';
import type { View } from '../../view.js';
import { Cell } from './cell.js';
import type { Facets } from './facets.js';
import { healFacets } from './heal.js';
import { Partition } from './partition.js';
import { NO_FACET, Subdivision } from './subdivision.js';

/** In tolerances: how near to a line a point is on it. */
const SNAP = 0.125;
/** Few pictures have more vertices to each facet. */
const VERTICES_PER_FACET = 2;

/** What shows in a window of the picture: convex cells that tile it, each within one facet or empty. */
export interface Visible {
  subdivision: Subdivision;
  /** A half-edge of each cell that shows a facet, in the facets' order. */
  cells: number[];
}

/** `window` is a convex polygon with a positive area, as x, y pairs. */
export function* findVisible(view: View, facets: Facets, candidates: Int32Array, window: number[]): Steps<Visible> {
  const subdivision = new Subdivision(window, VERTICES_PER_FACET * candidates.length);
  const snapPx = SNAP * view.tolerancePx;
  const partition = new Partition(subdivision, facets, candidates, snapPx);
  yield* partition.run();
  closeCracks(subdivision, partition.slivers, facets);
  const cells = byFacet(partition.cells, subdivision.owners, facets.count);
  return { subdivision, cells: healFacets(subdivision, cells, facets, snapPx) };
}

function byFacet(cells: number[], owners: Int32Array, facetCount: number): number[] {
  const keys = new Uint32Array(cells.length);
  for (let at = 0; at < cells.length; at++) keys[at] = owners[cells[at]] - NO_FACET;
  const { order, starts } = sortByKey(keys, facetCount + 1);
  const sorted: number[] = [];
  for (let at = starts[1]; at < cells.length; at++) sorted.push(cells[order[at]]);
  return sorted;
}

/** A sliver with nearer facets on both sides is a crack between them, and goes to the one along its longest edge. */
function closeCracks(subdivision: Subdivision, cells: number[], facets: Facets): void {
  const { owners, nexts, origins, points } = subdivision;
  const cell = new Cell(subdivision);
  for (const first of cells) {
    cell.load(first);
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
    if (bordered > 0.9 * cell.perimeter()) subdivision.give(first, heir);
  }
}
