import { dot, moved, reachOf } from '../plane.js';
import type { Point } from '../types.js';
import { type DimensionLine, dimensionLines, drawDimensionLine } from './dimension-line.js';
import type { Draft } from './draft.js';
import { SAME_MM, SIZES } from './sizes.js';
import type { FlatLength } from './types.js';

type Interval = [low: number, high: number];

/** Rows that are tried beyond the first that is free, since another side's number may stand in the corner. */
const SPARE_ROWS = 4;

const overlap = (a: Interval, b: Interval): boolean => a[0] < b[1] - SAME_MM && b[0] < a[1] - SAME_MM;

/**
 * Stands lengths in even rows on one side of a view, shorter ones nearer, and gives those that found no room.
 * `edge` and `first` are the distances along `outward` of the view's side and of the first row.
 */
export function placeRows(
  draft: Draft,
  lengths: readonly FlatLength[],
  outward: Point,
  { edge, first }: { edge: number; first: number },
): FlatLength[] {
  const across: Point = [Math.abs(outward[1]), Math.abs(outward[0])];
  const intervalOf = (a: Point, b: Point): Interval =>
    [dot(a, across), dot(b, across)].sort((p, q) => p - q) as Interval;
  const waiting = lengths
    .map((length) => ({ length, span: intervalOf(length.from, length.to) }))
    .sort((a, b) => Math.round((a.span[1] - a.span[0] - (b.span[1] - b.span[0])) / SAME_MM) || a.span[0] - b.span[0]);
  const placed: { level: number; span: Interval; drawn: Interval; body: Interval; isWide: boolean }[] = [];
  const unplaced: FlatLength[] = [];

  for (const [index, { length, span }] of waiting.entries()) {
    // Longer dimensions will stand further out, so their extension lines will pass through this row.
    const stops = waiting.slice(index + 1).flatMap((later) => later.span);
    // One that this number would stand over must leave the row.
    const neighbours = waiting
      .slice(index + 1)
      .map((later) => later.span)
      .filter((other) => !overlap(other, span));
    const feetAt = (level: number): [Point, Point] =>
      [length.from, length.to].map((end) => moved(end, outward, level - dot(end, outward))) as [Point, Point];
    const isGiven = length.offset !== undefined;
    const bestAt = (level: number, mayShareRow: boolean = false): DimensionLine | undefined => {
      const feet = feetAt(level);
      if (!isGiven && draft.toll(length.from, feet[0]) + draft.toll(length.to, feet[1]) === Infinity) return undefined;
      let best: { line: DimensionLine; crossings: number } | undefined;
      for (const line of dimensionLines(draft, length, feet)) {
        const { bar } = line.label;
        const drawn = intervalOf(...line.ends);
        if (stops.some((stop) => Math.abs(stop - dot(bar.middle, across)) < reachOf(bar, across) + 2 * SAME_MM))
          continue;
        const body = intervalOf(...(line.body ?? line.ends));
        // In a chain, a wide dimension's arrow serves its narrow neighbour too.
        const sharesArrow = (other: (typeof placed)[0]): boolean =>
          (other.isWide || line.hasArrowsInside) &&
          !overlap(other.body, body) &&
          Math.min(Math.abs(other.span[1] - span[0]), Math.abs(other.span[0] - span[1])) < SAME_MM;
        const isTaken = placed.some(
          (other) =>
            Math.abs(other.level - level) < SIZES.rowSpacing / 2 && overlap(other.drawn, drawn) && !sharesArrow(other),
        );
        if ((isTaken && !mayShareRow) || !draft.isFree(bar)) continue;
        const crossings =
          draft.toll(...line.ends) +
          neighbours.filter((other) => overlap(other, body)).length / 2 +
          stops.filter((stop) => overlap(drawn, [stop, stop]) && span.every((end) => Math.abs(end - stop) > SAME_MM))
            .length;
        if (crossings < (best?.crossings ?? Infinity)) best = { line, crossings };
        if (crossings === 0) break;
      }
      return best?.line;
    };
    const levels = placed.filter((other) => overlap(other.span, span)).map((other) => other.level + SIZES.rowSpacing);
    let level = length.offset === undefined ? Math.max(first, ...levels) : edge + length.offset;
    let line = bestAt(level);
    if (isGiven) line ??= bestAt(level, true) ?? dimensionLines(draft, length, feetAt(level)).next().value;
    for (let spare = 0; !line && spare < SPARE_ROWS; spare++) {
      level += SIZES.rowSpacing;
      line = bestAt(level);
    }
    if (!line) {
      unplaced.push(length);
      continue;
    }
    const feet = feetAt(level);
    draft.extension(length.from, feet[0], outward);
    draft.extension(length.to, feet[1], outward);
    drawDimensionLine(draft, line, length);
    placed.push({
      level,
      span,
      drawn: intervalOf(...line.ends),
      body: intervalOf(...(line.body ?? line.ends)),
      isWide: line.hasArrowsInside,
    });
  }
  return unplaced;
}
