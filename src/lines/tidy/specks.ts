import { alongside, InkMap } from '../chain/ink-map.js';
import { joinPaths } from '../chain/join.js';
import { distancePx, lengthPx, type Path } from '../chain/path.js';
import { boundsOf } from '../grid.js';
import { isGuide, Kind } from '../kinds.js';
import { isOutline, mayBeHole, type Tidying } from './contours.js';
import { isScanContour } from './density.js';
import { withoutNearDuplicates } from './near-duplicates.js';
import { THRESHOLDS } from './thresholds.js';

/** The column of `THRESHOLDS.specks.smallest` for a ring. */
const LOOP = 3;
/** What is dropped may leave a smaller path loose. */
const ROUNDS = 3;

export function closeBreaks(paths: Path[], tidying: Tidying): Path[] {
  const { samePx, lineWidthPx } = tidying;
  const { widest, mostTurnDeg, directionOver } = THRESHOLDS.breaks;
  const touches = touchTest(paths, tidying);
  return joinPaths(paths, {
    gapPx: widest * lineWidthPx,
    leastCos: Math.cos((mostTurnDeg * Math.PI) / 180),
    samePx,
    lookBackPx: directionOver * lineWidthPx,
    // An end that touches another line has a reason to stop there: it goes behind something, however thin.
    mayJoin: (path, at) => path.kind === Kind.silhouette && !touches(path, at),
  });
}

/** Of strands that lie side by side, keeps the longest. */
export function dropStrands(paths: Path[], tidying: Tidying): Path[] {
  const { lineWidthPx } = tidying;
  const { longest, spacing, share } = THRESHOLDS.strands;
  const short = paths.filter((path) => isScanContour(path, tidying) && lengthPx(path) < longest * lineWidthPx);
  if (short.length === 0) return paths;
  const touches = touchTest(paths, tidying);
  const strands = new Set(short.filter((path) => !(touches(path, 0) && touches(path, path.points.length - 3))));
  return withoutNearDuplicates(paths, strands, alongside(spacing * lineWidthPx), share, tidying);
}

export function dropSpecks(paths: Path[], tidying: Tidying): Path[] {
  const { traits, lineWidthPx } = tidying;
  const dropped = new Set<Path>();
  const touches = touchTest(paths, tidying, dropped);
  const suspects = paths
    .filter((path) => !isOutline(path) && !isGuide(path.kind) && !mayBeHole(path, tidying))
    .map((path) => {
      const roughness =
        Number(traits[path.part]?.hasScan ?? false) + Number(traits[path.part]?.isNonWatertight ?? false);
      return { path, extent: extentPx(path) / lineWidthPx, least: THRESHOLDS.specks.smallest[roughness] };
    })
    .filter(({ path, extent, least }) => extent < least[0] || isFold(path, extent))
    .sort((a, b) => a.extent - b.extent);
  for (let round = 0, before = -1; round < ROUNDS && dropped.size > before; round++) {
    before = dropped.size;
    for (const { path, extent, least } of suspects) {
      if (dropped.has(path)) continue;
      const last = path.points.length - 3;
      const isRing = distancePx(path.points, 0, last) < THRESHOLDS.specks.ringGap * extent * lineWidthPx;
      const anchors = isRing ? LOOP : Number(touches(path, 0)) + Number(touches(path, last));
      if (extent < least[anchors] || (anchors === 0 && isFold(path, extent))) dropped.add(path);
    }
  }
  return paths.filter((path) => !dropped.has(path));
}

/** Tells whether the point of a path that starts at `at` touches another path, or the picture's edge. */
function touchTest(
  paths: Path[],
  { view, lineWidthPx }: Tidying,
  dropped: Set<Path> = new Set(),
): (path: Path, at: number) => boolean {
  const touchingPx = THRESHOLDS.specks.touching * lineWidthPx;
  const ink = InkMap.of(paths, view, 2 * touchingPx);
  return (path, at) =>
    view.isOnEdge(path.points, at) ||
    ink.visitNear(path.points, at, 2 * touchingPx, (other, _, distancePx) => {
      if (other === path || dropped.has(other) || (other.hidden && !path.hidden)) return false;
      return distancePx <= touchingPx || other.kind === Kind.outline;
    });
}

function isFold({ kind, points }: Path, extent: number): boolean {
  const isOneEdge = (kind === Kind.silhouette || kind === Kind.crease) && points.length === 6;
  return isOneEdge && extent < THRESHOLDS.specks.longestFold;
}

function extentPx({ points }: Path): number {
  const { left, top, right, bottom } = boundsOf(points, points.length / 3, 0);
  return Math.hypot(right - left, bottom - top);
}
