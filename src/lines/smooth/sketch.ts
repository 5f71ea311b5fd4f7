import { layDown } from '../chain/coincident.js';
import { alongside, InkMap } from '../chain/ink-map.js';
import { joinPaths } from '../chain/join.js';
import { distancePx, FACET_EDGE, lengthPx, type Path, pathWith, type ViewEdge } from '../chain/path.js';
import { has, Kind } from '../kinds.js';
import type { Settings } from '../options.js';
import type { Traits } from '../project/projected-triangles.js';
import { Spans } from '../spans.js';
import { byPrecedence } from '../tidy/near-duplicates.js';
import type { ViewMap } from '../view-map.js';
import { type Fairing, fair } from './fairing.js';
import { bridgeGaps } from './gaps.js';
import { SMOOTH } from './thresholds.js';

const LIMITS = SMOOTH.strokes;

const isRidge = ({ edges }: Path): boolean => edges[0].strength !== undefined;

/** Whether it is a ridge, a visible contour of a smooth shape's facets, or an open edge of a cracked scan. */
export function isFragment(path: Path, traits: readonly (Traits | undefined)[]): boolean {
  if (isRidge(path)) return true;
  if (path.hidden || path.edges[0] !== FACET_EDGE) return false;
  const isOpenEdge = path.kind === Kind.border || path.kind === Kind.crease;
  return path.kind === Kind.silhouette || (isOpenEdge && Boolean(traits[path.part]?.isNonWatertight));
}

/** Joins fragments into long strokes, and keeps those that are clear enough over enough of their length. */
export function strokesOfFragments(
  fragments: Path[],
  { view, chains, traits }: ViewMap,
  { kinds, lineWidthPx }: Settings,
): Path[] {
  const faired = (paths: Path[], fairing: Fairing): Path[] => paths.map((path) => fair(path, fairing, lineWidthPx));
  const isLong = (path: Path): boolean => lengthPx(path) > LIMITS.gap * lineWidthPx;
  const contourEdge: ViewEdge = { edge: -1, faces: [-1, -1], curve: undefined, strength: LIMITS.contourStrength };
  const rated = fragments.map((path) =>
    isRidge(path)
      ? path
      : pathWith(
          { ...path, kind: Kind.silhouette },
          path.points,
          path.edges.map(() => contourEdge),
        ),
  );
  const touching = {
    gapPx: LIMITS.sameLine * lineWidthPx,
    leastCos: 0,
    samePx: 0,
    lookBackPx: LIMITS.directionOver * lineWidthPx,
  };
  const ink = new InkMap(view, LIMITS.sameLine * lineWidthPx, fragments.length);
  const spans = new Spans();
  const single: Path[] = [];
  for (const { path } of byPrecedence(faired(joinPaths(rated, touching), SMOOTH.fairings.light), 0)) {
    layDown(path, ink, alongside(LIMITS.sameLine * lineWidthPx), spans, lineWidthPx, single);
  }
  // A rounded edge is a contour for part of its way, and still one stroke.
  if (has(kinds, Kind.crease)) for (const path of single) path.kind = Kind.crease;
  const strokes = [LIMITS.gap / 2, LIMITS.gap].reduce(
    (runs, gap) => bridgeGaps(runs, [...chains, ...runs.filter(isLong)], gap, view, lineWidthPx),
    single,
  );
  const withKind = (path: Path): Path => {
    const isContour = 2 * path.edges.filter((edge) => edge === contourEdge).length > path.edges.length;
    return isContour && has(kinds, Kind.silhouette) ? { ...path, kind: Kind.silhouette } : path;
  };
  const isClear = (path: Path): boolean =>
    excessOf(path) >=
    lineWidthPx * (traits[path.part]?.isNonWatertight ? LIMITS.leastCrackedExcess : LIMITS.leastExcess);
  return faired(strokes.filter(isClear).map(withKind), SMOOTH.fairings.free);
}

/** The greatest sum, over any stretch, of the strength beyond clear times the length. */
function excessOf({ points, edges }: Path): number {
  let [sum, best] = [0, 0];
  for (const [k, { strength = 0 }] of edges.entries()) {
    sum = Math.max(0, sum + (strength - 1) * distancePx(points, 3 * k, 3 * k + 3));
    best = Math.max(best, sum);
  }
  return best;
}
