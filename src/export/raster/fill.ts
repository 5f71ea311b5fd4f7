import type { Coverage } from './coverage.js';
import type { Mark } from './marks.js';

/**
 * Exact area coverage by accumulation, as in FreeType and font-rs: each edge leaves in the cells that it crosses the
 * change that it makes to the signed area, and a running sum along each row gives the area.
 */
export function coverFill(coverage: Coverage, mark: Mark): void {
  let [left, right] = [Infinity, -Infinity];
  for (const points of mark.polylines) {
    for (let at = 0; at < points.length; at += 2) {
      left = Math.min(left, Math.floor(points[at]));
      right = Math.max(right, Math.ceil(points[at]));
    }
  }
  const top = Math.max(coverage.top, Math.floor(mark.top));
  const rows = Math.min(coverage.bottom, Math.ceil(mark.bottom)) - top;
  const columns = right - left + 2;
  const changes = new Float32Array(rows * columns);
  for (const points of mark.polylines) {
    for (let at = 0; at < points.length; at += 2) {
      const to = (at + 2) % points.length;
      addEdge(changes, columns, points[at] - left, points[at + 1] - top, points[to] - left, points[to + 1] - top);
    }
  }
  for (let row = 0; row < rows; row++) {
    for (let x = left, area = 0; x < Math.min(right, coverage.width); x++) {
      area += changes[row * columns + x - left];
      if (x >= 0) coverage.cover(x, top + row, Math.abs(area));
    }
  }
}

function addEdge(changes: Float32Array, columns: number, x0: number, y0: number, x1: number, y1: number): void {
  if (y0 === y1) return;
  const slope = (x1 - x0) / (y1 - y0);
  const [top, bottom] = [Math.max(Math.min(y0, y1), 0), Math.min(Math.max(y0, y1), changes.length / columns)];
  for (let row = Math.floor(top); row < bottom; row++) {
    const [from, to] = [Math.max(top, row), Math.min(bottom, row + 1)];
    const rise = Math.sign(y1 - y0) * (to - from);
    const [a, b] = [x0 + slope * (from - y0), x0 + slope * (to - y0)];
    const [left, right] = [Math.max(Math.min(a, b), 0), Math.max(a, b, 0)];
    for (let column = Math.floor(left); column <= right; column++) {
      const [start, end] = [Math.max(left, column), Math.min(right, column + 1)];
      const height = right > left ? (rise * (end - start)) / (right - left) : rise;
      const middle = (start + end) / 2 - column;
      changes[row * columns + column] += height * (1 - middle);
      changes[row * columns + column + 1] += height * middle;
    }
  }
}
