import { type Path, pathWith } from './path.js';

/** Drops the points that lie within the tolerance of a straight run, by the method of Douglas and Peucker. */
export function simplify(path: Path, tolerancePx: number): Path {
  const { points } = path;
  if (points.length <= 6) return path;
  const kept = [points[0], points[1], points[2]];
  const pending = [points.length - 3];
  for (let from = 0; pending.length > 0; ) {
    const to = pending[pending.length - 1];
    const farthest = farthestBetween(points, from, to, tolerancePx);
    if (farthest >= 0) {
      pending.push(farthest);
    } else {
      kept.push(points[to], points[to + 1], points[to + 2]);
      from = to;
      pending.pop();
    }
  }
  return pathWith(path, kept);
}

/** A closed path may happen to start in the middle of a straight side. This starts it at a corner instead. */
export function startAtCorner(path: Path): Path {
  const { points } = path;
  const corner = farthestBetween(points, 0, points.length - 3, 0);
  return corner < 0 ? path : pathWith(path, points.slice(corner, -3).concat(points.slice(0, corner + 3)));
}

/** The point farthest from the segment between two others, or -1 when none is beyond the tolerance. */
function farthestBetween(points: number[], from: number, to: number, tolerancePx: number): number {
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
