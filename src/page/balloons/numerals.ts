import type { Path } from '../curves.js';
import type { Lettering } from '../lettering.js';
import type { Group, Pen } from '../types.js';
import type { Callout } from './draw.js';

/** 37 CFR 1.84(p)(3). */
export const LEAST_NUMERAL_MM = 3.2;

// In radii of the balloon whose place a numeral takes.
const FONT_SIZE = 1.4;
/** A leader swings no further from the straight line, which is known to cross no other. */
const MOST_SWING = 1.5;
/** As a share of a leader's length. */
const SWING = 0.2;

export const numeralHeight = (radius: number, { typeface }: Lettering): number =>
  FONT_SIZE * radius * typeface.capHeightEm;

/** A patent's reference numeral: bare, on a lead line that is curved so that it cannot be taken for an edge. */
export function drawNumeral({ text, part, x, y, radius, from, to }: Callout, pen: Pen, lettering: Lettering): Group {
  const { typeface, ink } = lettering;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const swing = Math.min(SWING, (MOST_SWING * radius) / Math.hypot(dx, dy)) * (Math.sign(dx * dy) || 1);
  const control = (along: number, aside: number): [number, number] => [
    from.x + along * dx - aside * dy,
    from.y + along * dy + aside * dx,
  ];
  const leader: Path = {
    points: [from.x, from.y, to.x, to.y],
    closed: false,
    curves: [[...control(0.35, -swing), ...control(0.65, swing)]],
  };
  const baseline = y + numeralHeight(radius, lettering) / 2;
  return {
    type: 'group',
    role: 'callout',
    part,
    items: [
      { type: 'shape', role: 'leader', paths: [leader], pen },
      { type: 'text', text, x, y: baseline, anchor: 'middle', size: FONT_SIZE * radius, color: ink, typeface },
    ],
  };
}
