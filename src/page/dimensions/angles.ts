import { TURN } from '../curves.js';
import { arcPath } from '../paths.js';
import { angleOf, barBetween, barsMeet, distance, heading, moved, reachOf, reversed, towards } from '../plane.js';
import type { Point } from '../types.js';
import type { Draft, Label } from './draft.js';
import { SIZES } from './sizes.js';
import type { FlatAngle } from './types.js';

/** In millimetres of radius beyond the feature. */
const PRICES = { view: 6, extension: 8, dimension: 80, leader: 40, arrow: 40 };
const WITHIN_OUTLINE = 30;
const OFF_MIDDLE = 12;
/** For each millimetre that the arc falls short of its feature. */
const TOO_SMALL = 0.3;
const LEAST_RADIUS_MM = 10;
const STEP_MM = 2;
const MOST_BEYOND_MM = 50;
const CHORDS = 6;
/** An arc that runs nearer to a circle of the view would merge with it. */
const BERTH_MM = 1;
/** How far past an end of the arc its number may stand, on a line. */
const SLIDES_MM = [0, 5, 10, 18];

/**
 * Draws the arc of an angle at the radius where it crosses least and its number stands clear, also of the arms of
 * those that come `later`. False if there is none.
 */
export function placeAngle(draft: Draft, angle: FlatAngle, later: readonly FlatAngle[]): boolean {
  const { vertex, from, to, text, offset } = angle;
  const turn = (angleOf(towards(vertex, to)) - angleOf(towards(vertex, from)) + TURN) % TURN;
  const [first, last] = turn <= TURN / 2 ? [from, to] : [to, from];
  const startRad = angleOf(towards(vertex, first));
  const sweepRad = Math.min(turn, TURN - turn);
  const size = draft.label(text, vertex).bar;
  const on = (angleRad: number, radius: number): Point => moved(vertex, heading(angleRad), radius);
  // A level or upright arm is only a direction. Any other leads to a feature, which its line must reach.
  const arms = [first, last].map((end) => {
    const along = towards(vertex, end);
    return { along, reach: Math.abs(along[0] * along[1]) < 1e-3 ? 0 : distance(vertex, end) };
  });
  const most = Math.max(...arms.map(({ along }) => draft.outline.exit(vertex, along))) + MOST_BEYOND_MM;
  const reach = Math.max(...arms.map((arm) => arm.reach));
  const reserved = later.flatMap((other) => [other.from, other.to].map((end) => barBetween(other.vertex, end)));

  let best: { radius: number; label: Label; drawn: [number, number]; lead: [Point, Point]; cost: number } | undefined;
  for (let radius = offset ?? LEAST_RADIUS_MM; radius < Math.max(most, (offset ?? 0) + 1); radius += STEP_MM) {
    const least = Math.max(radius - reach, TOO_SMALL * (reach - radius));
    if (best && least >= best.cost) break;
    const tail = fitsArrows(radius * sweepRad) ? 0 : SIZES.arrowTail / radius;
    const drawn: [number, number] = [-tail, sweepRad + tail];
    const lines = arms.map(({ along, reach }) =>
      barBetween(vertex, moved(vertex, along, Math.max(reach, radius + SIZES.extensionOvershoot))),
    );
    // The number is level: beyond the middle of the arc, or else beyond one of its ends.
    const places: [Point, Point][] = [
      [on(startRad + sweepRad / 2, radius), heading(startRad + sweepRad / 2)],
      [on(startRad - tail, radius), heading(startRad - tail - TURN / 4)],
      [on(startRad + sweepRad + tail, radius), heading(startRad + sweepRad + tail + TURN / 4)],
    ];
    const choices = places.flatMap(([point, away], rank) =>
      (rank > 0 ? SLIDES_MM : [0]).map((slide) => ({ point, away, rank, slide })),
    );
    for (const { point, away, rank, slide } of choices) {
      const lead: [Point, Point] = [point, moved(point, away, slide)];
      const label = draft.label(text, moved(lead[1], away, reachOf(size, away) + 0.2));
      // At the author's radius, a number that meets something is better than none.
      if (offset !== undefined) best ??= { radius, label, drawn, lead, cost: Infinity };
      if (!draft.isFree(label.bar) || [...lines, ...reserved].some((line) => barsMeet(line, label.bar))) continue;
      const chordEnd = (chord: number): Point =>
        on(startRad + drawn[0] + ((drawn[1] - drawn[0]) * chord) / CHORDS, radius);
      let cost =
        least +
        (rank > 0 ? OFF_MIDDLE + 2 * slide + draft.toll(...lead, PRICES) : 0) +
        (draft.outline.isClearOf(label.bar, 0) ? 0 : WITHIN_OUTLINE);
      for (let chord = 0; chord < CHORDS; chord++)
        cost += draft.toll(chordEnd(chord), chordEnd(chord + 1), PRICES, BERTH_MM);
      for (const { along, reach } of arms) {
        const end = moved(vertex, along, Math.max(reach, radius + SIZES.extensionOvershoot));
        cost += draft.toll(moved(vertex, along, SIZES.extensionGap), end, { dimension: PRICES.dimension });
      }
      if (cost < (best?.cost ?? Infinity)) best = { radius, label, drawn, lead, cost };
    }
    if (best && offset !== undefined) break;
  }
  if (!best) return false;

  const { radius, label, drawn, lead } = best;
  if (distance(...lead) > 0) draft.line('dimension', ...lead);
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
  const dimension = { type: 'angle', vertex, from, to, through, unitsPerMm: draft.unitsPerMm } as const;
  draft.finish('angle', { of: angle, grip: through, dimension });
  return true;
}

const fitsArrows = (span: number): boolean => span >= 2 * SIZES.arrowLength + 1;
