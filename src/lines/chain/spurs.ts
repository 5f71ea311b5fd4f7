import { addTo } from '../../mesh/grouped.js';
import { Kind } from '../kinds.js';
import type { View } from '../view.js';
import { InkMap } from './ink-map.js';
import { joinPaths } from './join.js';
import { distancePx, isClosed, lengthPx, orderByPart, type Path, pathWith, pushBetween, SMOOTH_COS } from './path.js';

export interface SpurRule {
  mayBeSpur(path: Path): boolean;
  longestPx: number;
  /** A longer one goes too, up to this length, when it stays within `huggingPx` of another line. */
  longestHuggingPx: number;
  huggingPx: number;
  /** Ends nearer than this meet. */
  samePx: number;
}

const ROUNDS = 3;
/** A branch is tried for hugging at steps of this many times the distance, since lines may only cross it. */
const HUGGING_STEP = 3;

interface Spur {
  branches: Path[];
  length: number;
  /** Where the root lies in the points of the last branch. */
  rootAt: number;
}

/**
 * The contour of a smooth mesh is a row of shingles: each piece runs under the next, which goes on a little and stops.
 * This splits the paths where others end on them, and takes off the short branches with a loose end.
 */
export function pruneSpurs(paths: Path[], view: View, rule: SpurRule): Path[] {
  const { longestPx, longestHuggingPx, huggingPx, samePx } = rule;
  const mayBeSpur = (path: Path): boolean => !isClosed(path) && rule.mayBeSpur(path);
  if (!paths.some(mayBeSpur)) return paths;
  const branches = splitAtJunctions(paths, view, samePx);
  const ink = InkMap.of(branches, view, Math.max(huggingPx, samePx));
  const dropped = new Set<Path>();
  const isNeighbour = (path: Path, other: Path): boolean =>
    other !== path && other.hidden === path.hidden && !dropped.has(other);
  const neighbours = (path: Path, at: number): Path[] => {
    const found: Path[] = [];
    ink.visitNear(path.points, at, samePx, (other) => {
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
      if (spur.length > longestHuggingPx) return undefined;
      const next = neighbours(path, spur.rootAt).filter((other) => !spur.branches.includes(other));
      if (next.length === 0) return undefined;
      at = next.length === 1 && mayBeSpur(next[0]) ? endAt(next[0], path.points, spur.rootAt, samePx) : -1;
      if (at < 0) return spur;
      path = next[0];
    }
  };
  const isLoose = (path: Path, at: number): boolean =>
    !view.isOnEdge(path.points, at) && !ink.visitNear(path.points, at, samePx, (other) => isNeighbour(path, other));
  const hugs = ({ branches: own }: Spur): boolean =>
    own.every((branch) => {
      const isOther = (other: Path): boolean => isNeighbour(branch, other) && !own.includes(other);
      const { points } = branch;
      const samples = points.slice(-3);
      for (let at = 0; at < points.length - 3; at += 3) {
        const steps = Math.ceil(distancePx(points, at, at + 3) / (HUGGING_STEP * huggingPx));
        for (let step = 0; step < steps; step++) pushBetween(samples, points, at, step / steps);
      }
      for (let at = 0; at < samples.length; at += 3) if (!ink.visitNear(samples, at, huggingPx, isOther)) return false;
      return true;
    });
  let suspects = branches.filter((path) => mayBeSpur(path) && lengthPx(path) < longestHuggingPx);
  for (let round = 0; round < ROUNDS && suspects.length > 0; round++) {
    const tips: { path: Path; at: number; length: number; number: number }[] = [];
    for (const number of orderByPart(suspects).order) {
      const path = suspects[number];
      for (const at of [0, path.points.length - 3]) {
        if (isLoose(path, at)) tips.push({ path, at, length: spurFrom(path, at)?.length ?? Infinity, number });
      }
    }
    tips.sort((a, b) => a.length - b.length || a.number - b.number);
    const uncovered = new Set<Path>();
    for (const { path, at } of tips) {
      // Taking a shorter branch off a fork makes this one longer.
      const spur = dropped.has(path) ? undefined : spurFrom(path, at);
      if (!spur) continue;
      if (spur.length > longestPx && !hugs(spur)) continue;
      for (const branch of spur.branches) dropped.add(branch);
      for (const other of neighbours(spur.branches[spur.branches.length - 1], spur.rootAt)) uncovered.add(other);
    }
    suspects = [...uncovered].filter((path) => mayBeSpur(path) && !dropped.has(path));
  }
  const kept = branches.filter((path) => !dropped.has(path));
  return joinPaths(kept, { gapPx: samePx, leastCos: SMOOTH_COS, samePx, lookBackPx: 0 });
}

/** Where in its points the path has an end at the given point, or -1. */
function endAt({ points: own }: Path, points: number[], at: number, samePx: number): number {
  const isThere = (end: number): boolean =>
    (own[end] - points[at]) ** 2 + (own[end + 1] - points[at + 1]) ** 2 <= 4 * samePx * samePx;
  return isThere(0) ? 0 : isThere(own.length - 3) ? own.length - 3 : -1;
}

/** Only contours overlap like shingles, and only with their own part. */
function splitAtJunctions(paths: Path[], view: View, samePx: number): Path[] {
  const contours = paths.filter(({ kind }) => kind === Kind.silhouette);
  const ink = InkMap.of(contours, view, samePx);
  /** Places along a path count its points: 2.5 is halfway from the third to the fourth. */
  const placesOf = new Map<Path, number[]>();
  for (const number of orderByPart(contours).order) {
    const path = contours[number];
    if (isClosed(path)) continue;
    for (const at of [0, path.points.length - 3]) {
      ink.visitNear(path.points, at, samePx, (other, place) => {
        const isAlike = other !== path && other.part === path.part && other.hidden === path.hidden;
        if (isAlike && !isClosed(other) && endAt(other, path.points, at, samePx) < 0) addTo(placesOf, other, place);
      });
    }
  }
  const branches: Path[] = [];
  for (const path of paths) {
    const places = placesOf.get(path);
    if (places) splitAt(path, places, samePx, branches);
    else branches.push(path);
  }
  return branches;
}

function splitAt(path: Path, places: number[], samePx: number, branches: Path[]): void {
  const { points, edges } = path;
  let first = 0;
  let open = points.slice(0, 3);
  let next = 3;
  for (const place of places.sort((a, b) => a - b)) {
    const at = Math.min(3 * Math.floor(place), points.length - 6);
    for (; next <= at; next += 3) open.push(points[next], points[next + 1], points[next + 2]);
    pushBetween(open, points, at, place - at / 3);
    if (distancePx(open, 0, open.length - 3) > 2 * samePx) {
      branches.push(pathWith(path, open, edges.slice(first, at / 3 + 1)));
      first = at / 3;
      open = open.slice(-3);
    } else open.length -= 3;
  }
  for (; next < points.length; next++) open.push(points[next]);
  branches.push(pathWith(path, open, edges.slice(first)));
}
