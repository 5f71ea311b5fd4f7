import { distancePx, isClosed, lengthPx, type Path, pathWith, pushBetween } from '../chain/path.js';

const PASSES = 5;

/** Irons out the wiggles that are a few steps long. No point moves by more than a step, and the ends stay. */
export function smooth(path: Path, stepPx: number): Path {
  const even = resample(path, stepPx);
  const last = even.length - 3;
  const wraps = isClosed(path);
  let points = even.slice();
  let next = even.slice();
  for (let pass = 0; pass < PASSES; pass++) {
    for (let at = wraps ? 0 : 3; at < last; at += 3) {
      const before = at === 0 ? last - 3 : at - 3;
      const dx = (points[before] + points[at + 3]) / 4 + points[at] / 2 - even[at];
      const dy = (points[before + 1] + points[at + 4]) / 4 + points[at + 1] / 2 - even[at + 1];
      const scale = Math.min(1, stepPx / Math.sqrt(dx * dx + dy * dy));
      next[at] = even[at] + scale * dx;
      next[at + 1] = even[at + 1] + scale * dy;
    }
    if (wraps) next.copyWithin(last, 0, 3);
    [points, next] = [next, points];
  }
  return pathWith(path, points);
}

/** Points at equal distances along the path, from end to end. */
function resample(path: Path, stepPx: number): number[] {
  const { points } = path;
  const length = lengthPx(path);
  const steps = Math.ceil(length / stepPx);
  const even = points.slice(0, 3);
  let walked = 0;
  for (let at = 0, step = 1; at < points.length - 3; at += 3) {
    const side = distancePx(points, at, at + 3);
    for (; step < steps && (step * length) / steps < walked + side; step++) {
      pushBetween(even, points, at, ((step * length) / steps - walked) / side);
    }
    walked += side;
  }
  even.push(...points.slice(-3));
  return even;
}
