import { TURN } from '../curves.js';
import { arcPath } from '../paths.js';
import type { Point } from '../types.js';
import { readable } from './dimension-line.js';
import type { Draft, Label } from './draft.js';
import { angleOf, distance, heading, leftTurn, moved, reversed, towards } from './plane.js';
import { SIZES } from './sizes.js';
import type { FlatAngle } from './types.js';

/** In millimetres of radius. */
const PRICES = { view: 6, extension: 8, dimension: 80, leader: 40, arrow: 40 };
const WITHIN_OUTLINE = 12;
const LEAST_RADIUS_MM = 10;
const STEP_MM = 2;
const MOST_BEYOND_MM = 50;
const CHORDS = 6;

/** Draws the arc of an angle at the radius where it crosses least and its number stands clear. False if there is none. */
export function placeAngle(draft: Draft, { vertex, from, to, text, offset }: FlatAngle): boolean {
  const turn = (angleOf(towards(vertex, to)) - angleOf(towards(vertex, from)) + TURN) % TURN;
  const [first, last] = turn <= TURN / 2 ? [from, to] : [to, from];
  const startRad = angleOf(towards(vertex, first));
  const sweepRad = Math.min(turn, TURN - turn);
  const half = draft.widthOf(text) / 2;
  const on = (angleRad: number, radius: number): Point => moved(vertex, heading(angleRad), radius);
  // A level or upright arm is only a direction. Any other leads to a feature, which its line must reach.
  const arms = [first, last].map((end) => {
    const along = towards(vertex, end);
    return { along, reach: Math.abs(along[0] * along[1]) < 1e-3 ? 0 : distance(vertex, end) };
  });
  const most = Math.max(...arms.map(({ along }) => draft.outline.exit(vertex, along))) + MOST_BEYOND_MM;

  let best: { radius: number; label: Label; drawn: [number, number]; cost: number } | undefined;
  for (let radius = offset ?? LEAST_RADIUS_MM; radius < Math.max(most, (offset ?? 0) + 1); radius += STEP_MM) {
    const tail = fitsArrows(radius * sweepRad) ? 0 : SIZES.arrowTail / radius;
    const aside = (half + SIZES.arrowLength + SIZES.clearance) / radius;
    const fitsText = radius * sweepRad > 2 * (half + SIZES.clearance);
    for (const at of [...(fitsText ? [sweepRad / 2] : []), -aside, sweepRad + aside]) {
      const along = readable(leftTurn(heading(startRad + at)));
      const label = draft.label(text, on(startRad + at, radius + SIZES.textLift + SIZES.text / 2), along);
      if (!draft.isFree(label.bar)) continue;
      const drawn: [number, number] = [
        Math.min(-tail, at - half / radius),
        Math.max(sweepRad + tail, at + half / radius),
      ];
      const chordEnd = (chord: number): Point =>
        on(startRad + drawn[0] + ((drawn[1] - drawn[0]) * chord) / CHORDS, radius);
      let cost =
        radius + (at === sweepRad / 2 ? 0 : half) + (draft.outline.isClearOf(label.bar, 0) ? 0 : WITHIN_OUTLINE);
      for (let chord = 0; chord < CHORDS; chord++) cost += draft.toll(chordEnd(chord), chordEnd(chord + 1), PRICES);
      for (const { along, reach } of arms) {
        const end = moved(vertex, along, Math.max(reach, radius + SIZES.extensionOvershoot));
        cost += draft.toll(moved(vertex, along, SIZES.extensionGap), end, { dimension: PRICES.dimension });
      }
      if (cost < (best?.cost ?? Infinity)) best = { radius, label, drawn, cost };
    }
    if (best && (offset !== undefined || best.cost < radius)) break;
  }
  if (!best) return false;

  const { radius, label, drawn } = best;
  for (const { along, reach } of arms) {
    draft.extension(vertex, moved(vertex, along, Math.max(reach, radius + SIZES.extensionOvershoot)), along, 0);
  }
  draft.stroke('dimension', arcPath(...vertex, radius, startRad + drawn[0], drawn[1] - drawn[0]));
  // Each arrow lies along the chord that it covers.
  const back = ((fitsArrows(radius * sweepRad) ? 1 : -1) * SIZES.arrowLength) / radius;
  draft.arrow(on(startRad, radius), reversed(towards(on(startRad, radius), on(startRad + back, radius))));
  const endRad = startRad + sweepRad;
  draft.arrow(on(endRad, radius), towards(on(endRad - back, radius), on(endRad, radius)));
  draft.write(label);
  const through = on(startRad + sweepRad / 2, radius);
  draft.finish('angle', { dimension: { type: 'angle', vertex, from, to, through, unitsPerMm: draft.unitsPerMm } });
  return true;
}

const fitsArrows = (span: number): boolean => span >= 2 * SIZES.arrowLength + 1;
