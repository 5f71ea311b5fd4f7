import { Color, SRGBColorSpace } from 'three';
import type { ParameterValue, Rgba } from '../../spec/parameters.js';

const LINE_SHADE = 0.45;

export function toRgba(value: ParameterValue): Rgba {
  if (Array.isArray(value)) return [value[0], value[1], value[2], value[3] ?? 1];
  const { r, g, b } = new Color(value as Color | string).getRGB({ r: 0, g: 0, b: 0 }, SRGBColorSpace);
  return [r, g, b, 1];
}

export function darkerShade([r, g, b]: Rgba): Rgba {
  return [r * LINE_SHADE, g * LINE_SHADE, b * LINE_SHADE, 1];
}

/** 0xrrggbb. */
export function packRgb(color: Rgba): number {
  const byte = (channel: number): number => Math.round(Math.min(Math.max(color[channel], 0), 1) * 255);
  return (byte(0) << 16) | (byte(1) << 8) | byte(2);
}

/** `#rrggbb`, with no alpha. */
export function hexColor(color: Rgba): string {
  return `#${packRgb(color).toString(16).padStart(6, '0')}`;
}
