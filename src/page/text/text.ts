import type { Bezier, Path } from '../curves.js';
import { placePath, turnPath } from '../paths.js';
import type { Point, Text } from '../types.js';

const ANCHOR_SHARES = { start: 0, middle: 0.5, end: 1 };

/** A name or label as one line, free of the characters that XML forbids and that would end a DXF record. */
export function singleLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

/** One line with single spaces, as an SVG viewer would show it anyway. */
export const plainText = (text: string): string => singleLine(text).replace(/ +/g, ' ').trim().normalize();

/** Before it is turned. */
export function leftOf({ text, x, anchor, size, typeface }: Text): number {
  return x - ANCHOR_SHARES[anchor] * size * typeface.widthEm(text);
}

/** Where its baseline starts, turned as it is. */
export function startOf(text: Text): Point {
  const { x, y, angleRad = 0 } = text;
  const ahead = leftOf(text) - x;
  return [x + ahead * Math.cos(angleRad), y + ahead * Math.sin(angleRad)];
}

/** The letters as shapes to fill, which need no installed font. */
export function outlinesOf(text: Text): Path[] {
  const { size, typeface, angleRad, slantRad } = text;
  const start = startOf(text);
  return typeface
    .outlines(text.text)
    .map((path) => (slantRad ? slanted(path, Math.tan(slantRad)) : path))
    .map((path) => placePath(angleRad ? turnPath(path, angleRad) : path, size, ...start));
}

/** Of a letter, whose curves are all Béziers. */
function slanted({ points, closed, curves }: Path, lean: number): Path {
  const shear = (pairs: ArrayLike<number>): number[] =>
    Array.from(pairs, (value, at) => (at % 2 ? value : value - lean * pairs[at + 1]));
  return {
    points: shear(points),
    closed,
    curves: curves?.map((curve) => curve && (shear(curve as Bezier) as unknown as Bezier)),
  };
}
