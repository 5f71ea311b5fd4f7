import {
  type Bar,
  barBetween,
  barsMeet,
  cross,
  distance,
  dot,
  leftTurn,
  minus,
  moved,
  reachOf,
  towards,
} from '../plane.js';
import type { Point } from '../types.js';
import { type DimensionLine, dimensionLines, drawDimensionLine, readable } from './dimension-line.js';
import type { Draft } from './draft.js';
import { SIZES } from './sizes.js';
import { type FlatLength, OUTWARD } from './types.js';
import { feetAt, wayOn, waysOf } from './ways.js';

/** In millimetres of extension line. */
const PRICES = { view: 4, extension: 10, dimension: 60, leader: 40, arrow: 40 };
const ROWS_TRIED = 6;
const UNDER_FROM_MM = 2;

/** Places a length that is neither level nor upright, or that stands in a pictorial view. False if there is no room. */
export function placeAligned(draft: Draft, length: FlatLength): boolean {
  const { from, to, side, offset } = length;
  const ways = waysOf(draft.outline, length);
  const isGiven = offset !== undefined;
  const wanted = ways.filter(
    (way) => side && (isGiven ? way === wayOn(side, ways) : dot(way.outward, OUTWARD[side]) > 1e-6),
  );
  let best: { line: DimensionLine; feet: [Point, Point]; outward: Point; cost: number } | undefined;
  for (const way of wanted.length > 0 ? wanted : ways) {
    const { outward } = way;
    for (let row = 0; row < (isGiven ? 1 : ROWS_TRIED); row++) {
      const feet = feetAt(way, offset ?? SIZES.firstRow + row * SIZES.rowSpacing);
      const tips = feet.map((foot) => moved(foot, outward, SIZES.extensionOvershoot));
      // Extension lines that lean may lean into their own number.
      const free = firstFree(draft, dimensionLines(draft, length, feet), [
        barBetween(from, tips[0]),
        barBetween(to, tips[1]),
      ]);
      const line = free ?? (isGiven ? dimensionLines(draft, length, feet).next().value : undefined);
      if (!line) continue;
      const cost =
        distance(from, feet[0]) +
        distance(to, feet[1]) +
        draft.toll(moved(from, outward, SIZES.extensionGap), tips[0], PRICES) +
        draft.toll(moved(to, outward, SIZES.extensionGap), tips[1], PRICES) +
        draft.toll(...line.ends, PRICES);
      if (cost < (best?.cost ?? Infinity) || (isGiven && !best)) best = { line, feet, outward, cost };
    }
  }
  if (!best) return false;
  draft.extension(from, best.feet[0], best.outward);
  draft.extension(to, best.feet[1], best.outward);
  drawDimensionLine(draft, best.line, length);
  return true;
}

const blocks = (bar: Bar, { from, along }: FlatLength): boolean =>
  Math.abs(cross(minus(bar.middle, from), along)) < reachOf(bar, leftTurn(along));

function firstFree(draft: Draft, lines: Iterable<DimensionLine>, extensions: Bar[]): DimensionLine | undefined {
  for (const line of lines) {
    const { bar } = line.label;
    if (draft.isFree(bar) && draft.outline.isClearOf(bar, 0) && !extensions.some((one) => barsMeet(one, bar)))
      return line;
  }
  return undefined;
}

/**
 * Draws a length across the part itself, as the diameters of a long shaft are, and runs its line on towards `outward`
 * until its number stands clear, also of the lines of those that come `later`. False if there is no room.
 */
export function placeAcross(draft: Draft, length: FlatLength, outward: Point, later: readonly FlatLength[]): boolean {
  const { from, to, text } = length;
  const far = dot(minus(to, from), outward) > 0 ? from : to;
  const span = Math.abs(dot(minus(to, from), outward));
  const near = moved(far, outward, span);
  const along = readable(outward);
  const hasArrowsInside = span >= 2 * SIZES.arrowLength + 1;
  const tail = moved(far, outward, hasArrowsInside ? 0 : -SIZES.arrowTail);
  const half = draft.widthOf(text) / 2;
  const first = length.offset ?? SIZES.arrowLength + SIZES.clearance;
  for (let reach = first; reach < first + draft.outline.exit(near, outward) + ROWS_TRIED * SIZES.rowSpacing; reach++) {
    const ends: [Point, Point] = [tail, moved(near, outward, reach + 2 * half)];
    const lift = SIZES.textLift + SIZES.text / 2;
    // Under its line only if a neighbour's is in the way.
    const label = [lift, ...(reach > first + draft.outline.exit(near, outward) + UNDER_FROM_MM ? [-lift] : [])]
      .map((side) => draft.label(text, moved(moved(near, outward, reach + half), leftTurn(along), side), along))
      .find(
        ({ bar }) => draft.isFree(bar) && draft.outline.isClearOf(bar, 0) && !later.some((one) => blocks(bar, one)),
      );
    if (!label || draft.toll(...ends) === Infinity) continue;
    const start = dot(towards(far, near), along) > 0 ? far : near;
    drawDimensionLine(draft, { start, along, span: distance(far, near), hasArrowsInside, label, ends }, length);
    return true;
  }
  return false;
}
