import type { InkMap } from '../chain/ink-map.js';
import { isClosed, lengthPx, type Path, SMOOTH_COS, slicePath } from '../chain/path.js';
import { boundsOf } from '../grid.js';
import { Kind } from '../kinds.js';
import type { ViewMap } from '../view-map.js';

/** What every operator works with. */
export interface Tidying extends Omit<ViewMap, 'chains'> {
  /** The set of kinds that have a pen. */
  kinds: number;
  lineWidthPx: number;
  samePx: number;
}

/** Cuts open paths at their corners, so that each side is kept or left out by itself. A closed one stays whole. */
export function splitAtCorners(path: Path): Path[] {
  const { points } = path;
  if (points.length === 6 || isClosed(path)) return [path];
  const sides: Path[] = [];
  let first = 0;
  for (let at = 3; at < points.length - 3; at += 3) {
    const ax = points[at] - points[at - 3];
    const ay = points[at + 1] - points[at - 2];
    const bx = points[at + 3] - points[at];
    const by = points[at + 4] - points[at + 1];
    if (ax * bx + ay * by >= SMOOTH_COS * Math.sqrt((ax * ax + ay * ay) * (bx * bx + by * by))) continue;
    sides.push(slicePath(path, first, at / 3));
    first = at / 3;
  }
  return first === 0 ? [path] : [...sides, slicePath(path, first, path.edges.length)];
}

/** Whether it borders on the background, as a through-hole does, even if it is now drawn thin. It is never left out. */
export const isOutline = (path: Path): boolean => path.kind === Kind.outline || path.isThinOutline === true;

/** The small loops and pinholes of scans and cracked meshes are noise. */
export function isRough({ part }: Path, { traits }: Tidying): boolean {
  return Boolean(traits[part]?.hasScan || traits[part]?.isNonWatertight);
}

export function mayBeHole(path: Path, tidying: Tidying): boolean {
  const isRim = path.isLoop === true && path.kind !== Kind.silhouette && isClosed(path);
  return isRim && !path.hidden && !isRough(path, tidying);
}

/**
 * Whether a hole still shows without this loop, once other lines are known to run within `nearPx` of it. They do if they
 * go round it, and not if they are the holes or slits next to it.
 */
export function isRinged(loop: Path, ink: InkMap, nearPx: number): boolean {
  const { points } = loop;
  if (Math.abs(doubleAreaOf(loop, points[0], points[1])) / lengthPx(loop) > 2 * nearPx) return true;
  const own = boundsOf(points, points.length / 3, 0);
  const [x, y] = [(own.left + own.right) / 2, (own.top + own.bottom) / 2];
  return ink.visitNear(points, 0, nearPx, (other) => {
    const { left, top, right, bottom } = boundsOf(other.points, other.points.length / 3, 0);
    const misfit = Math.max(...[left - own.left, top - own.top, right - own.right, bottom - own.bottom].map(Math.abs));
    return misfit <= 2 * nearPx && left < x && x < right && top < y && y < bottom;
  });
}

/** Twice the signed area that a path sweeps as seen from a point. */
export function doubleAreaOf({ points }: Path, x: number, y: number): number {
  let doubleArea = 0;
  for (let at = 0; at < points.length - 3; at += 3) {
    doubleArea += (points[at] - x) * (points[at + 4] - y) - (points[at + 1] - y) * (points[at + 3] - x);
  }
  return doubleArea;
}
