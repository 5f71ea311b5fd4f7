import type { Path } from '../curves.js';
import { placePath } from '../paths.js';
import type { Text } from '../types.js';

const ANCHOR_SHARES = { start: 0, middle: 0.5, end: 1 };

/** A name or label as one line, free of the characters that XML forbids and that would end a DXF record. */
export function singleLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

/** One line with single spaces, as an SVG viewer would show it anyway. */
export const plainText = (text: string): string => singleLine(text).replace(/ +/g, ' ').trim().normalize();

export function leftOf({ text, x, anchor, size, typeface }: Text): number {
  return x - ANCHOR_SHARES[anchor] * size * typeface.widthEm(text);
}

/** The letters as shapes to fill, which need no installed font. */
export function outlinesOf(text: Text): Path[] {
  const { y, size, typeface } = text;
  const left = leftOf(text);
  return typeface.outlines(text.text).map((path) => placePath(path, size, left, y));
}
