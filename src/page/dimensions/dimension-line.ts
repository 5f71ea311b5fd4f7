import { angleOf, distance, dot, leftTurn, minus, moved, reversed, towards } from '../plane.js';
import type { Point } from '../types.js';
import type { Draft, Label } from './draft.js';
import { SIZES } from './sizes.js';
import type { FlatLength } from './types.js';

/** One way to draw a dimension line between two feet. Distances run along the line from `start`. */
export interface DimensionLine {
  start: Point;
  /** The direction of writing, which is read from the bottom or from the right. */
  along: Point;
  span: number;
  hasArrowsInside: boolean;
  label: Label;
  /** The ends of the line, with the tails of arrows that stand outside and the stretch under the number. */
  ends: [Point, Point];
  /** The same without the tails. */
  body?: [Point, Point];
}

/** The steps in which a number is slid along its line. */
const SLIDE_MM = 2;
/** How far a number may stand from its own extension lines. */
const MOST_SLIDE_MM = 40;

export const readable = (along: Point): Point =>
  along[0] > 1e-6 || (along[0] > -1e-6 && along[1] < 0) ? along : reversed(along);

/** The ways to draw it, best first: the number in the middle, then off the middle, then outside either end. */
export function* dimensionLines(
  draft: Draft,
  { text, shift }: FlatLength,
  feet: [Point, Point],
): Generator<DimensionLine, undefined> {
  const along = readable(towards(...feet));
  const start = dot(minus(feet[1], feet[0]), along) > 0 ? feet[0] : feet[1];
  const span = distance(...feet);
  const half = draft.widthOf(text) / 2;
  const hasArrowsInside = span >= 2 * SIZES.arrowLength + 1;
  const tail = hasArrowsInside ? 0 : SIZES.arrowTail;
  const lineWith = (at: number): DimensionLine => ({
    start,
    along,
    span,
    hasArrowsInside,
    label: draft.label(text, moved(moved(start, along, at), leftTurn(along), SIZES.textLift + SIZES.text / 2), along),
    ends: [moved(start, along, Math.min(-tail, at - half)), moved(start, along, Math.max(span + tail, at + half))],
    body: [moved(start, along, Math.min(0, at - half)), moved(start, along, Math.max(span, at + half))],
  });
  if (shift !== undefined) {
    yield lineWith(span / 2 + shift);
    return;
  }
  const slack = span / 2 - half - 1.4 * SIZES.clearance;
  for (let slide = 0; slide <= Math.min(slack, MOST_SLIDE_MM); slide += SLIDE_MM) {
    yield lineWith(span / 2 + slide);
    if (slide > 0) yield lineWith(span / 2 - slide);
  }
  const first = half + (hasArrowsInside ? 2 * SIZES.clearance : SIZES.arrowLength + SIZES.clearance);
  for (let slide = 0; slide <= MOST_SLIDE_MM; slide += SLIDE_MM) {
    yield lineWith(-first - slide);
    yield lineWith(span + first + slide);
  }
}

/** Draws the line, its arrows and its number, and ends the group that its extension lines began. */
export function drawDimensionLine(draft: Draft, line: DimensionLine, length: FlatLength): void {
  const { from, to } = length;
  const { start, along, span, hasArrowsInside, label, ends } = line;
  draft.line('dimension', ...ends);
  draft.arrow(start, hasArrowsInside ? reversed(along) : along);
  draft.arrow(moved(start, along, span), hasArrowsInside ? along : reversed(along));
  draft.write(label);
  const { unitsPerMm } = draft;
  draft.finish('length', {
    of: length,
    grip: moved(start, along, dot(minus(label.bar.middle, start), along)),
    dimension: { type: 'linear', from, to, through: start, angleRad: angleOf(along), unitsPerMm },
  });
}
