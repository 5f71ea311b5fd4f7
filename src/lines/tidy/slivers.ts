import { sortByKey } from '../../mesh/counting.js';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { InkMap } from '../chain/ink-map.js';
import { isClosed, lengthPx, type Path } from '../chain/path.js';
import { has, Kind } from '../kinds.js';
import { doubleAreaOf, isRough, type Tidying } from './contours.js';
import { THRESHOLDS } from './thresholds.js';

const LIMITS = THRESHOLDS.slivers;

/** Turns to thin lines the outline loops that a heavy line would fill: pinholes, slits and the smallest parts. */
export function lightenSlivers(paths: Path[], tidying: Tidying): Path[] {
  const { view, kinds, samePx, lineWidthPx } = tidying;
  if (!has(kinds, Kind.silhouette)) return paths;
  const outlines = paths.filter(({ kind }) => kind === Kind.outline);
  const ink = InkMap.of(outlines, view, 2 * samePx);
  const numbers = new Map<Path, number>();
  for (const path of outlines) numbers.set(path, numbers.size);
  const loops = new DisjointSets(outlines.length);
  for (const [path, number] of numbers) {
    const join = (other: Path): void => {
      if (other !== path) loops.join(number, numbers.get(other) ?? number);
    };
    ink.visitNear(path.points, 0, 2 * samePx, join);
    if (!isClosed(path)) ink.visitNear(path.points, path.points.length - 3, 2 * samePx, join);
  }
  const { setOf, count } = loops.numbered();
  const { order, starts } = sortByKey(setOf, count);
  const byLoop = Array.from(order, (number) => outlines[number]);
  const slivers = new Set<Path>();
  for (let number = 0; number < count; number++) {
    const loop = byLoop.slice(starts[number], starts[number + 1]);
    if (isSliver(loop, lineWidthPx)) for (const path of loop) slivers.add(path);
  }
  return paths.map((path) =>
    slivers.has(path) ? { ...path, kind: Kind.silhouette, isThinOutline: !isRough(path, tidying) } : path,
  );
}

/** Outlines run with the background on their left, so a gap has a positive area. */
function isSliver(loop: Path[], lineWidthPx: number): boolean {
  const [x, y] = loop[0].points;
  let length = 0;
  let doubleArea = 0;
  let openX = 0;
  let openY = 0;
  for (const path of loop) {
    const { points } = path;
    length += lengthPx(path);
    openX += points[points.length - 3] - points[0];
    openY += points[points.length - 2] - points[1];
    doubleArea += doubleAreaOf(path, x, y);
  }
  const isShort = length < LIMITS.longestIsland * lineWidthPx;
  if (!isShort && Math.hypot(openX, openY) > length / 4) return false;
  const breadth = doubleArea / length / lineWidthPx;
  return breadth > 0 ? breadth < LIMITS.narrowestGap : isShort && -breadth < LIMITS.narrowestIsland;
}
