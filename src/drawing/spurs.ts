import { addTo } from '../geometry/grouped.js';
import { InkMap } from './ink-map.js';
import { isGuide, Kind } from './kinds.js';
import { distancePx, isClosed, lengthPx, type Path, pathWith, pushBetween } from './path.js';
import type { View } from './view.js';

// Lengths are in line widths.
const SPUR = 6;
/** A longer one goes too when it stays this near to another line. */
const HUGGING_SPUR = 30;
const HUGGING = 2.5;
const ROUNDS = 3;

interface Spur {
  branches: Path[];
  length: number;
  /** Where the root lies in the points of the last branch. */
  rootAt: number;
}

/**
 * The contour of a smooth mesh is a row of shingles: each piece runs under the next, which goes on a little and stops.
 * This splits the paths where others end on them, and takes off the short branches with a loose end. Join them again after.
 */
export function pruneSpurs(paths: Path[], view: View, samePx: number, lineWidthPx: number): Path[] {
  const hugging = HUGGING * lineWidthPx;
  const branches = splitAtJunctions(paths, InkMap.of(paths, view, samePx), samePx);
  const ink = InkMap.of(branches, view, samePx);
  let wideInk: InkMap | undefined;
  const dropped = new Set<Path>();
  const isNeighbour = (path: Path, other: Path): boolean =>
    other !== path && other.hidden === path.hidden && !dropped.has(other);
  const neighbours = (path: Path, at: number, withinPx: number): Path[] => {
    const found: Path[] = [];
    if (withinPx > samePx) wideInk ??= InkMap.of(branches, view, hugging);
    ((withinPx > samePx && wideInk) || ink).visitNear(path.points, at, withinPx, (other) => {
      if (isNeighbour(path, other) && !found.includes(other)) found.push(other);
    });
    return found;
  };
  const spurFrom = (first: Path, tipAt: number): Spur | undefined => {
    const spur: Spur = { branches: [], length: 0, rootAt: 0 };
    for (let path = first, at = tipAt; ; ) {
      spur.branches.push(path);
      spur.length += lengthPx(path);
      spur.rootAt = path.points.length - 3 - at;
      if (spur.length > HUGGING_SPUR * lineWidthPx) return undefined;
      const next = neighbours(path, spur.rootAt, samePx).filter((other) => !spur.branches.includes(other));
      if (next.length === 0) return undefined;
      at = next.length === 1 && mayBeSpur(next[0]) ? endAt(next[0], path.points, spur.rootAt, samePx) : -1;
      if (at < 0) return spur;
      path = next[0];
    }
  };
  const isLoose = (path: Path, at: number): boolean =>
    !view.isOnEdge(path.points, at) && !ink.visitNear(path.points, at, samePx, (other) => isNeighbour(path, other));
  let suspects = branches.filter((path) => mayBeSpur(path) && lengthPx(path) < HUGGING_SPUR * lineWidthPx);
  for (let round = 0; round < ROUNDS && suspects.length > 0; round++) {
    const tips = suspects
      .flatMap((path) => [0, path.points.length - 3].filter((at) => isLoose(path, at)).map((at) => ({ path, at })))
      .map((tip) => ({ ...tip, length: spurFrom(tip.path, tip.at)?.length ?? Infinity }))
      .sort((a, b) => a.length - b.length);
    const uncovered = new Set<Path>();
    for (const { path, at } of tips) {
      // Taking a shorter branch off a fork makes this one longer.
      const spur = dropped.has(path) ? undefined : spurFrom(path, at);
      if (!spur) continue;
      const hugs = (branch: Path): boolean =>
        branch.points.every(
          (_, at) => at % 3 !== 0 || neighbours(branch, at, hugging).some((other) => !spur.branches.includes(other)),
        );
      if (spur.length > SPUR * lineWidthPx && !spur.branches.every(hugs)) continue;
      for (const branch of spur.branches) dropped.add(branch);
      for (const other of neighbours(spur.branches[spur.branches.length - 1], spur.rootAt, samePx))
        uncovered.add(other);
    }
    suspects = [...uncovered].filter((path) => mayBeSpur(path) && !dropped.has(path));
  }
  return branches.filter((path) => !dropped.has(path));
}

function mayBeSpur(path: Path): boolean {
  return path.kind !== Kind.outline && path.kind !== Kind.tangent && !isGuide(path.kind) && !isClosed(path);
}

/** Where in its points the path has an end at the given point, or -1. */
function endAt(path: Path, points: number[], at: number, samePx: number): number {
  const isThere = (end: number): boolean =>
    (path.points[end] - points[at]) ** 2 + (path.points[end + 1] - points[at + 1]) ** 2 <= 4 * samePx * samePx;
  return [0, path.points.length - 3].find(isThere) ?? -1;
}

/** Only contours overlap like shingles, and only with their own part. */
function splitAtJunctions(paths: Path[], ink: InkMap, samePx: number): Path[] {
  /** Places along a path count its points: 2.5 is halfway from the third to the fourth. */
  const placesOf = new Map<Path, number[]>();
  for (const path of paths) {
    if (path.kind !== Kind.silhouette || isClosed(path)) continue;
    for (const at of [0, path.points.length - 3]) {
      ink.visitNear(path.points, at, samePx, (other, place) => {
        const isAlike = other.kind === path.kind && other.part === path.part && other.hidden === path.hidden;
        if (other === path || !isAlike || endAt(other, path.points, at, samePx) >= 0) return;
        addTo(placesOf, other, place);
      });
    }
  }
  return paths.flatMap((path) => splitAt(path, placesOf.get(path), samePx));
}

function splitAt(path: Path, places: number[] | undefined, samePx: number): Path[] {
  if (!places) return [path];
  const { points } = path;
  const branches: Path[] = [];
  let open = points.slice(0, 3);
  let next = 3;
  for (const place of places.sort((a, b) => a - b)) {
    const at = Math.min(3 * Math.floor(place), points.length - 6);
    for (; next <= at; next += 3) open.push(points[next], points[next + 1], points[next + 2]);
    pushBetween(open, points, at, place - at / 3);
    if (distancePx(open, 0, open.length - 3) > 2 * samePx) {
      branches.push(pathWith(path, open));
      open = open.slice(-3);
    } else open.length -= 3;
  }
  for (; next < points.length; next++) open.push(points[next]);
  branches.push(pathWith(path, open));
  return branches;
}
