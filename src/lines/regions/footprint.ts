import type { Projection } from './projection.js';

/** A row of cells is the bits of one number. */
const SIDE = 31;

/** The cells of a coarse grid over the picture that the boxes of some triangles touch. */
export class Footprint {
  private readonly rows = new Int32Array(SIDE);
  private top = 0;
  private bottom = 0;

  constructor(private readonly projection: Projection) {}

  add(triangle: number): void {
    const columns = this.columnsOf(triangle);
    for (let row = this.top; row <= this.bottom; row++) this.rows[row] |= columns;
  }

  meets(triangle: number): boolean {
    const columns = this.columnsOf(triangle);
    for (let row = this.top; row <= this.bottom; row++) if (this.rows[row] & columns) return true;
    return false;
  }

  /** Also sets the top and bottom row. */
  private columnsOf(triangle: number): number {
    const { screen, triangles } = this.projection.surfaces;
    const { width, height } = this.projection.view;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    this.top = cellAt(Math.min(screen[a + 1], screen[b + 1], screen[c + 1]) / height);
    this.bottom = cellAt(Math.max(screen[a + 1], screen[b + 1], screen[c + 1]) / height);
    const left = cellAt(Math.min(screen[a], screen[b], screen[c]) / width);
    const right = cellAt(Math.max(screen[a], screen[b], screen[c]) / width);
    return (-1 << left) & ~(-2 << right);
  }
}

const cellAt = (share: number): number => Math.min(Math.max(share * SIDE, 0), SIDE - 1) | 0;
