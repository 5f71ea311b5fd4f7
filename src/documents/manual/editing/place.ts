import { Box3, Vector3 } from 'three';
import { middleOf } from '../shot.js';
import type { Cell } from '../steps/cell.js';
import type { StepPlace } from './types.js';

export function placeOf({ action, box, area, frame, header, at, scale }: Cell): StepPlace {
  const { step, outline, placed, sightlines, survey, view } = action;
  const { right, up, back } = outline.basis;
  // A close-up turns about the new parts, and any other picture about the whole work.
  const subject = placed
    .filter(({ move }) => move || !frame)
    .reduce((all, { body, offset }) => all.union(sightlines.boxOf(body).clone().translate(offset)), new Box3());
  const [x, y] = frame ? middleOf(frame) : at;
  const pivot = outline.middle
    .clone()
    .addScaledVector(right, (x - at[0]) / scale)
    .addScaledVector(up, (at[1] - y) / scale)
    .addScaledVector(back, subject.getCenter(new Vector3()).dot(back));
  return {
    index: action.index - 1,
    pieces: step.moves.map(({ piece }) => piece.bodies),
    isCloseUp: frame !== undefined,
    box,
    taken: header.taken,
    view,
    frame: frame ?? area,
    pivot: pivot.toArray(),
    at: [x, y],
    scale,
    ghosts: survey.ghosts,
  };
}
