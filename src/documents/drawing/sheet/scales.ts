import type { PageSpec } from '../../../spec/scene.js';

/** ISO 216, on their sides. */
export const PAPERS = [
  { name: 'A4', widthMm: 297, heightMm: 210 },
  { name: 'A3', widthMm: 420, heightMm: 297 },
  { name: 'A2', widthMm: 594, heightMm: 420 },
  { name: 'A1', widthMm: 841, heightMm: 594 },
  { name: 'A0', widthMm: 1189, heightMm: 841 },
];

/** These are named, but never chosen. */
export const US_PAPERS = [
  { name: 'letter', widthMm: 279.4, heightMm: 215.9 },
  { name: 'legal', widthMm: 355.6, heightMm: 215.9 },
  { name: 'tabloid', widthMm: 431.8, heightMm: 279.4 },
];

export const paperNameOf = ({ widthMm, heightMm }: PageSpec): string | undefined =>
  [...PAPERS, ...US_PAPERS].find(
    (paper) => paper.widthMm === Math.max(widthMm, heightMm) && paper.heightMm === Math.min(widthMm, heightMm),
  )?.name;

/** The scales of ISO 5455, which go 1, 2, 5, from the greatest that is not above `most`. They never end. */
export function* scalesDownFrom(most: number): Generator<number, never> {
  for (let decade = Math.floor(Math.log10(most) + 1e-9); ; decade--) {
    for (const step of [5, 2, 1]) {
      const scale = Number(`${step}e${decade}`);
      if (scale <= most * (1 + 1e-9)) yield scale;
    }
  }
}
