import { TriangleScan } from '../mesh/triangle-scan.js';
import type { Grid } from './grid.js';
import { type ProjectedTriangles, Role } from './project/projected-triangles.js';

/** The nearest triangle at the centre of each cell. The cells along the edge stay empty. */
export class DepthMap {
  /** In screen space; infinite where there is no triangle. */
  readonly z: Float64Array;
  /** Holds a triangle only where `z` is finite. */
  readonly nearest: Int32Array;
  private readonly scan: TriangleScan;

  constructor(readonly grid: Grid) {
    const { size, columns, rows, bounds, cellPx, perPx } = grid;
    const [x, y] = [bounds.left + cellPx / 2, bounds.top + cellPx / 2];
    this.z = new Float64Array(size).fill(Infinity);
    this.nearest = new Int32Array(size);
    this.scan = new TriangleScan({ columns, rows, x, y, cellsPerUnit: perPx, margin: 1 });
  }

  /** Of the triangles that hide. */
  static of({ screen, triangles, roles, count }: ProjectedTriangles, grid: Grid): DepthMap {
    const depths = new DepthMap(grid);
    for (let triangle = 0; triangle < count; triangle++) {
      if (roles[triangle] === Role.hides) depths.draw(screen, triangles, triangle);
    }
    return depths;
  }

  draw(screen: Float64Array, triangles: Uint32Array, triangle: number): void {
    const { z, nearest, scan } = this;
    const at = 3 * triangle;
    for (scan.start(screen, 3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]); scan.nextRow(); ) {
      for (let cell = scan.first, here = scan.z; cell <= scan.last; cell++, here += scan.zPerColumn) {
        if (!(here < z[cell])) continue;
        z[cell] = here;
        nearest[cell] = triangle;
      }
    }
  }
}
