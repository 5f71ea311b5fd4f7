import { removeCoincident } from './chain/coincident.js';
import { alongside, InkMap, isMostlyCovered } from './chain/ink-map.js';
import { joinPaths } from './chain/join.js';
import { CORNER_COS, isClosed, lengthPx, type Path } from './chain/path.js';
import { straighten } from './chain/simplify.js';
import { pruneSpurs } from './chain/spurs.js';
import { Kind } from './kinds.js';
import type { Traits } from './project/projected-triangles.js';
import { Spans } from './spans.js';
import { type Steps, within } from './steps.js';
import type { View } from './view.js';
import { CRUMB } from './visibility/pieces.js';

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

/** In tolerances. */
const LONGEST_SHINGLE = 20_000;
const WIDEST_SHINGLE = 100;

/** Ends this near are one point of the picture. */
export const samePointPx = ({ tolerancePx }: View): number => 2 * CRUMB * tolerancePx;

/** Makes the chains of a view map out of the pieces that `connect` has linked. */
export function* settleChains({ view, chains, traits }: ViewMap): Steps<Path[]> {
  const samePx = samePointPx(view);
  // Lines also meet where they share no vertex: where one passes behind another, and along an intersection.
  const meet = (paths: Path[]): Path[] =>
    joinPaths(paths, { gapPx: samePx, leastCos: CORNER_COS, samePx, lookBackPx: 0 });
  const straight = chains.map((path) => straighten(path, view));
  // The contour of a small part is many short pieces, which are searched more quickly as one.
  const isSmall = ({ part }: Path): boolean => traits[part]?.isSmall === true;
  const whole = straight.filter((path) => !isSmall(path)).concat(meet(straight.filter(isSmall)));
  return meet(yield* within(0.1, 0.9, removeCoincident(whole, view)));
}

/**
 * The silhouette of a mesh forks again and again where the true one does not. This takes off the branches that lie
 * within the height of a chord of another line, which tidying would do as well.
 */
export function withoutShingles(chains: Path[], view: View): Path[] {
  const [longestPx, widestPx] = [LONGEST_SHINGLE * view.tolerancePx, WIDEST_SHINGLE * view.tolerancePx];
  const pruned = pruneSpurs(chains, view, {
    mayBeSpur: ({ kind }) => kind === Kind.silhouette,
    longestPx: 0,
    longestHuggingPx: longestPx,
    huggingPx: widestPx,
    samePx: samePointPx(view),
  });
  const isShort = (path: Path): boolean =>
    path.kind === Kind.silhouette && !isClosed(path) && !path.edges[0].curve && lengthPx(path) < longestPx;
  if (!pruned.some(isShort)) return pruned;
  const ink = InkMap.of(
    pruned.filter((path) => !path.hidden && !isShort(path)),
    view,
    widestPx,
  );
  const spans = new Spans();
  return pruned.filter(
    (path) => !isShort(path) || !isMostlyCovered(path, lengthPx(path), ink, alongside(widestPx), spans, 0.9),
  );
}
