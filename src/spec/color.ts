import type { Rgba } from './parameters.js';

/** Where no line colour is set, a line has its part's sRGB colour times this. */
export const LINE_SHADE = 0.45;

export function lineShadeOf([red, green, blue]: Rgba): Rgba {
  return [red * LINE_SHADE, green * LINE_SHADE, blue * LINE_SHADE, 1];
}
