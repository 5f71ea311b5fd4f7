import type { Lettering } from '../lettering.js';
import { circle, polyline, stadium } from '../paths.js';
import type { Group, Pen } from '../types.js';
import type { Balloon } from './types.js';

// In radii of a balloon.
const FONT_SIZE = 1.12;
const TEXT_PADDING = 0.36;
const LONG_TEXT_PADDING = 0.6;
const DOT_RADIUS = 0.15;

export interface Callout extends Balloon {
  text: string;
  /** The name of the part that the leader ends on. */
  part: string;
}

/** How far a balloon is drawn out to each side for a text this wide, in radii. */
export function stretchFor(widthEm: number): number {
  const beyondCircle = (widthEm * FONT_SIZE) / 2 - 1;
  return beyondCircle + TEXT_PADDING > 0 ? beyondCircle + LONG_TEXT_PADDING : 0;
}

export function drawCallout(callout: Callout, pen: Pen, { typeface, ink, paper }: Lettering): Group {
  const { text, part, x, y, radius, stretch, from, to } = callout;
  const size = FONT_SIZE * radius;
  const baseline = y + (size * typeface.capHeightEm) / 2;
  return {
    type: 'group',
    role: 'callout',
    part,
    items: [
      { type: 'shape', role: 'leader', paths: [polyline(from.x, from.y, to.x, to.y)], pen },
      { type: 'shape', role: 'dot', paths: [circle(to.x, to.y, DOT_RADIUS * radius)], fill: ink },
      { type: 'shape', role: 'balloon', paths: [stadium(x, y, radius, stretch)], pen, fill: paper },
      { type: 'text', text, x, y: baseline, anchor: 'middle', size, color: ink, typeface },
    ],
  };
}
