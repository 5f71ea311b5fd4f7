import type { Vector2Like } from 'three';
import type { Lettering } from '../lettering.js';
import { setLine } from '../lettering.js';
import { circle, polyline, stadium } from '../paths.js';
import type { Group, Item, Pen, Shape } from '../types.js';
import type { Segment } from './segments.js';
import type { Balloon } from './types.js';

// In radii of a balloon.
const FONT_SIZE = 1.12;
/** A text that reaches no further to each side, as two digits do, stands in a circle. */
const MOST_IN_CIRCLE = 0.72;
const LONG_TEXT_PADDING = 0.6;
const DOT_RADIUS = 0.15;
const COUNT_SIZE = 0.86;
const COUNT_GAP = 0.22;

type Ringed = Pick<Balloon, 'x' | 'y' | 'radius' | 'stretch'>;

export interface Callout extends Balloon {
  text: string;
  /** The name of the part that the leader ends on. */
  part: string;
  /** How many there are, such as `4×`, if more than one. It stands on the balloon's outer side. */
  count?: string;
}

/** How far a balloon is drawn out to each side for a text this wide. That and `fontSize` are in radii. */
export function stretchFor(widthEm: number, fontSize: number = FONT_SIZE): number {
  const half = (widthEm * fontSize) / 2;
  return half > MOST_IN_CIRCLE ? half - 1 + LONG_TEXT_PADDING : 0;
}

/** The room that a count needs beside a balloon, and above or below one, in radii. */
export function roomForCount(count: string, { typeface }: Lettering): Vector2Like {
  return { x: COUNT_GAP + COUNT_SIZE * typeface.widthEm(count), y: COUNT_GAP + COUNT_SIZE * typeface.capHeightEm };
}

/** The ring of any balloon, in a figure, a manual or a drawing. It hides what lies under it. */
export function drawRing({ x, y, radius, stretch }: Ringed, pen: Pen, { paper }: Lettering): Shape {
  return { type: 'shape', role: 'balloon', paths: [stadium(x, y, radius, stretch)], pen, fill: paper };
}

/** An item's number in its ring. `fontSize` is in radii. */
export function drawBalloon(
  text: string,
  balloon: Ringed,
  pen: Pen,
  lettering: Lettering,
  fontSize: number = FONT_SIZE,
): Item[] {
  const { x, y, radius } = balloon;
  return [
    drawRing(balloon, pen, lettering),
    setLine(text, { x, y, size: fontSize * radius, anchor: 'middle' }, lettering),
  ];
}

/** With the dot in which it ends on its part, for a balloon of this radius. */
export function drawLeader({ from, to }: Segment, radius: number, pen: Pen, { ink }: Lettering): Item[] {
  return [
    { type: 'shape', role: 'leader', paths: [polyline(from.x, from.y, to.x, to.y)], pen },
    { type: 'shape', role: 'dot', paths: [circle(to.x, to.y, DOT_RADIUS * radius)], fill: ink },
  ];
}

export function drawCallout(callout: Callout, pen: Pen, lettering: Lettering): Group {
  const items = [
    ...drawLeader(callout, callout.radius, pen, lettering),
    ...drawBalloon(callout.text, callout, pen, lettering),
    ...drawCount(callout, lettering),
  ];
  return { type: 'group', role: 'callout', part: callout.part, items };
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
