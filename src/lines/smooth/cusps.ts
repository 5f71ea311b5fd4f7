import type { LinePoint } from './line-points.js';
import { SMOOTH } from './thresholds.js';

/**
 * At a cusp a contour turns back on screen, and runs on inside the shape. This gives the stretches that run forward,
 * which is with the outside on the left where `sign` is positive. Noise makes pairs of cusps close together, and what
 * lies between those is cut out.
 */
export function forwardRuns(chain: readonly LinePoint[], sign: number, lineWidthPx: number): LinePoint[][] {
  const ahead = (from: LinePoint, to: LinePoint): number =>
    sign * ((to.x - from.x) * from.outY - (to.y - from.y) * from.outX);
  const { width, length } = SMOOTH.swallowtail;
  /** The next point beyond this one, unless the contour strays on the way there. */
  const resumption = (at: number): number => {
    const from = chain[at];
    for (let next = at + 1; next < chain.length; next++) {
      const to = chain[next];
      const [along, aside] = [ahead(from, to), (to.x - from.x) * from.outX + (to.y - from.y) * from.outY];
      if (along > 0 && next === at + 1) return next;
      if (Math.abs(aside) > width * lineWidthPx + Math.max(0, along) || -along > length * lineWidthPx) return -1;
      if (along > 0) return next;
    }
    return -1;
  };
  const forward: LinePoint[][] = [];
  for (let at = 0; at < chain.length - 1; ) {
    const run = [chain[at]];
    for (let next = resumption(at); next >= 0; next = resumption(at)) {
      run.push(chain[next]);
      at = next;
    }
    while (at < chain.length - 1 && ahead(chain[at], chain[at + 1]) <= 0) at++;
    if (run.length > 1) forward.push(run);
  }
  return forward;
}
