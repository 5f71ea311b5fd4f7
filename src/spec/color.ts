import type { Rgba } from './parameters.js';

/** Where no line colour is set, a line has its part's sRGB colour times this, or times the style's `lineShade`. */
export const LINE_SHADE = 0.45;

/** The lines of clear glass and of ghosted parts are this strong, and grow to full strength with its opacity. */
export const GLASS_LINE_ALPHA = 0.4;

const GUIDE_GREY: Rgba = [0.2, 0.2, 0.2, 1];

/** The colour of a stroke, in pixels and vectors alike. A guide has no surface, and only glass has an opacity. */
export function strokeColor(given: Rgba | undefined, shade: number, surface?: Rgba, glassOpacity: number = 1): Rgba {
  const [red, green, blue, alpha] = given ?? (surface ? shadeOf(surface, shade) : GUIDE_GREY);
  return [red, green, blue, alpha * (1 - (1 - GLASS_LINE_ALPHA) * (1 - glassOpacity))];
}

/** `own` where it can be read on this paper, and else black or white. */
export function readableInk(own: Rgba | undefined, paper: Rgba): Rgba {
  if (own && Math.abs(lightness(own) - lightness(paper)) > 0.35) return own;
  return lightness(paper) > 0.45 ? [0, 0, 0, 1] : [1, 1, 1, 1];
}

function lightness([red, green, blue]: Rgba): number {
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

function shadeOf([red, green, blue]: Rgba, shade: number): Rgba {
  return [red * shade, green * shade, blue * shade, 1];
}

/** 0xrrggbb. */
export function packRgb(color: Rgba): number {
  const byte = (channel: number): number => Math.round(Math.min(Math.max(color[channel], 0), 1) * 255);
  return (byte(0) << 16) | (byte(1) << 8) | byte(2);
}
