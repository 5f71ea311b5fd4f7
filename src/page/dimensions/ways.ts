import { SIDES, type Side } from '../../spec/drawing.js';
import type { Outline } from '../outline.js';
import { type Box, cross, dot, leftTurn, minus, moved, reversed } from '../plane.js';
import type { Point } from '../types.js';
import { readable } from './dimension-line.js';
import { type FlatLength, type FlatOrdinate, OUTWARD } from './types.js';

/** A direction in which a length may stand off from its view. */
export interface Way {
  outward: Point;
  /** The ends of its dimension line at an offset of 0. */
  feet: [Point, Point];
  /** The sine between its extension lines and its dimension line. */
  slant: number;
}

/** A direction is level or upright when its other part is smaller. */
export const SQUARE = 1e-3;
/** Extension lines that lie flatter than this to the dimension line cannot be read. */
const LEAST_SLANT = 0.2;
/** Turns each side a little, so that of two directions that suit it equally, as in an isometric view, it names one. */
const TIE_BREAK = 0.01;

export const edgesOf = ({ minX, minY, maxX, maxY }: Box): Record<Side, number> => ({
  top: -minY,
  bottom: maxY,
  left: -minX,
  right: maxX,
});

/** Such a one stands in a row beside the view. */
export const isSquare = (length: FlatLength | FlatOrdinate): boolean =>
  length.type === 'ordinate' ||
  (!length.extensions && Math.min(Math.abs(length.along[0]), Math.abs(length.along[1])) < SQUARE);

/** Its line runs across the part, as the diameter of a long shaft does. */
export const isAcross = (length: FlatLength): boolean =>
  isSquare(length) && length.side !== undefined && Math.abs(dot(length.along, OUTWARD[length.side])) > 0.5;

export function waysOf(outline: Outline, length: FlatLength | FlatOrdinate): Way[] {
  const { from, to, along } = length;
  if (length.type === 'ordinate' || isSquare(length)) {
    const sides: Side[] = Math.abs(along[0]) > Math.abs(along[1]) ? ['bottom', 'top'] : ['left', 'right'];
    return sides.map((side) => {
      const outward = OUTWARD[side];
      const footOf = (end: Point): Point => moved(end, outward, edgesOf(outline.box)[side] - dot(end, outward));
      return { outward, feet: [footOf(from), footOf(to)], slant: 1 };
    });
  }
  const directions = (length.extensions ?? [leftTurn(along)]).flatMap((one) => [one, reversed(one)]);
  return directions.flatMap((outward): Way[] => {
    const slant = cross(outward, along);
    if (Math.abs(slant) < LEAST_SLANT) return [];
    // How much further `to` already lies in the direction of the extension lines.
    const lead = cross(minus(to, from), along) / slant;
    const edge = Math.max(outline.exit(from, outward), outline.exit(to, outward) + lead);
    return [{ outward, feet: [moved(from, outward, edge), moved(to, outward, edge - lead)], slant: Math.abs(slant) }];
  });
}

export const feetAt = ({ feet, outward, slant }: Way, offset: number): [Point, Point] => [
  moved(feet[0], outward, offset / slant),
  moved(feet[1], outward, offset / slant),
];

/** The way that a side names, once the length has an offset. */
export function wayOn(side: Side, ways: readonly Way[]): Way | undefined {
  const wanted = moved(OUTWARD[side], leftTurn(OUTWARD[side]), -TIE_BREAK);
  return ways.toSorted((a, b) => dot(b.outward, wanted) - dot(a.outward, wanted))[0];
}

/** The side, offset and shift that put its dimension line through a point, with the number there. */
export function placeThrough(
  outline: Outline,
  length: FlatLength | FlatOrdinate,
  point: Point,
): { side: Side; offset: number; shift: number } {
  const { along } = length;
  const ways = waysOf(outline, length);
  const places = SIDES.flatMap((side) => {
    const way = wayOn(side, ways);
    if (!way) return [];
    const offset = cross(minus(point, way.feet[0]), along) * Math.sign(cross(way.outward, along));
    const [start, end] = feetAt(way, offset);
    const shift = dot(minus(point, moved(start, minus(end, start), 0.5)), readable(along));
    // Outside the view, with the number near the middle, on the side that says it best.
    const score = Math.min(offset, 0) - Math.abs(shift) + 1e-3 * (offset + dot(way.outward, OUTWARD[side]));
    return { side, offset, shift, score };
  });
  const { side, offset, shift } = places.sort((a, b) => b.score - a.score)[0] ?? { side: 'top', offset: 0, shift: 0 };
  return { side, offset, shift };
}
