import { Kind, SILHOUETTE, UNPAIRED } from '../kinds.js';
import type { Traits } from '../project/projected-triangles.js';
import type { Segments } from '../project/segments.js';
import type { View } from '../view.js';
import { type DepthBuffer, heightOf, Link } from './depth-buffer.js';

/** What a segment of a non-watertight or smooth part may be, rather than a line of its shape. */
export const Flaw = { none: 0, crack: 1, fold: 2 } as const;

/** A surface is even where its slope changes by less than this from one cell to the next: less than any crease does. */
const EVEN = 0.25;
/** In cells. What lies this far behind a surface can show only through a crack in it, however uneven that surface is. */
const DEEP = 8;

export function possibleFlaw(kindSet: number, traits: Traits | undefined): number {
  if (!traits?.isNonWatertight) return traits?.isSmooth && kindSet === SILHOUETTE ? Flaw.fold : Flaw.none;
  if (kindSet & (traits.hasScan ? UNPAIRED | (1 << Kind.intersection) : UNPAIRED)) return Flaw.crack;
  return traits.hasScan && kindSet === SILHOUETTE ? Flaw.fold : Flaw.none;
}

/**
 * Most segments of a non-watertight scan are flaws. One that lies on an even surface is a seam, and one behind it is hidden, so
 * both go without the exact tests. Folds stay for a drawing with hidden lines.
 */
export function dropPlainFlaws(
  segments: Segments,
  traits: (Traits | undefined)[],
  buffer: DepthBuffer,
  view: View,
  keepsFolds: boolean,
): void {
  segments.drop((segment) => {
    if (segments.slacksPx[segment] > 0) return false;
    const flaw = possibleFlaw(segments.kindSets[segment], traits[segments.parts[segment]]);
    if (flaw === Flaw.none || (keepsFolds && flaw === Flaw.fold)) return false;
    return isPlainlyUnseen(segments.ends, 6 * segment, buffer, view);
  });
}

/** Whether the segment that starts at `at` runs, all its way, on or behind an even surface or deep behind any. */
function isPlainlyUnseen(
  ends: Float64Array,
  at: number,
  { grid, links, parts, heights }: DepthBuffer,
  view: View,
): boolean {
  const { bounds, columns, rows, perPx } = grid;
  const dx = (ends[at + 3] - ends[at]) * perPx;
  const dy = (ends[at + 4] - ends[at + 1]) * perPx;
  const height = heightOf(Math.min(ends[at + 2], ends[at + 5]), view, grid);
  const steps = (Math.max(Math.abs(dx), Math.abs(dy)) + 1) | 0;
  for (let step = 0; step <= steps; step++) {
    const column = (ends[at] - bounds.left) * perPx + (dx * step) / steps;
    const row = (ends[at + 1] - bounds.top) * perPx + (dy * step) / steps;
    if (!(column >= 0 && column < columns && row >= 0 && row < rows)) return false;
    const cell = (row | 0) * columns + (column | 0);
    if (links[cell] !== Link.all) return false;
    if (height > heights[cell] + DEEP) continue;
    if (parts[cell - 1] !== parts[cell + 1] || parts[cell - columns] !== parts[cell + columns]) return false;
    const left = heights[cell - 1] - heights[cell];
    const right = heights[cell + 1] - heights[cell];
    const up = heights[cell - columns] - heights[cell];
    const down = heights[cell + columns] - heights[cell];
    if (Math.abs(left + right) > EVEN || Math.abs(up + down) > EVEN) return false;
    // A wire in front may be too thin for the cells to show.
    if (height < heights[cell] - (steps + 1) * (Math.abs(left) + Math.abs(up) + EVEN)) return false;
  }
  return true;
}
