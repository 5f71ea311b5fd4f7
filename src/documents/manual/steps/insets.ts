import { Box3, Vector3 } from 'three';
import type { Move } from '../../../assembly/types.js';
import type { UpAxis } from '../../../spec/views.js';
import { basisOf, cheapest, type StepView } from '../../../stage/build/step-views.js';
import { SHARES } from '../../../stage/build/survey.js';
import { type ViewBasis, viewAngles } from '../../../stage/camera/views.js';
import { type Action, apparentSizeOf, offsetOf } from './action.js';
import { tailOf } from './arrows.js';

/** Sizes of a piece on an A4 page, in millimetres. */
export const SIZES = {
  /** A smaller one is magnified. */
  legible: 4.2,
  /** One that an earlier step has shown need only be found. */
  familiar: 2.2,
  /** When even the step's largest is smaller than this, all of the action is magnified. */
  prominent: 9,
  /** What an inset makes of its smallest piece and of its largest, if it can, and no more: the rest is surroundings. */
  magnified: { smallest: 8, largest: 15 },
};
/** A smaller gain is not worth an inset. */
export const LEAST_ZOOM = 1.7;
/** For the arrow behind a screw, in sizes of the screw. */
const ARROW_ROOM = 0.5;
const MOST_INSETS = 3;
const MOST_SECOND_LOOKS = 2;
/** The share of the disc's diameter that the action may fill. */
const FILL = 0.86;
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
  /** It holds all of the step's action, and the picture beside it only says where that is. */
  isWhole?: boolean;
  isOtherSide?: boolean;
  /** Bodies that are left out, since they hide the action from every side. */
  without: number[];
}

/** The scale that an inset aims at, in millimetres of the page to a unit of the model. */
function wantedScale({ moves, isOtherSide }: Focus, unit: number): number {
  const sizes = moves.map(({ piece }) => apparentSizeOf(piece));
  const { smallest, largest } = SIZES.magnified;
  // Another side takes more of its surroundings to be recognised.
  return (isOtherSide ? 0.7 : 1) * unit * Math.max(smallest / Math.min(...sizes), largest / Math.max(...sizes));
}

export const wantedDiameter = (focus: Focus, unit: number): number =>
  (2 * focus.radius * wantedScale(focus, unit)) / FILL;

/** In a disc of this diameter. It is no less than `least`, if the action fits. */
export const scaleOf = (focus: Focus, diameter: number, least: number, unit: number): number =>
  Math.min((diameter * FILL) / (2 * focus.radius), Math.max(least, wantedScale(focus, unit)));

/** Views from other sides, for the pieces that the step's own view hides, or whose seats it hides. */
export function secondLooks(action: Action, up: UpAxis): Focus[] {
  const { step, sights, survey, sightlines } = action;
  const isLed = ({ joint }: Move): boolean =>
    step.moves.some((other, index) => joint && other.joint === joint && sights[index].seat >= HIDDEN_SEAT);
  const isSeated = (move: Move, index: number): boolean => sights[index].seat >= HIDDEN_SEAT || isLed(move);
  const seatShown = new Set([...step.moves.filter(isSeated).map(({ piece }) => piece.key), ...stackedKeys(action)]);
  const isWanting = (index: number): boolean => {
    const move = step.moves[index];
    // One of a pattern shows where the others go.
    return sights[index].piece < SHARES.lost || (move.path.length > 0 && !seatShown.has(move.piece.key));
  };
  let wanted = [...step.moves.keys()].filter(isWanting);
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
    const others = survey.opaque.filter((other) => !other.move || !moves.includes(other.move));
    const without = lost
      .flatMap((index) => sightlines.hidingPiece(step.moves[index], basis.back, others))
      .map(({ body }) => body);
    looks.push({ ...focusOn(moves, action, basis), view, isOtherSide: true, without: [...new Set(without)] });
    for (const index of shown) if (own[index].seat >= HIDDEN_SEAT) seatShown.add(step.moves[index].piece.key);
    wanted = isLast ? [] : wanted.filter((index) => !shown.includes(index) && isWanting(index));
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
  const sizeOnPage = ({ piece }: Move, at: number = scale): number => (apparentSizeOf(piece) * at) / unit;
  const scaleIn = (focus: Focus): number =>
    scaleOf(focus, diameters[Number(Boolean(focus.isWhole))], LEAST_ZOOM * scale, unit);
  const gains = (focus: Focus): boolean => scaleIn(focus) >= LEAST_ZOOM * scale;
  const on = (moves: Move[]): Focus => focusOn(moves, action, outline.basis);
  if (moving.length === 0) return [];

  const focuses: Focus[] = [];
  const served = new Set(
    looks.flatMap((look) =>
      look.moves.filter((move) => sizeOnPage(move, scaleIn(look)) >= SIZES.legible).map(({ piece }) => piece.key),
    ),
  );
  for (const key of stackedKeys(action)) served.add(key);
  for (const move of moving) {
    if (action.familiar.has(move.piece.key) && sizeOnPage(move) >= SIZES.familiar) served.add(move.piece.key);
  }
  const serve = (focus: Focus): void => {
    focuses.push(focus);
    const own = scaleIn(focus);
    for (const move of focus.moves)
      if (!focus.isWhole || sizeOnPage(move, own) >= 0.8 * SIZES.legible) served.add(move.piece.key);
  };
  const isSlight =
    moving.every((move) => sizeOnPage(move) < SIZES.prominent) ||
    moving.some((move) => sizeOnPage(move) < SIZES.legible && !served.has(move.piece.key));
  const whole = { ...on(moving), isWhole: true };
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

/** A stack's diagram shows these, and where they go. */
const stackedKeys = ({ heading }: Action): string[] =>
  heading.stacks.flatMap(({ members }) => members.flatMap((member) => member?.unit.key ?? []));

function focusOn(
  moves: Move[],
  { sightlines, arrows, view }: Action,
  basis: ViewBasis,
  withSeats: boolean = true,
): Focus {
  const points = moves.flatMap((move) => [
    ...sightlines.samplesOf(move.piece).map(({ point }) => point.clone().add(offsetOf(move))),
    ...(withSeats ? (arrows.get(move) ?? []).flat() : []),
    ...(withSeats && move.piece === move.joint?.fastener && move.path.length > 0
      ? [tailOf(move, sightlines, ARROW_ROOM * apparentSizeOf(move.piece))]
      : []),
  ]);
  const axes = [basis.right, basis.up, basis.back];
  const seen = points.map((point) => new Vector3(...axes.map((axis) => point.dot(axis))));
  const centre = new Box3().setFromPoints(seen).getCenter(new Vector3());
  const radius = seen.reduce((most, { x, y }) => Math.max(most, Math.hypot(x - centre.x, y - centre.y)), 0);
  const middle = axes.reduce((sum, axis, k) => sum.addScaledVector(axis, centre.getComponent(k)), new Vector3());
  return { moves, view, basis, middle, radius, without: [] };
}
