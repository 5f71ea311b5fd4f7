import { ScreenEllipse } from '../curves/screen-curve.js';
import type { View } from '../view.js';
import { isClosed, type Path, pathWith, startingAt, type ViewEdge } from './path.js';

/** In tolerances. */
const STRAIGHT = 4;
/** As a share of its lesser radius, so that even the smallest ellipse keeps enough points to tell which way it runs. */
const ON_CHORD = 1e-3;

/** Drops the points that lie in a straight run. */
export function straighten(given: Path, { tolerancePx }: View): Path {
  if (given.points.length <= 6) return given;
  const closed = isClosed(given);
  // A closed path may happen to start in the middle of a straight side.
  const corner = closed ? farthestBetween(given.points, 0, given.points.length - 3, 0) : -1;
  const path = corner < 0 ? given : startingAt(given, corner / 3);
  const { points, edges } = path;
  const corners = cornersOf(points, edges, STRAIGHT * tolerancePx, ON_CHORD);
  if (3 * corners.length === points.length) return path;
  const kept = throughCorners(path, corners);
  // A slit may be narrower than the tolerance.
  return closed && !isClosed(kept) ? given : kept;
}

/**
 * Where the points start that Douglas and Peucker's method keeps. So does the end of each true curve, and along an
 * ellipse the tolerance is no more than `ellipseShare` of its lesser radius.
 */
export function cornersOf(points: number[], edges: ViewEdge[], tolerancePx: number, ellipseShare = Infinity): number[] {
  const corners = [0];
  const pending: number[] = [];
  for (let from = 0; from < points.length - 3; ) {
    const { curve } = edges[from / 3];
    if (pending.length === 0) {
      let end = from / 3 + 1;
      while (end < edges.length && edges[end].curve === curve) end++;
      pending.push(3 * end);
    }
    const mostPx = curve instanceof ScreenEllipse ? Math.min(tolerancePx, ellipseShare * curve.radiusY) : tolerancePx;
    const farthest = farthestBetween(points, from, pending[pending.length - 1], mostPx);
    if (farthest >= 0) pending.push(farthest);
    else {
      from = pending.pop() as number;
      corners.push(from);
    }
  }
  return corners;
}

/** The path through only the points that start at these places. */
export function throughCorners(path: Path, corners: number[]): Path {
  const { points, edges } = path;
  const kept = pathWith(path, [], []);
  for (const at of corners) {
    kept.points.push(points[at], points[at + 1], points[at + 2]);
    if (at < points.length - 3) kept.edges.push(edges[at / 3]);
  }
  return kept;
}

/** The point farthest from the segment between two others, or -1 when none is beyond the tolerance. */
export function farthestBetween(points: number[], from: number, to: number, tolerancePx: number): number {
  const dx = points[to] - points[from];
  const dy = points[to + 1] - points[from + 1];
  const squared = dx * dx + dy * dy || 1;
  let farthest = -1;
  let greatest = tolerancePx * tolerancePx;
  for (let at = from + 3; at < to; at += 3) {
    const x = points[at] - points[from];
    const y = points[at + 1] - points[from + 1];
    const share = Math.max(0, Math.min(1, (x * dx + y * dy) / squared));
    const off = (x - share * dx) ** 2 + (y - share * dy) ** 2;
    if (off > greatest) {
      greatest = off;
      farthest = at;
    }
  }
  return farthest;
}
