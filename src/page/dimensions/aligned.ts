import type { Point } from '../types.js';
import { type DimensionLine, dimensionLines, drawDimensionLine, readable } from './dimension-line.js';
import type { Draft } from './draft.js';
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
  reversed,
  towards,
} from './plane.js';
import { SIZES } from './sizes.js';
import { type FlatLength, OUTWARD } from './types.js';

/** In millimetres of extension line. */
const PRICES = { view: 4, extension: 10, dimension: 60, leader: 40, arrow: 40 };
const ROWS_TRIED = 6;
const UNDER_FROM_MM = 2;

/** Places a length that is neither level nor upright, or that stands in a pictorial view. False if there is no room. */
export function placeAligned(draft: Draft, length: FlatLength): boolean {
  const { from, to, along, side, offset } = length;
  const directions = (length.extensions ?? [leftTurn(along)]).flatMap((one) => [one, reversed(one)]);
  const wanted = side ? directions.filter((one) => dot(one, OUTWARD[side]) > 1e-6) : [];
  let best: { line: DimensionLine; feet: [Point, Point]; outward: Point; cost: number } | undefined;
  for (const outward of wanted.length > 0 ? wanted : directions) {
    const slant = cross(outward, along);
    if (Math.abs(slant) < 0.2) continue;
    // How much further `to` already lies in the direction of the extension lines.
    const lead = cross(minus(to, from), along) / slant;
    const edge = Math.max(draft.outline.exit(from, outward), draft.outline.exit(to, outward) + lead);
    for (let row = 0; row < ROWS_TRIED; row++) {
      const level = edge + ((offset ?? SIZES.firstRow) + row * SIZES.rowSpacing) / Math.abs(slant);
      const feet: [Point, Point] = [moved(from, outward, level), moved(to, outward, level - lead)];
      const tips = feet.map((foot) => moved(foot, outward, SIZES.extensionOvershoot));
      // Extension lines that lean may lean into their own number.
      const line = firstFree(draft, dimensionLines(draft, length.text, feet), [
        barBetween(from, tips[0]),
        barBetween(to, tips[1]),
      ]);
      if (!line) continue;
      const cost =
        2 * level -
        lead +
        draft.toll(moved(from, outward, SIZES.extensionGap), tips[0], PRICES) +
        draft.toll(moved(to, outward, SIZES.extensionGap), tips[1], PRICES) +
        draft.toll(...line.ends, PRICES);
      if (cost < (best?.cost ?? Infinity)) best = { line, feet, outward, cost };
      if (offset !== undefined && cost < Infinity) break;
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
