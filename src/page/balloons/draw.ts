import type { Lettering } from '../lettering.js';
import { circle, polyline, stadium } from '../paths.js';
import type { Group, Item, Pen } from '../types.js';
import type { Balloon, Point } from './types.js';

// In radii of a balloon.
const FONT_SIZE = 1.12;
const TEXT_PADDING = 0.36;
const LONG_TEXT_PADDING = 0.6;
const DOT_RADIUS = 0.15;
const COUNT_SIZE = 0.86;
const COUNT_GAP = 0.22;

export interface Callout extends Balloon {
  text: string;
  /** The name of the part that the leader ends on. */
  part: string;
  /** How many there are, such as `4×`, if more than one. It stands on the balloon's outer side. */
  count?: string;
}

/** How far a balloon is drawn out to each side for a text this wide, in radii. */
export function stretchFor(widthEm: number): number {
  const beyondCircle = (widthEm * FONT_SIZE) / 2 - 1;
  return beyondCircle + TEXT_PADDING > 0 ? beyondCircle + LONG_TEXT_PADDING : 0;
}

/** The room that a count needs beside a balloon, and above or below one, in radii. */
export function roomForCount(count: string, { typeface }: Lettering): Point {
  return { x: COUNT_GAP + COUNT_SIZE * typeface.widthEm(count), y: COUNT_GAP + COUNT_SIZE * typeface.capHeightEm };
}

export function drawCallout(callout: Callout, pen: Pen, lettering: Lettering): Group {
  const { typeface, ink, paper } = lettering;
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
      ...drawCount(callout, lettering),
    ],
  };
}

function drawCount({ count, x, y, radius, stretch, outward }: Callout, { typeface, ink }: Lettering): Item[] {
  if (count === undefined) return [];
  const size = COUNT_SIZE * radius;
  const [halfWidth, halfHeight] = [(size * typeface.widthEm(count)) / 2, (size * typeface.capHeightEm) / 2];
  // The text's nearest corner or side keeps the gap from the rim.
  const lean = (component: number): number => Math.max(-1, Math.min(1, 2 * component));
  const rim = (1 + COUNT_GAP) * radius;
  const middle = x + outward.x * rim + lean(outward.x) * (stretch + halfWidth);
  const baseline = y + outward.y * rim + lean(outward.y) * halfHeight + halfHeight;
  return [{ type: 'text', text: count, x: middle, y: baseline, anchor: 'middle', size, color: ink, typeface }];
}
