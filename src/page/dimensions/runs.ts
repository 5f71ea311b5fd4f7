import type { Typeface } from '../text/typeface.js';
import { SIZES } from './sizes.js';

/** A stretch of a dimension's text. `start` counts from the text's left end, and `rise` from its baseline. */
export interface Run {
  text: string;
  start: number;
  rise: number;
  width: number;
  height: number;
  role?: 'upper deviation' | 'lower deviation';
}

type Measuring = Pick<Typeface, 'widthEm' | 'capHeightEm'>;

/** Two deviations after a size, such as `20 +0.2/−0.1`. */
const DEVIATIONS = /^(.*\d°? )([+−][\d.]+°?|0)\/([+−][\d.]+°?|0)(?![\d.])(.*)$/;
/** In heights of the text: that of a deviation, and the gap between the two. So they stay within the text's clearance. */
const STACK = { height: 0.62, gap: 0.2 };

/** Two deviations stand one above the other, as in ISO 129-1. Any other text is one run. */
export function runsOf(text: string, typeface: Measuring, height: number = SIZES.text): Run[] {
  const run = (words: string, start: number, own: number = height, rise: number = 0): Run => ({
    text: words,
    start,
    rise,
    width: (typeface.widthEm(words) * own) / typeface.capHeightEm,
    height: own,
  });
  const [, before, upper, lower, after] = DEVIATIONS.exec(text) ?? [];
  if (!before) return [run(text, 0)];
  const [small, gap] = [STACK.height * height, STACK.gap * height];
  const size = run(before.trimEnd(), 0);
  const start = size.width + gap;
  // A zero has no sign, and stands in line with the other's first digit.
  const deviation = (words: string, rise: number): Run =>
    run(words, start + (words === '0' ? run('+', 0, small).width : 0), small, rise);
  const stack: Run[] = [
    { ...deviation(upper, (height + gap) / 2), role: 'upper deviation' },
    { ...deviation(lower, (height - gap) / 2 - small), role: 'lower deviation' },
  ];
  const space = after.startsWith(' ') ? 2 * gap : 0;
  return [size, ...stack, ...(after.trim() ? [run(after.trim(), widthOfRuns(stack) + space)] : [])];
}

export const widthOfRuns = (runs: readonly Run[]): number => Math.max(...runs.map(({ start, width }) => start + width));

/** In millimetres at the usual height, of all that drawing these texts measures. */
export function widthsOf(texts: readonly string[], typeface: Measuring): Record<string, number> {
  const pieces = ['+', ...texts.flatMap((text) => runsOf(text, typeface).map((run) => run.text))];
  return Object.fromEntries(pieces.map((text) => [text, runsOf(text, typeface)[0].width]));
}
