import type { Rgba } from '../../spec/parameters.js';

/** 0xrrggbb. */
export function packRgb(color: Rgba): number {
  const byte = (channel: number): number => Math.round(Math.min(Math.max(color[channel], 0), 1) * 255);
  return (byte(0) << 16) | (byte(1) << 8) | byte(2);
}

/** `#rrggbb`, with no alpha. */
export function hexColor(color: Rgba): string {
  return `#${packRgb(color).toString(16).padStart(6, '0')}`;
}
