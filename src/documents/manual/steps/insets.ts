import { Box3, Vector3 } from 'three';
import type { Move } from '../../../assembly/types.js';
import { basisOf, cheapest, SHARES, type StepView } from '../../../stage/build/step-views.js';
import { type Up, type ViewBasis, viewAngles } from '../../../stage/camera/views.js';
import { type Action, offsetOf, sizeOf } from './action.js';

/** Sizes of a piece on an A4 page, in millimetres. */
export const SIZES = {
  /** A smaller one is magnified. */
  legible: 4.2,
  /** When even the step's largest is smaller than this, all of the action is magnified. */
  prominent: 13,
};
/** A smaller gain is not worth an inset. */
const LEAST_ZOOM = 1.7;
const MOST_INSETS = 3;
const MOST_SECOND_LOOKS = 2;
/** Of the disc's diameter: what the action may fill, and what one piece may, so that its surroundings show. */
const FILLS = { action: 0.86, piece: 0.42 };
/** A seat is out of sight under this share of the most that can be seen of it. */
const HIDDEN_SEAT = 0.12;

/** What an inset shows. */
export interface Focus {
  moves: Move[];
  view: StepView;
  basis: ViewBasis;
  /** Of a sphere around the action, as far as the view can tell. */
  middle: Vector3;
  radius: number;
  /** A large disc, which takes more of the page than the whole work does. */
  isLarge?: boolean;
  /** Bodies that are left out, since they hide the action from every side. */
  without: number[];
}

/** Millimetres of the page to a unit of the model, in a disc of this diameter. */
export function scaleOf({ moves, radius }: Focus, diameter: number): number {
  const largest = Math.max(...moves.map(({ piece }) => sizeOf(piece)));
  return diameter * Math.min(FILLS.action / (2 * radius), FILLS.piece / largest);
}

/** Views from other sides, for the pieces that the step's own view hides, or whose seats it hides. */
export function secondLooks(action: Action, up: Up): Focus[] {
  const { step, sights, survey, placed, sightlines } = action;
  const isLed = ({ joint }: Move): boolean =>
    step.moves.some((other, index) => joint && other.joint === joint && sights[index].seat >= HIDDEN_SEAT);
  const isSeated = (move: Move, index: number): boolean => sights[index].seat >= HIDDEN_SEAT || isLed(move);
  const seatShown = new Set(step.moves.filter(isSeated).map(({ piece }) => piece.key));
  let wanted = [...step.moves.keys()].filter((index) => {
    const move = step.moves[index];
    // One of a pattern shows where the others go.
    return sights[index].piece < SHARES.lost || (move.path.length > 0 && !seatShown.has(move.piece.key));
  });
  const looks: Focus[] = [];
  while (wanted.length > 0 && looks.length < MOST_SECOND_LOOKS) {
    const choices = survey.views.map((view, at) => {
      const own = survey.sights[at];
      const shown = wanted.filter(
        (index) =>
          own[index].piece >= SHARES.lost && (own[index].seat >= HIDDEN_SEAT || sights[index].piece < SHARES.lost),
      );
      const quality = wanted.reduce((sum, index) => sum + own[index].piece + own[index].seat, 0) / (2 * wanted.length);
      // Seen from below, the work keeps the way up that it has beside the inset.
      const isFlipped = viewAngles(view.view).elevationDeg * viewAngles(action.view.view).elevationDeg < 0;
      return {
        view: { ...view, upsideDown: action.view.upsideDown },
        own,
        shown,
        cost: 0.1 * Number(isFlipped) - shown.length - quality,
      };
    });
    const { view, own, shown } = cheapest(choices);
    const isLast = looks.length === MOST_SECOND_LOOKS - 1 || shown.length === 0;
    const lost = isLast
      ? wanted.filter((index) => own[index].piece < SHARES.lost && sights[index].piece < SHARES.lost)
      : [];
    const moves = [...shown, ...lost].map((index) => step.moves[index]);
    if (moves.length === 0) break;
    const basis = basisOf(view, up);
    const without = lost.flatMap((index) => {
      const move = step.moves[index];
      const others = sightlines
        .near(move, offsetOf(move), basis.back, placed)
        .filter((other) => !other.move || !moves.includes(other.move));
      return sightlines.samplesOf(move.piece).flatMap(({ point, clearance }) => {
        const from = point.clone().add(offsetOf(move)).addScaledVector(basis.back, clearance);
        return sightlines.hiding(from, basis.back, others, true).map(({ body }) => body);
      });
    });
    looks.push({ ...focusOn(moves, action, basis), view, without: [...new Set(without)] });
    wanted = isLast ? [] : wanted.filter((index) => !shown.includes(index));
  }
  return looks;
}

/** Magnified insets for what is too small at this scale. `diameters` are those of a usual disc and of a large one. */
export function magnifiers(
  action: Action,
  looks: Focus[],
  scale: number,
  diameters: [number, number],
  unit: number,
): Focus[] {
  const { step, sights, outline } = action;
  const moving = step.moves.filter(({ path }, index) => path.length > 0 && sights[index].piece >= SHARES.lost);
  const sizeOnPage = ({ piece }: Move, at: number = scale): number => (sizeOf(piece) * at) / unit;
  const gains = (focus: Focus): boolean =>
    scaleOf(focus, diameters[Number(Boolean(focus.isLarge))]) >= LEAST_ZOOM * scale;
  const on = (moves: Move[]): Focus => focusOn(moves, action, outline.basis);
  if (moving.length === 0) return [];

  const focuses: Focus[] = [];
  const served = new Set(
    looks.flatMap((look) =>
      look.moves
        .filter((move) => sizeOnPage(move, scaleOf(look, diameters[0])) >= SIZES.legible)
        .map(({ piece }) => piece.key),
    ),
  );
  const serve = (focus: Focus): void => {
    focuses.push(focus);
    const own = scaleOf(focus, diameters[Number(Boolean(focus.isLarge))]);
    for (const move of focus.moves)
      if (!focus.isLarge || sizeOnPage(move, own) >= 0.8 * SIZES.legible) served.add(move.piece.key);
  };
  const isSlight =
    moving.every((move) => sizeOnPage(move) < SIZES.prominent) ||
    moving.some((move) => sizeOnPage(move) < SIZES.legible);
  const whole = { ...on(moving), isLarge: looks.length === 0 };
  if (isSlight && gains(whole)) serve(whole);

  const meritOf = (move: Move): number => {
    const { piece, seat } = sights[step.moves.indexOf(move)];
    return piece + seat;
  };
  for (const move of moving.toSorted((a, b) => meritOf(b) - meritOf(a))) {
    if (sizeOnPage(move) >= SIZES.legible || served.has(move.piece.key) || looks.length + focuses.length >= MOST_INSETS)
      continue;
    const joined = moving.filter((other) => other === move || (move.joint && other.joint === move.joint));
    const beside = joined.filter(({ direction }) => direction.dot(move.direction) > 0);
    const choices = [joined, beside, beside.filter((other) => sizeOnPage(other) < SIZES.legible), [move]].map(on);
    const focus = choices.find(gains) ?? [focusOn([move], action, outline.basis, false)].find(gains);
    if (focus) serve(focus);
  }
  return focuses;
}

function focusOn(
  moves: Move[],
  { sightlines, arrows, view }: Action,
  basis: ViewBasis,
  withSeats: boolean = true,
): Focus {
  const points = moves.flatMap((move) => [
    ...sightlines.samplesOf(move.piece).map(({ point }) => point.clone().add(offsetOf(move))),
    ...(withSeats ? (arrows.get(move) ?? []).flat() : []),
  ]);
  const axes = [basis.right, basis.up, basis.back];
  const seen = points.map((point) => new Vector3(...axes.map((axis) => point.dot(axis))));
  const centre = new Box3().setFromPoints(seen).getCenter(new Vector3());
  const radius = seen.reduce((most, { x, y }) => Math.max(most, Math.hypot(x - centre.x, y - centre.y)), 0);
  const middle = axes.reduce((sum, axis, k) => sum.addScaledVector(axis, centre.getComponent(k)), new Vector3());
  return { moves, view, basis, middle, radius, without: [] };
}
