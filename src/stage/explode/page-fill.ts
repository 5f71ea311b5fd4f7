import type { Vector3 } from 'three';
import { once } from '../../spec/once.js';
import type { Planned } from '../build/planned.js';
import type { Pose } from '../build/poser.js';
import { basisLookingFrom, type ViewBasis } from '../camera/views.js';
import { supportOf, WORLD_AXES } from '../support-function.js';
import { Chain, type Extents, type Fold } from './fold.js';

/** The picture that an exploded view is laid out for. */
export interface ExplodeTarget {
  view: ViewBasis;
  /** Its width over its height. */
  aspect: number;
  /** False when the model is seen from other sides too, as on a sheet or a turntable. */
  isFixed: boolean;
  mayTurn: boolean;
  mayFold: boolean;
}

export interface PageFill {
  /** The camera's upward direction, if it is not the model's. */
  up?: Vector3;
  fold?: Fold;
}

/** How many times larger the parts must be drawn to be worth laying the model on its side, a further row, or a trail. */
const WORTH = { turning: 1.3, row: 1.3, lostTrail: 1.03 };
/** Only a drawing whose rectangle covers less than this share of the picture is turned. */
const SLIVER = 0.38;
const MOST_ROWS = 4;
/** An axis that points at the viewer by more than this cosine would not read as upright. */
const STEEPEST_UP = 0.85;

/** Turns a long chain of parts, or folds it into rows, where that draws them much larger. */
export function fillPage(planned: Planned, pose: Pose, { view, aspect, mayTurn, mayFold }: ExplodeTarget): PageFill {
  if (!mayTurn && !mayFold) return {};
  const extentsAlong = once((direction: Vector3): Extents => {
    const directions = [direction.clone().negate(), direction];
    return planned.shown.map((mesh, body) => {
      const [behind, ahead] = supportOf(mesh ? [mesh] : [])(directions);
      const shift = pose.offsets[body]?.dot(direction) ?? 0;
      return [shift - behind, shift + ahead];
    });
  });
  const sizeIn = ({ right, up }: ViewBasis, fold?: Fold): number[] =>
    [right, up].map((side) => {
      let [least, most] = [Infinity, -Infinity];
      for (const [body, [from, to]] of extentsAlong(side).entries()) {
        const shift = fold?.shiftOf(body).dot(side) ?? 0;
        [least, most] = [Math.min(least, from + shift), Math.max(most, to + shift)];
      }
      for (const corner of fold?.corners ?? [])
        [least, most] = [Math.min(least, corner.dot(side)), Math.max(most, corner.dot(side))];
      return most - least;
    });
  const scaleOf = (basis: ViewBasis, fold?: Fold): number => {
    const [width, height] = sizeIn(basis, fold);
    return Math.min(aspect / width, 1 / height);
  };
  const [width, height] = sizeIn(view);
  const isSliver = (width * height * scaleOf(view) ** 2) / aspect < SLIVER;

  const ups = WORLD_AXES.filter((axis) => mayTurn && isSliver && Math.abs(axis.dot(view.back)) < STEEPEST_UP).map(
    (axis) => axis.clone().multiplyScalar(Math.sign(axis.dot(view.back)) || 1),
  );
  const chain = mayFold ? Chain.of(planned, pose, view, extentsAlong) : undefined;
  let [best, most]: [PageFill, number] = [{}, 0];
  for (const up of [undefined, ...ups]) {
    const turned = up ? basisLookingFrom(view.back, up) : view;
    const folds = Array.from({ length: MOST_ROWS - 1 }, (_, more) => chain?.folds(more + 2, turned) ?? []).flat();
    for (const fold of [undefined, ...folds]) {
      const folding = fold ? WORTH.row ** (fold.rowCount - 1) * WORTH.lostTrail ** fold.lostTrails : 1;
      const merit = scaleOf(turned, fold) / (up ? WORTH.turning : 1) / folding;
      if (merit > most) [best, most] = [{ up, fold }, merit];
    }
  }
  return best;
}
