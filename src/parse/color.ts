import { rgb } from 'culori/css';
import type { Rgba } from '../spec/parameters.js';

const clamp = (channel: number): number => Math.min(1, Math.max(0, channel));

/** Any CSS colour as sRGB, or undefined when the text is none. */
export function parseColor(text: string): Rgba | undefined {
  const color = rgb(text.trim().toLowerCase());
  return color && [clamp(color.r ?? 0), clamp(color.g ?? 0), clamp(color.b ?? 0), clamp(color.alpha ?? 1)];
}
