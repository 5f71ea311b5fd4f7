import type { Pixels } from '../pixels.js';
import { Coverage } from './coverage.js';
import { coverFill } from './fill.js';
import type { Mark } from './marks.js';
import { coverStroke } from './stroke.js';

/** Paints marks over a band of the picture, whose first row is `top`. It is plain arithmetic, the same everywhere. */
export function paintMarks(band: Pixels, top: number, marks: readonly Mark[]): void {
  const within = marks.filter((mark) => mark.bottom > top && mark.top < top + band.height);
  if (within.length === 0) return;
  const coverage = new Coverage(band, top);
  for (const [index, mark] of within.entries()) {
    if (mark.widthPx === undefined) coverFill(coverage, mark);
    else coverStroke(coverage, mark);
    const next = within[index + 1];
    const isAlike =
      next?.gradient === mark.gradient && next?.color.every((value, channel) => value === mark.color[channel]);
    // Glazes of one colour add up.
    const isGlaze = mark.widthPx === undefined && mark.color[3] < 1;
    if (!isAlike || isGlaze) coverage.lay(mark.color, mark.gradient);
  }
}
