import { plainText } from './text.js';
import type { Typeface } from './typeface.js';

/** From baseline to baseline, in ems. */
export const LINE_HEIGHT = 1.3;
/** With its accents. `Intl.Segmenter` copies the whole word for each letter, which takes quadratic time and memory. */
const LETTER = /.\p{M}*/gu;
const DIRECTION_MARKS = { ltr: '\u200e', rtl: '\u200f' };

/**
 * Lines of at most this width, broken at spaces and line ends. A word that is too long is broken after its hyphens,
 * slashes and underscores, as CAD names have them, or else between letters.
 */
export function wrap(text: string, widthEm: number, typeface: Typeface): string[] {
  const fits = (line: string): boolean => typeface.widthEm(line) <= widthEm;
  const piecesOf = (word: string): string[] =>
    fits(word)
      ? [word]
      : word.split(/(?<=[-_/])/).flatMap((piece) => (fits(piece) ? piece : (piece.match(LETTER) ?? [])));
  return text
    .trim()
    .split(/\r\n?|\n/)
    .flatMap((written) => {
      const paragraph = plainText(written);
      if (fits(paragraph)) return [paragraph];
      const lines = [''];
      const append = (gap: string, piece: string): void => {
        const last = lines[lines.length - 1];
        if (last === '') lines[lines.length - 1] = piece;
        else if (fits(last + gap + piece)) lines[lines.length - 1] += gap + piece;
        else lines.push(piece);
      };
      for (const word of paragraph.split(' ')) {
        for (const [at, piece] of piecesOf(word).entries()) append(at ? '' : ' ', piece);
      }
      // Each line is set alone, so one that starts with a word of the other direction is marked with its paragraph's.
      const direction = typeface.directionOf(paragraph);
      return lines.map((line) => (typeface.directionOf(line) === direction ? line : DIRECTION_MARKS[direction] + line));
    });
}
