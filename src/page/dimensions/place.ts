import { SIDES, type Side } from '../../spec/drawing.js';
import { dot } from '../plane.js';
import { placeAcross, placeAligned } from './aligned.js';
import { placeAngle } from './angles.js';
import type { Draft } from './draft.js';
import { placeNote } from './leaders.js';
import { placeOrdinates } from './ordinates.js';
import { placeRows } from './rows.js';
import { SIZES } from './sizes.js';
import { type FlatDimension, type FlatLength, type FlatOrdinate, OUTWARD } from './types.js';
import { edgesOf, isAcross, isSquare, SQUARE } from './ways.js';

/** From the view to where the lines of ordinates may jog. */
const ORDINATE_GAP_MM = 4;

const OPPOSITE: Record<Side, Side> = { top: 'bottom', bottom: 'top', left: 'right', right: 'left' };

/**
 * Places lengths, ordinates and angles, whose lines have few places to go, and gives those that found no room.
 * `reserved` keeps a strip of that depth free on a side of the view.
 */
export function placeLines(
  draft: Draft,
  dimensions: readonly FlatDimension[],
  reserved: Partial<Record<Side, number>> = {},
): FlatDimension[] {
  const edges = edgesOf(draft.outline.box);
  const sideOf = ({ from, to, along, side }: FlatLength | FlatOrdinate): Side => {
    const pair: Side[] = Math.abs(along[0]) > Math.abs(along[1]) ? ['bottom', 'top'] : ['left', 'right'];
    const gapOn = (one: Side): number => 2 * edges[one] - dot(from, OUTWARD[one]) - dot(to, OUTWARD[one]);
    return side && pair.includes(side) ? side : pair[Number(gapOn(pair[1]) < gapOn(pair[0]) - SQUARE)];
  };
  const lengths = dimensions.filter((one) => one.type === 'length');
  const ordinatesOn = (side: Side): FlatOrdinate[] =>
    dimensions.filter((one) => one.type === 'ordinate').filter((one) => sideOf(one) === side);
  // Extension lines would run through the numbers of ordinates.
  const rowSideOf = (length: FlatLength): Side => {
    const side = sideOf(length);
    return length.offset === undefined && ordinatesOn(side).length > 0 && ordinatesOn(OPPOSITE[side]).length === 0
      ? OPPOSITE[side]
      : side;
  };

  const rowsOn = (side: Side): FlatLength[] =>
    lengths.filter((one) => isSquare(one) && !isAcross(one) && rowSideOf(one) === side);

  const unplaced: FlatDimension[] = [];
  const firstRows = SIDES.map((side) => {
    const edge = edges[side] + (reserved[side] ?? 0);
    const ordinates = ordinatesOn(side);
    if (ordinates.length === 0) return edge + SIZES.firstRow;
    const given = ordinates.find(({ offset }) => offset !== undefined)?.offset;
    // The extension lines of a length that stands nearer end before the numbers.
    const walls = rowsOn(side)
      .filter(({ offset }) => offset === undefined || given === undefined || offset > given)
      .flatMap(({ from, to }) => [from, to].map(([x, y]) => (OUTWARD[side][0] ? y : x)));
    const start = given === undefined ? edge + ORDINATE_GAP_MM : edges[side] + given;
    const placed = placeOrdinates(draft, ordinates, OUTWARD[side], start, walls);
    unplaced.push(...placed.unplaced);
    return placed.end + SIZES.rowSpacing;
  });
  for (const [at, side] of SIDES.entries()) {
    unplaced.push(...placeRows(draft, rowsOn(side), OUTWARD[side], { edge: edges[side], first: firstRows[at] }));
  }
  // A number stands to the left of its line, or above it, so those across the part go in reading order.
  const placeOf = ({ from, to }: FlatLength): number => from[0] + from[1] + to[0] + to[1];
  const ordered = lengths.toSorted((a, b) => placeOf(a) - placeOf(b));
  for (const [at, length] of ordered.entries()) {
    const side = length.side as Side;
    const later = ordered.slice(at + 1).filter((one) => one.side === side && isAcross(one));
    const isPlaced = isSquare(length)
      ? !isAcross(length) ||
        [side, OPPOSITE[side]].some((one) => placeAcross(draft, length, OUTWARD[one], one === side ? later : []))
      : placeAligned(draft, length);
    if (!isPlaced) unplaced.push(length);
  }
  const angles = dimensions.filter((one) => one.type === 'angle');
  return [...unplaced, ...angles.filter((angle, at) => !placeAngle(draft, angle, angles.slice(at + 1)))];
}

/** Places notes, the author's first and then those with the fewest choices, and gives those that found no room. */
export function placeNotes(
  draft: Draft,
  dimensions: readonly FlatDimension[],
  isInRow: boolean = false,
): FlatDimension[] {
  return dimensions
    .filter((one) => one.type === 'note')
    .sort((a, b) => Number(!a.elbow) - Number(!b.elbow) || a.targets.length - b.targets.length)
    .filter((note) => !placeNote(draft, note, isInRow));
}
