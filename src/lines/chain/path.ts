import { sortByKey } from '../../mesh/counting.js';
import type { ScreenCurve } from '../curves/screen-curve.js';

/** A line that turns by less than 50° runs on smoothly; one that turns right back would be drawn twice. */
export const SMOOTH_COS = Math.cos((50 * Math.PI) / 180);
export const CORNER_COS = -0.98;

/** What a piece of line is a picture of. */
export interface ViewEdge {
  /** Indices into the part's B-rep, or -1. A silhouette has no edge, and the same face twice. */
  edge: number;
  faces: readonly [number, number];
  /** The true curve, of which the mesh has only chords. */
  curve?: ScreenCurve;
  /** Set on a ridge of a smooth shape: how plain it is to see, where 1 is just clear. */
  strength?: number;
}

/** Of a mesh that is all there is to know, and of what no mesh has. */
export const PLAIN_EDGE: ViewEdge = { edge: -1, faces: [-1, -1], curve: undefined };

/** On a smooth shape: of an interpolated contour, and of an edge between two facets. */
export const CONTOUR_EDGE: ViewEdge = { ...PLAIN_EDGE };
export const FACET_EDGE: ViewEdge = { ...PLAIN_EDGE };

/** A chain of pieces, on its way to becoming a stroke. */
export interface Path {
  kind: number;
  hidden: boolean;
  part: number;
  /** x, y, z in screen space. A closed path repeats its first point. */
  points: number[];
  /** One for each segment. */
  edges: ViewEdge[];
  /** Whether it is all, or what coincides with nothing else, of a whole loop of the mesh's own edges. */
  isLoop?: boolean;
  /** Set on an outline that tidying has given a lighter kind. */
  isThinOutline?: boolean;
  /** Set on a line that is kept though its ink runs into another's. */
  isMerged?: boolean;
}

export function pathWith(
  { kind, hidden, part, isLoop, isThinOutline }: Omit<Path, 'points' | 'edges'>,
  points: number[],
  edges: ViewEdge[] = new Array(points.length / 3 - 1).fill(PLAIN_EDGE),
): Path {
  return { kind, hidden, part, points, edges, isLoop, isThinOutline };
}

/**
 * The numbers of the paths part by part, and where each part's start. A part's paths lie together in the picture and in
 * memory, so work whose order does not matter is several times as quick in this one as in that of precedence.
 */
export function orderByPart(paths: readonly Path[]): { order: Uint32Array; starts: Uint32Array } {
  const parts = new Uint32Array(paths.length);
  let partCount = 0;
  for (let path = 0; path < paths.length; path++) {
    parts[path] = paths[path].part;
    partCount = Math.max(partCount, parts[path] + 1);
  }
  return sortByKey(parts, partCount);
}

/** From one point to another, by their numbers. */
export function slicePath(path: Path, first: number, last: number): Path {
  return pathWith(path, path.points.slice(3 * first, 3 * last + 3), path.edges.slice(first, last));
}

/** A closed path from the point of this number. */
export function startingAt(path: Path, first: number): Path {
  const { points, edges } = path;
  return pathWith(
    path,
    points.slice(3 * first, -3).concat(points.slice(0, 3 * first + 3)),
    edges.slice(first).concat(edges.slice(0, first)),
  );
}

/** On screen, between the points that start at `a` and `b`. */
export function distancePx(points: number[], a: number, b: number): number {
  const dx = points[b] - points[a];
  const dy = points[b + 1] - points[a + 1];
  return Math.sqrt(dx * dx + dy * dy);
}

export function lengthPx({ points }: Path): number {
  let length = 0;
  for (let at = 3; at < points.length; at += 3) length += distancePx(points, at - 3, at);
  return length;
}

export function isClosed({ points }: Path): boolean {
  return points.length > 9 && points[0] === points[points.length - 3] && points[1] === points[points.length - 2];
}

/** Appends the point at `share` of the way along the segment that starts at `at`. Its ends come out exactly. */
export function pushBetween(target: number[], points: ArrayLike<number>, at: number, share: number): void {
  const rest = 1 - share;
  target.push(
    rest * points[at] + share * points[at + 3],
    rest * points[at + 1] + share * points[at + 4],
    rest * points[at + 2] + share * points[at + 5],
  );
}
