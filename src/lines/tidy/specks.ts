import { InkMap } from '../chain/ink-map.js';
import { distancePx, type Path } from '../chain/path.js';
import { boundsOf } from '../grid.js';
import { isGuide, Kind } from '../kinds.js';
import { isOutline, mayBeHole, type Tidying } from './contours.js';
import { THRESHOLDS } from './thresholds.js';

/** The column of `THRESHOLDS.specks.smallest` for a ring. */
const LOOP = 3;
/** What is dropped may leave a smaller path loose. */
const ROUNDS = 3;

export function dropSpecks(paths: Path[], tidying: Tidying): Path[] {
  const { traits, lineWidthPx } = tidying;
  const dropped = new Set<Path>();
  const suspects = paths
    .filter((path) => !isOutline(path) && !isGuide(path.kind) && !mayBeHole(path, tidying))
    .map((path) => {
      const roughness =
        Number(traits[path.part]?.hasScan ?? false) + Number(traits[path.part]?.isNonWatertight ?? false);
      return { path, extent: extentPx(path) / lineWidthPx, least: THRESHOLDS.specks.smallest[roughness] };
    })
    .filter(({ path, extent, least }) => extent < least[0] || isFold(path, extent))
    .sort((a, b) => a.extent - b.extent);
  if (suspects.length === 0) return paths;
  const touches = touchTest(paths, tidying, dropped);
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
  dropped: Set<Path>,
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
