import type { Coverage } from './coverage.js';
import type { Mark } from './marks.js';

/** Half of a pixel's diagonal, rounded up. */
const PIXEL_RADIUS = 0.71;

/** Covers all that lies within half a width of the polylines, by the same measure as the GPU's segment.frag. */
export function coverStroke(coverage: Coverage, { polylines, widthPx = 0, dashPx }: Mark): void {
  const half = widthPx / 2;
  const radius = half + PIXEL_RADIUS;
  for (const points of polylines) {
    let travelled = 0;
    for (let at = 2; at < points.length; at += 2) {
      const x0 = points[at - 2];
      const y0 = points[at - 1];
      const dx = points[at] - x0;
      const dy = points[at + 1] - y0;
      const length = Math.sqrt(dx * dx + dy * dy);
      if (length === 0) continue;
      const long = Math.max(Math.abs(dx), Math.abs(dy)) / length;
      const short = Math.max(Math.min(Math.abs(dx), Math.abs(dy)) / length, 1e-3);
      const lastRow = Math.min(coverage.bottom - 1, Math.floor(y0 + Math.max(dy, 0) + radius));
      for (let row = Math.max(coverage.top, Math.floor(y0 + Math.min(dy, 0) - radius)); row <= lastRow; row++) {
        const y = row + 0.5 - y0;
        // The stretch of the segment that is near enough to this row.
        const first = dy === 0 ? 0 : dx * clamp((y - radius) / dy);
        const last = dy === 0 ? dx : dx * clamp((y + radius) / dy);
        const left = Math.max(0, Math.ceil(x0 + Math.min(first, last) - radius - 0.5));
        const right = Math.min(coverage.width - 1, x0 + Math.max(first, last) + radius - 0.5);
        for (let column = left; column <= right; column++) {
          const x = column + 0.5 - x0;
          const along = clamp((x * dx + y * dy) / (length * length));
          const distance = Math.sqrt((x - along * dx) ** 2 + (y - along * dy) ** 2);
          if (distance >= radius) continue;
          const share = shareBehind(half - distance, long, short) - shareBehind(-half - distance, long, short);
          coverage.cover(column, row, dashPx ? share * dashShare(travelled + along * length, dashPx) : share);
        }
      }
      travelled += length;
    }
  }
}

const clamp = (share: number): number => Math.min(Math.max(share, 0), 1);

/** The share of a pixel behind a straight border that lies this far past its middle, whose direction has these sides. */
function shareBehind(past: number, long: number, short: number): number {
  const overlap = Math.max((long + short) / 2 - Math.abs(past), 0);
  const corner = Math.min(overlap, short);
  const share = (overlap - corner + (corner * corner) / (2 * short)) / long;
  return past > 0 ? 1 - share : share;
}

/** How much of the pixel around this distance along the line lies on a dash. */
function dashShare(travelled: number, pattern: readonly number[]): number {
  let period = 0;
  for (const length of pattern) period += length;
  const middle = travelled % period;
  let share = 0;
  for (let at = 0, start = 0; start < middle + 0.5; start += pattern[at++ % pattern.length]) {
    const end = start + pattern[at % pattern.length];
    if (at % 2 === 0) share += Math.max(Math.min(middle + 0.5, end) - Math.max(middle - 0.5, start), 0);
  }
  return share;
}
