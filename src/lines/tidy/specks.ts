import { joinPaths } from '../chain/join.js';
import { isClosed, lengthPx, type Path } from '../chain/path.js';
import { boundsOf } from '../grid.js';
import { isGuide, Kind } from '../kinds.js';
import type { Traits } from '../project/projected-triangles.js';
import type { View } from '../view.js';
import { alongside, InkMap } from './ink-map.js';
import { withoutNearDuplicates } from './near-duplicates.js';

// Lengths are in line widths.
const TOUCHING = 0.75;
/**
 * The least extent of a path that is kept: by how many of its ends touch another line, and then for a loop. The rows are
 * for a clean mesh, a scan or a cracked mesh, and a cracked scan.
 */
const SMALLEST = [
  [9, 4, 0.5, 1.5],
  [14, 8, 3, 4],
  [26, 14, 5, 8],
];
const LOOP = 3;
const LONGEST_FOLD = 30;
const LONGEST_STRAND = 60;
const STRAND_SPACING = 6;
const STRAND_SHARE = 0.7;
const WIDEST_BREAK = 7;
const BREAK_COS = Math.cos((35 * Math.PI) / 180);

/** Closes the short breaks in contours, and then drops the small paths that lead nowhere. */
export function settleLooseEnds(
  paths: Path[],
  view: View,
  traits: (Traits | undefined)[],
  samePx: number,
  lineWidthPx: number,
): Path[] {
  const touches = touchTest(paths, view, lineWidthPx, new Set());
  // An end that touches another line has a reason to stop there: it goes behind something, however thin.
  const mayJoin = (path: Path, at: number): boolean => path.kind === Kind.silhouette && !touches(path, at);
  const rule = { gapPx: WIDEST_BREAK * lineWidthPx, leastCos: BREAK_COS, samePx, reachPx: 3 * lineWidthPx, mayJoin };
  return dropSpecks(dropFeathers(joinPaths(paths, rule), view, traits, lineWidthPx), view, traits, lineWidthPx);
}

/** Where a bumpy surface grazes the view, its contour frays into loose strands side by side. Keeps the longest. */
function dropFeathers(paths: Path[], view: View, traits: (Traits | undefined)[], lineWidthPx: number): Path[] {
  const mayBeStrand = (path: Path): boolean =>
    path.kind === Kind.silhouette &&
    Boolean(traits[path.part]?.hasScan) &&
    lengthPx(path) < LONGEST_STRAND * lineWidthPx;
  if (!paths.some(mayBeStrand)) return paths;
  const touches = touchTest(paths, view, lineWidthPx, new Set());
  const strands = new Set(
    paths.filter((path) => mayBeStrand(path) && !(touches(path, 0) && touches(path, path.points.length - 3))),
  );
  return withoutNearDuplicates(paths, strands, view, alongside(STRAND_SPACING * lineWidthPx), STRAND_SHARE);
}

function dropSpecks(paths: Path[], view: View, traits: (Traits | undefined)[], lineWidthPx: number): Path[] {
  const dropped = new Set<Path>();
  const touches = touchTest(paths, view, lineWidthPx, dropped);
  const suspects = paths
    .map((path) => ({
      path,
      extent: extentPx(path) / lineWidthPx,
      least: leastOf(traits[path.part]),
    }))
    .filter(
      ({ path, extent, least }) =>
        (extent < least[0] || isFold(path, extent)) && path.kind !== Kind.outline && !isGuide(path.kind),
    )
    .sort((a, b) => a.extent - b.extent);
  // What is dropped may leave a smaller path loose.
  for (let round = 0, before = -1; round < 3 && dropped.size > before; round++) {
    before = dropped.size;
    for (const { path, extent, least } of suspects) {
      if (dropped.has(path)) continue;
      const anchors = isClosed(path) ? LOOP : Number(touches(path, 0)) + Number(touches(path, path.points.length - 3));
      if (extent < least[anchors] || (anchors === 0 && isFold(path, extent))) dropped.add(path);
    }
  }
  return paths.filter((path) => !dropped.has(path));
}

/** Tells whether the point of a path that starts at `at` touches another path, or the picture's edge. */
function touchTest(
  paths: Path[],
  view: View,
  lineWidthPx: number,
  dropped: Set<Path>,
): (path: Path, at: number) => boolean {
  const touchingPx = TOUCHING * lineWidthPx;
  const ink = InkMap.of(paths, view, 2 * touchingPx);
  return (path, at) =>
    view.isOnEdge(path.points, at) ||
    ink.visitNear(path.points, at, 2 * touchingPx, (other, _, distancePx) => {
      if (other === path || dropped.has(other) || (other.hidden && !path.hidden)) return false;
      return distancePx <= touchingPx || other.kind === Kind.outline;
    });
}

/** A line of one edge, when it touches nothing, is a triangle that is folded over. */
function isFold({ kind, points }: Path, extent: number): boolean {
  return (kind === Kind.silhouette || kind === Kind.crease) && points.length === 6 && extent < LONGEST_FOLD;
}

function extentPx({ points }: Path): number {
  const { left, top, right, bottom } = boundsOf(points, points.length / 3, 0);
  return Math.hypot(right - left, bottom - top);
}

function leastOf(traits: Traits | undefined): number[] {
  return SMALLEST[Number(traits?.hasScan ?? false) + Number(traits?.isNonWatertight ?? false)];
}
