import { removeCoincident } from './chain/coincident.js';
import { connect } from './chain/connect.js';
import { joinPaths } from './chain/join.js';
import { CORNER_COS, type Path } from './chain/path.js';
import { straighten } from './chain/simplify.js';
import type { Traits } from './project/projected-triangles.js';
import { type Steps, within } from './steps.js';
import type { View } from './view.js';
import { CRUMB, type Pieces } from './visibility/pieces.js';

/**
 * The exact visible and hidden lines of one view, each drawn once, as in Freestyle (Grabli et al. 2010). Every segment of
 * a chain knows its part, edge and faces, and so its true curve.
 */
export interface ViewMap {
  view: View;
  chains: Path[];
  /** For each part that is a mesh. */
  traits: (Traits | undefined)[];
}

/** Ends this near are one point of the picture. */
export const samePointPx = ({ tolerancePx }: View): number => 2 * CRUMB * tolerancePx;

export function* chainPieces(pieces: Pieces, vertexCount: number, view: View): Steps<Path[]> {
  const samePx = samePointPx(view);
  // Lines also meet where they share no vertex: where one passes behind another, and along an intersection.
  const meet = (paths: Path[]): Path[] => joinPaths(paths, { gapPx: samePx, leastCos: CORNER_COS, samePx, reachPx: 0 });
  const connected = connect(pieces, vertexCount).map((path) => straighten(path, view));
  yield 0.3;
  return meet(yield* within(0.3, 0.9, removeCoincident(connected, view)));
}
