import { InkMap } from '../chain/ink-map.js';
import { joinPaths } from '../chain/join.js';
import { CONTOUR_EDGE, distancePx, type Path } from '../chain/path.js';
import type { View } from '../view.js';
import { SMOOTH } from './thresholds.js';

const LIMITS = SMOOTH.strokes;

/** Joins the ends of `paths` that are in line across up to `gap` line widths, unless one of `ink` runs between them. */
export function bridgeGaps(paths: Path[], ink: Path[], gap: number, view: View, lineWidthPx: number): Path[] {
  const gapPx = gap * lineWidthPx;
  const mayJoin = isOpenAhead(ink, view, gapPx, lineWidthPx);
  return joinPaths(paths, {
    gapPx,
    leastCos: LIMITS.inLineCos,
    samePx: 0,
    lookBackPx: LIMITS.directionOver * lineWidthPx,
    mayJoin,
  });
}

/** Near a cusp a contour runs along the line of sight, where the least bump hides a bit of it. */
export function bridgeContours(paths: Path[], view: View, lineWidthPx: number): Path[] {
  const isContour = ({ edges }: Path): boolean => edges[0] === CONTOUR_EDGE;
  if (!paths.some(isContour)) return paths;
  const joined = bridgeGaps(paths.filter(isContour), paths, LIMITS.gap / 2, view, lineWidthPx);
  return paths.filter((path) => !isContour(path)).concat(joined);
}

/** Tells of an end whether no other line passes through the first half of a gap ahead of it, as one that hides it would. */
function isOpenAhead(
  paths: Path[],
  view: View,
  gapPx: number,
  lineWidthPx: number,
): (path: Path, at: number) => boolean {
  const ink = InkMap.of(
    paths.filter(({ hidden }) => !hidden),
    view,
    lineWidthPx,
  );
  return (path, at) => {
    const { points } = path;
    const inner = at === 0 ? 3 : at - 3;
    const side = distancePx(points, inner, at);
    for (let aheadPx = 0; aheadPx <= gapPx / 2; aheadPx += 1.5 * lineWidthPx) {
      const probe = [0, 1].map(
        (axis) => points[at + axis] + ((points[at + axis] - points[inner + axis]) * aheadPx) / side,
      );
      const isAcross = (other: Path, place: number): boolean => {
        const from = 3 * Math.min(Math.floor(place), other.edges.length - 1);
        const dot =
          (other.points[from + 3] - other.points[from]) * (points[at] - points[inner]) +
          (other.points[from + 4] - other.points[from + 1]) * (points[at + 1] - points[inner + 1]);
        return other !== path && Math.abs(dot) < LIMITS.acrossCos * side * distancePx(other.points, from, from + 3);
      };
      if (ink.visitNear(probe, 0, lineWidthPx, isAcross)) return false;
    }
    return true;
  };
}
