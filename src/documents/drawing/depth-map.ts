/** Cells along a depth map's longer side. An edge that is hidden by less than a cell counts as seen. */
const CELLS = 300;
export const NOTHING = -1;

/** The nearest surface in each cell. A cut is capped where the nearest surface that is left is seen from within. */
export class DepthMap {
  readonly depths: Float32Array;
  /** Indices into the stage's parts. */
  readonly parts: Int32Array;
  readonly cell: number;
  readonly left: number;
  readonly top: number;
  readonly columns: number;
  readonly rows: number;
  /** Of the silhouette, in the model's units. */
  readonly area: number;

  constructor(screen: Float32Array, triangles: Uint32Array, parts: Int32Array, hull: Float32Array, cutDepth: number) {
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = 0; at < hull.length; at += 2) {
      minX = Math.min(minX, hull[at]);
      maxX = Math.max(maxX, hull[at]);
      minY = Math.min(minY, hull[at + 1]);
      maxY = Math.max(maxY, hull[at + 1]);
    }
    const cell = Math.max(maxX - minX, maxY - minY) / CELLS || 1;
    [this.cell, this.left, this.top] = [cell, minX - 3 * cell, minY - 3 * cell];
    [this.columns, this.rows] = [maxX - minX, maxY - minY].map((side) => Math.ceil(side / cell) + 6);
    this.depths = new Float32Array(this.columns * this.rows).fill(-Infinity);
    this.parts = new Int32Array(this.depths.length).fill(NOTHING);
    const isInside = new Uint8Array(this.depths.length);
    for (let triangle = 0; triangle < parts.length; triangle++) {
      this.#draw(screen, triangles, triangle, parts[triangle], cutDepth, isInside);
    }
    let covered = 0;
    for (let at = 0; at < isInside.length; at++) {
      if (isInside[at] && cutDepth < Infinity) this.depths[at] = cutDepth;
      if (this.parts[at] !== NOTHING) covered++;
    }
    this.area = covered * cell ** 2;
  }

  #draw(
    screen: Float32Array,
    triangles: Uint32Array,
    triangle: number,
    part: number,
    cutDepth: number,
    isInside: Uint8Array,
  ): void {
    const { cell, left, top, columns, rows, depths, parts } = this;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    const ax = (screen[a] - left) / cell - 0.5;
    const ay = (screen[a + 1] - top) / cell - 0.5;
    const bx = (screen[b] - screen[a]) / cell;
    const by = (screen[b + 1] - screen[a + 1]) / cell;
    const cx = (screen[c] - screen[a]) / cell;
    const cy = (screen[c + 1] - screen[a + 1]) / cell;
    const bz = screen[b + 2] - screen[a + 2];
    const cz = screen[c + 2] - screen[a + 2];
    const area = bx * cy - by * cx;
    if (!(Math.abs(area) > 1e-6)) return;
    // Where two parts touch, the inside of the nearer one wins over the outside of the other.
    const bias = area > 0 && cutDepth < Infinity ? 0.01 * cell : 0;
    const lastRow = Math.min(rows - 1, ay + Math.max(0, by, cy));
    for (let row = Math.max(0, Math.ceil(ay + Math.min(0, by, cy))); row <= lastRow; row++) {
      const y = row - ay;
      const onAb = y * (y - by) <= 0 && by !== 0 ? (y * bx) / by : Number.NaN;
      const onAc = y * (y - cy) <= 0 && cy !== 0 ? (y * cx) / cy : Number.NaN;
      const onBc = (y - by) * (y - cy) <= 0 && by !== cy ? bx + ((y - by) * (cx - bx)) / (cy - by) : Number.NaN;
      const first = Number.isNaN(onAb) ? onAc : onAb;
      const second = Number.isNaN(onBc) ? onAc : onBc;
      const third = Number.isNaN(onAc) ? first : onAc;
      const lastColumn = Math.min(columns - 1, ax + Math.max(first, second, third));
      for (let column = Math.max(0, Math.ceil(ax + Math.min(first, second, third))); column <= lastColumn; column++) {
        const x = column - ax;
        const depth = screen[a + 2] + bias + ((x * cy - y * cx) * bz + (y * bx - x * by) * cz) / area;
        const at = row * columns + column;
        if (depth <= depths[at] || depth > cutDepth) continue;
        depths[at] = depth;
        parts[at] = part;
        isInside[at] = Number(area > 0);
      }
    }
  }
}
