import { packRgb } from '../spec/color.js';
import type { Rgba } from '../spec/parameters.js';

const HUNDREDTHS = Array.from({ length: 100 }, (_, hundredths) => String(hundredths / 100).slice(1));

/**
 * To a hundredth of a pixel, which is finer than any printer and keeps files short. Printing a whole number is several
 * times quicker than a fraction.
 */
export function pxText(value: number): string {
  const hundredths = Math.round(Math.abs(value) * 100);
  const text = Math.floor(hundredths / 100) + HUNDREDTHS[hundredths % 100];
  return value < 0 && hundredths > 0 ? `-${text}` : text;
}

export const degreesOf = (angleRad: number): number => +((angleRad * 180) / Math.PI).toFixed(6);

/** `#rrggbb`, with no alpha. */
export function hexColor(color: Rgba): string {
  return `#${packRgb(color).toString(16).padStart(6, '0')}`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** As text of XML or HTML, in an element or in a quoted attribute. */
export const escapeMarkup = (text: string): string => text.replace(/[&<>"]/g, (sign) => ENTITIES[sign]);
