import type { Grid } from '../grid.js';

/** The nearest triangle at the centre of each cell. The cells along the edge stay empty. */
export class DepthMap {
  /** In screen space; infinite where there is no triangle. */
  readonly z: Float64Array;
  /** Holds a triangle only where `z` is finite. */
  readonly nearest: Int32Array;

  constructor(readonly grid: Grid) {
    this.z = new Float64Array(grid.size).fill(Infinity);
    this.nearest = new Int32Array(grid.size);
  }

  draw(screen: Float64Array, triangles: Uint32Array, triangle: number): void {
    const { z, nearest } = this;
    const { bounds, perPx, columns, rows } = this.grid;
    const first = 3 * triangles[3 * triangle];
    const second = 3 * triangles[3 * triangle + 1];
    const third = 3 * triangles[3 * triangle + 2];
    const upper = screen[first + 1] < screen[second + 1] ? first : second;
    const lower = first + second - upper;
    // From the top down.
    const a = screen[third + 1] < screen[upper + 1] ? third : upper;
    const c = screen[third + 1] > screen[lower + 1] ? third : lower;
    const b = first + second + third - a - c;
    // In cells, from the centre of the first.
    const y = (screen[a + 1] - bounds.top) * perPx - 0.5;
    const vy = (screen[c + 1] - screen[a + 1]) * perPx;
    const firstRow = Math.min(rows, Math.max(1, Math.ceil(y))) | 0;
    const lastRow = Math.max(0, Math.min(rows - 2, y + vy)) | 0;
    if (firstRow > lastRow) return;
    const x = (screen[a] - bounds.left) * perPx - 0.5;
    const ux = (screen[b] - screen[a]) * perPx;
    const uy = (screen[b + 1] - screen[a + 1]) * perPx;
    const uz = screen[b + 2] - screen[a + 2];
    const vx = (screen[c] - screen[a]) * perPx;
    const vz = screen[c + 2] - screen[a + 2];
    const perArea = 1 / (ux * vy - uy * vx);
    const zPerColumn = (uz * vy - vz * uy) * perArea;
    const zPerRow = (vz * ux - uz * vx) * perArea;
    for (let row = firstRow; row <= lastRow; row++) {
      const down = row - y;
      const onLong = x + (vx * down) / vy;
      const onShort = x + (down < uy ? (ux * down) / uy : ux + ((vx - ux) * (down - uy)) / (vy - uy || 1));
      const firstColumn = Math.min(columns, Math.max(1, Math.ceil(Math.min(onLong, onShort)))) | 0;
      const lastColumn = Math.max(0, Math.min(columns - 2, Math.max(onLong, onShort))) | 0;
      let here = screen[a + 2] + zPerRow * down + zPerColumn * (firstColumn - x);
      for (let cell = row * columns + firstColumn; cell <= row * columns + lastColumn; cell++, here += zPerColumn) {
        if (!(here < z[cell])) continue;
        z[cell] = here;
        nearest[cell] = triangle;
      }
    }
  }
}
