import { PAPER_NAMES, ratioText, scalesDownFrom } from 'inkwright/figure';
import { wordsOf } from '../controls/field.js';

/** The scales that are offered reach this factor to either side of the present one. */
const SCALE_RANGE = 20;

export const PAGE_OPTIONS: Record<string, string> = Object.fromEntries(
  PAPER_NAMES.flatMap((name) =>
    ['landscape', 'portrait'].map((way) => [`${name}-${way}`, `${name.startsWith('A') ? name : wordsOf(name)} ${way}`]),
  ),
);

/** Those of ISO 5455, and the present one. */
export function scaleOptionsAround(scale: number): Record<string, string> {
  const scales = [scale];
  for (const own of scalesDownFrom(scale * SCALE_RANGE)) {
    if (own < scale / SCALE_RANGE) break;
    scales.push(own);
  }
  return Object.fromEntries(scales.sort((a, b) => b - a).map((own) => [ratioText(own), ratioText(own)]));
}
