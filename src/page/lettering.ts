import type { Rgba } from '../spec/parameters.js';
import type { Typeface } from './text/typeface.js';
import { LINE_HEIGHT } from './text/wrap.js';
import type { Text } from './types.js';

/** What all of a page's annotation is drawn with. */
export interface Lettering {
  typeface: Typeface;
  ink: Rgba;
  paper: Rgba;
}

/** One line under the other from `y` down, each with its capitals in the middle of its line's height. */
export function setLines(
  lines: readonly string[],
  { x, y, size, anchor, role }: Pick<Text, 'x' | 'y' | 'size' | 'anchor' | 'role'>,
  { typeface, ink }: Lettering,
): Text[] {
  return lines.flatMap((text, line): Text | [] => {
    const baseline = y + size * ((line + 0.5) * LINE_HEIGHT + typeface.capHeightEm / 2);
    return text === '' ? [] : { type: 'text', text, x, y: baseline, size, anchor, role, color: ink, typeface };
  });
}
