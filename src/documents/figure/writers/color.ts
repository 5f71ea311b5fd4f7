import { packRgb } from '../../../spec/color.js';
import type { Rgba } from '../../../spec/parameters.js';

/** `#rrggbb`, with no alpha. */
export function hexColor(color: Rgba): string {
  return `#${packRgb(color).toString(16).padStart(6, '0')}`;
}
