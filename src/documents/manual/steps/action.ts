import { Vector3 } from 'three';
import type { Move, Piece, Step } from '../../../assembly/types.js';
import type { Placed, Sightlines } from '../../../stage/build/sightlines.js';
import type { StepView, ViewSurvey } from '../../../stage/build/step-views.js';
import type { Sight } from '../../../stage/build/survey.js';
import type { Outline } from '../shot.js';
import type { Heading } from './header.js';
import type { Turn } from './marks.js';

/** A step with its view chosen: all that is known of it before it has a place on a page. */
export interface Action {
  step: Step;
  /** All that its cell shows, as for `Booklet.keep`. */
  key: unknown[];
  /** In the plan, counted from 1. */
  index: number;
  /** The keys of its pieces that an earlier step has shown. */
  familiar: Set<string>;
  heading: Heading;
  view: StepView;
  turn?: Turn;
  outline: Outline;
  /** A small sub-assembly is not blown up to fill its cell. */
  mostScale: number;
  placed: Placed[];
  /** By move, in `view`. */
  sights: Sight[];
  survey: ViewSurvey;
  arrows: Map<Move, Vector3[][]>;
  sightlines: Sightlines;
}

export const offsetOf = ({ path }: Move): Vector3 => path[0] ?? new Vector3();

/** How large a piece looks, in the model's units: the mean of its two longer sides, so that a thin rod is small. */
export function apparentSizeOf(piece: Piece): number {
  const { axis } = piece.type === 'unit' ? piece : { axis: undefined };
  const sides = axis ? [axis.length, 2 * axis.radius, 2 * axis.radius] : piece.box.getSize(new Vector3()).toArray();
  const [longest, next] = sides.sort((a, b) => b - a);
  return Math.sqrt(longest * next);
}
