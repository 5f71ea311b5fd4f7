import type { Rgba } from '../spec/parameters.js';
import type { Typeface } from './text/typeface.js';
import { LINE_HEIGHT, wrap } from './text/wrap.js';
import type { Text } from './types.js';

/** What all of a page's annotation is drawn with. */
export interface Lettering {
  typeface: Typeface;
  ink: Rgba;
  paper: Rgba;
}

type Setting = Pick<Text, 'x' | 'y' | 'size' | 'anchor' | 'role'>;

/** Wrapped text, to be set anywhere. */
export interface Paragraph {
  width: number;
  height: number;
  /** From `y` down. */
  at(x: number, y: number, anchor?: Text['anchor']): Text[];
}

/** With the middle of its capitals at `y`. */
export function setLine(text: string, { x, y, size, anchor, role }: Setting, { typeface, ink }: Lettering): Text {
  return { type: 'text', text, x, y: y + (size * typeface.capHeightEm) / 2, anchor, size, color: ink, typeface, role };
}

/** One line under the other from `y` down, each with its capitals in the middle of its line's height. */
export function setLines(
  lines: readonly string[],
  { x, y, size, anchor, role }: Setting,
  { typeface, ink }: Lettering,
): Text[] {
  return lines.flatMap((text, line): Text | [] => {
    const baseline = y + size * ((line + 0.5) * LINE_HEIGHT + typeface.capHeightEm / 2);
    return text === '' ? [] : { type: 'text', text, x, y: baseline, size, anchor, role, color: ink, typeface };
  });
}

/** What does not fit in `mostLines` ends in an ellipsis. The lines of a right-to-left text are flush right. */
export function paragraphOf(
  text: string,
  width: number,
  { size, role }: Pick<Text, 'size' | 'role'>,
  lettering: Lettering,
  mostLines: number = Infinity,
): Paragraph {
  const { typeface } = lettering;
  const all = text.trim() ? wrap(text, width / size, typeface) : [];
  const lines = all.slice(0, mostLines);
  if (all.length > mostLines) {
    const letters = [...lines[mostLines - 1]];
    while (letters.length > 1 && size * typeface.widthEm(`${letters.join('')}…`) > width) letters.pop();
    lines[mostLines - 1] = `${letters.join('')}…`;
  }
  const widest = size * lines.reduce((most, line) => Math.max(most, typeface.widthEm(line)), 0);
  const isFromRight = lines.length > 1 && typeface.directionOf(lines[0]) === 'rtl';
  return {
    width: widest,
    height: lines.length * LINE_HEIGHT * size,
    at: (x, y, anchor = 'start') =>
      isFromRight && anchor === 'start'
        ? setLines(lines, { x: x + widest, y, size, anchor: 'end', role }, lettering)
        : setLines(lines, { x, y, size, anchor, role }, lettering),
  };
}
