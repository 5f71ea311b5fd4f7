import { TriangleScan } from '../../mesh/triangle-scan.js';

/**
 * Cells along each side of a square map. An edge that is hidden by less than a cell counts as seen, so a slender map has
 * as many cells in all, up to the most along its length.
 */
const CELLS = { square: 240, mostAlong: 6000 };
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
  readonly #scan: TriangleScan;

  /** The parts in `whole` are not cut. */
  constructor(
    screen: Float32Array,
    triangles: Uint32Array,
    parts: Int32Array,
    hull: Float32Array,
    cutDepth: number,
    whole: ReadonlySet<number>,
  ) {
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let at = 0; at < hull.length; at += 2) {
      minX = Math.min(minX, hull[at]);
      maxX = Math.max(maxX, hull[at]);
      minY = Math.min(minY, hull[at + 1]);
      maxY = Math.max(maxY, hull[at + 1]);
    }
    const [width, height] = [maxX - minX, maxY - minY];
    const cell = Math.max(Math.sqrt(width * height) / CELLS.square, Math.max(width, height) / CELLS.mostAlong) || 1;
    [this.cell, this.left, this.top] = [cell, minX - 3 * cell, minY - 3 * cell];
    [this.columns, this.rows] = [width, height].map((side) => Math.ceil(side / cell) + 6);
    this.depths = new Float32Array(this.columns * this.rows).fill(-Infinity);
    this.parts = new Int32Array(this.depths.length).fill(NOTHING);
    const [x, y] = [this.left + cell / 2, this.top + cell / 2];
    this.#scan = new TriangleScan({ columns: this.columns, rows: this.rows, x, y, cellsPerUnit: 1 / cell });
    const isInside = new Uint8Array(this.depths.length);
    for (let triangle = 0; triangle < parts.length; triangle++) {
      const part = parts[triangle];
      this.#draw(screen, triangles, triangle, part, whole.has(part) ? Infinity : cutDepth, isInside);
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
    const { cell, depths, parts } = this;
    const scan = this.#scan;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    const area =
      (screen[b] - screen[a]) * (screen[c + 1] - screen[a + 1]) -
      (screen[b + 1] - screen[a + 1]) * (screen[c] - screen[a]);
    if (!(Math.abs(area) > 1e-6 * cell * cell)) return;
    // Where two parts touch, the inside of the nearer one wins over the outside of the other.
    const bias = area > 0 && cutDepth < Infinity ? 0.01 * cell : 0;
    for (scan.start(screen, a, b, c); scan.nextRow(); ) {
      for (let at = scan.first, depth = scan.z + bias; at <= scan.last; at++, depth += scan.zPerColumn) {
        if (depth <= depths[at] || depth > cutDepth) continue;
        depths[at] = depth;
        parts[at] = part;
        isInside[at] = Number(area > 0);
      }
    }
  }
}
