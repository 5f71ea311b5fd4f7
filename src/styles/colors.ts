import { Color, SRGBColorSpace } from 'three';
import { InkwrightError } from '../spec/errors.js';
import type { ParameterValue, Rgba } from '../spec/parameters.js';

/** Takes what three's Color takes, `transparent`, or three or four sRGB numbers. */
export function toRgba(value: ParameterValue, name: string): Rgba {
  if (Array.isArray(value) && value.length >= 3) return [value[0], value[1], value[2], value[3] ?? 1];
  if (value === 'transparent') return [0, 0, 0, 0];
  const color = new Color(Number.NaN, 0, 0);
  if (typeof value === 'string' || typeof value === 'number' || (typeof value === 'object' && 'isColor' in value)) {
    color.set(value as string | number | Color);
  }
  if (Number.isNaN(color.r)) throw new InkwrightError(`${name} is ${JSON.stringify(value)}, which is not a colour`);
  const { r, g, b } = color.getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return [r, g, b, 1];
}

export function premultiplied([red, green, blue, alpha]: Rgba): Rgba {
  return [red * alpha, green * alpha, blue * alpha, alpha];
}
