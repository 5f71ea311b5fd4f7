import { addTo } from '../grouped.js';

export type Span = [start: number, end: number];

/**
 * Where evenly spaced parallel lines cross a set of flat triangles, given as x, y of each corner. Line `row` runs along
 * (cos, sin), `(row + phase) × spacing` to the left of the origin. Spans that meet or overlap are one.
 */
export function spansOver(
  triangles: readonly number[],
  angleRad: number,
  spacing: number,
  phase: number,
): Map<number, Span[]> {
  const [cos, sin] = [Math.cos(angleRad), Math.sin(angleRad)];
  const rows = new Map<number, Span[]>();
  const corners = [0, 1, 2].map((): Corner => ({ along: 0, row: 0 }));
  for (let at = 0; at < triangles.length; at += 6) {
    for (let k = 0; k < 3; k++) {
      const [x, y] = [triangles[at + 2 * k], triangles[at + 2 * k + 1]];
      corners[k].along = x * cos + y * sin;
      corners[k].row = (y * cos - x * sin) / spacing - phase;
    }
    let [low, middle, high] = corners;
    if (low.row > middle.row) [low, middle] = [middle, low];
    if (middle.row > high.row) [middle, high] = [high, middle];
    if (low.row > middle.row) [low, middle] = [middle, low];
    for (let row = Math.ceil(low.row); row < high.row; row++) {
      const long = crossing(low, high, row);
      const short = row < middle.row ? crossing(low, middle, row) : crossing(middle, high, row);
      addTo(rows, row + 0, [Math.min(long, short), Math.max(long, short)]);
    }
  }
  for (const [row, spans] of rows) rows.set(row, mergeSpans(spans, 1e-3 * spacing));
  return rows;
}

/** Joins the spans that are no further apart than `slack`. */
export function mergeSpans(spans: readonly Span[], slack: number): Span[] {
  const merged: Span[] = [];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1] + slack) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** What is left of a span outside the others, which are in order and apart. */
export function spanWithout([start, end]: Span, others: readonly Span[]): Span[] {
  const left: Span[] = [];
  let from = start;
  for (const other of others) {
    left.push([from, Math.min(other[0], end)]);
    from = Math.max(from, other[1]);
  }
  return [...left, [from, end] as Span].filter((span) => span[0] < span[1]);
}

interface Corner {
  along: number;
  row: number;
}

const crossing = (from: Corner, to: Corner, row: number): number =>
  from.along + ((row - from.row) / (to.row - from.row)) * (to.along - from.along);
