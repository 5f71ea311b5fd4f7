import { heading, moved, reachOf } from '../plane.js';
import type { Point } from '../types.js';
import type { Draft } from './draft.js';

/** From the upper right, where a reader looks first. */
const HEADINGS = [-45, -135, 45, 135, -90, 90, 0, 180, -22, -68, -112, -158, 22, 68, 112, 158].map((degrees) =>
  heading((degrees * Math.PI) / 180),
);
const STEP_MM = 1;
/** A tag that is further from its circle gets a line to it. */
const BESIDE_MM = 2.5;
const FURTHEST_MM = 60;

/** Writes a few letters at the nearest clear place outside a circle. False if there is none. */
export function placeTag(draft: Draft, text: string, at: Point, radius: number, height: number): boolean {
  const { bar } = draft.label(text, at, [1, 0], height);
  for (let gap = 0; gap <= FURTHEST_MM; gap += STEP_MM) {
    for (const along of HEADINGS) {
      const label = draft.label(text, moved(at, along, radius + gap + reachOf(bar, along)), [1, 0], height);
      const line = [moved(at, along, radius), moved(at, along, radius + gap)] as const;
      const hasLine = gap > BESIDE_MM && radius > 0;
      if (!draft.isFree(label.bar) || (hasLine && draft.toll(...line) === Infinity)) continue;
      if (hasLine) draft.line('leader', ...line);
      draft.write(label);
      return true;
    }
  }
  return false;
}
