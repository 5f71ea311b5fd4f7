import type { Typeface } from '../layout-types.js';

/** A hundredth of a pixel is finer than any printer, and keeps files short. */
export function roundPx(value: number): number {
  return Math.round(value * 100) / 100;
}

const HUNDREDTHS = Array.from({ length: 100 }, (_, hundredths) => String(hundredths / 100).slice(1));

/** The text of `roundPx`, for the points of strokes. Printing a whole number is several times quicker than a fraction. */
export function pxText(value: number): string {
  const hundredths = Math.round(Math.abs(value) * 100);
  const text = Math.floor(hundredths / 100) + HUNDREDTHS[hundredths % 100];
  return value < 0 ? `-${text}` : text;
}

/** A name or label as one line, free of the characters that XML forbids and that would end a DXF record. */
export function singleLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

/** Measured on a digit, since old fonts do not state it. */
export function capHeightEm({ font }: Typeface): number {
  const height = font.layout('1').glyphs[0].bbox.maxY;
  return height > 0 ? height / font.unitsPerEm : 0.7;
}
