/** In cells: a centre this near to a side is inside, so that rounding leaves no gap between two triangles. */
const ON_SIDE = 1e-9;

/** Where the cells of a grid lie among the points. */
export interface Raster {
  columns: number;
  rows: number;
  /** The centre of the first cell. Default: the origin. */
  x?: number;
  y?: number;
  /** Default: 1. */
  cellsPerUnit?: number;
  /** This many cells along each edge are left out. */
  margin?: number;
}

/**
 * Scan conversion, for depth maps that need no GPU: the cells whose centres a triangle covers, a row at a time.
 *
 *     for (scan.start(points, a, b, c); scan.nextRow(); )
 *       for (let cell = scan.first, z = scan.z; cell <= scan.last; cell++, z += scan.zPerColumn)
 */
export class TriangleScan {
  /** The cells of the row in hand, numbered row by row. There are none if `first` is the greater. */
  first = 0;
  last = 0;
  /** At the first of them. */
  z = Number.NaN;
  zPerColumn = Number.NaN;
  zPerRow = Number.NaN;
  private readonly raster: Required<Raster>;
  private row = 0;
  private lastRow = 0;
  /** In cells: x, y, z of the corner with the least y, and x, y of the steps from there to the middle one and the last. */
  private readonly corners = new Float64Array(7);

  constructor({ columns, rows, x = 0, y = 0, cellsPerUnit = 1, margin = 0 }: Raster) {
    this.raster = { columns, rows, x, y, cellsPerUnit, margin };
  }

  /** Takes the triangle whose corners' x, y, z start at these places, in either winding. */
  start(points: Float32Array | Float64Array, first: number, second: number, third: number): void {
    const { corners } = this;
    const { rows, cellsPerUnit, margin } = this.raster;
    const upper = points[first + 1] < points[second + 1] ? first : second;
    const lower = first + second - upper;
    const a = points[third + 1] < points[upper + 1] ? third : upper;
    const c = points[third + 1] > points[lower + 1] ? third : lower;
    const b = first + second + third - a - c;
    const y = (points[a + 1] - this.raster.y) * cellsPerUnit;
    const vy = (points[c + 1] - points[a + 1]) * cellsPerUnit;
    this.row = Math.min(rows, Math.max(margin, Math.ceil(y - ON_SIDE))) | 0;
    this.lastRow = Math.max(-1, Math.min(rows - 1 - margin, Math.floor(y + vy + ON_SIDE))) | 0;
    if (this.row > this.lastRow) return;
    const ux = (points[b] - points[a]) * cellsPerUnit;
    const uy = (points[b + 1] - points[a + 1]) * cellsPerUnit;
    const uz = points[b + 2] - points[a + 2];
    const vx = (points[c] - points[a]) * cellsPerUnit;
    const vz = points[c + 2] - points[a + 2];
    const area = ux * vy - uy * vx;
    if (!(Math.abs(area) > ON_SIDE)) this.lastRow = -1;
    this.zPerColumn = (uz * vy - vz * uy) / area;
    this.zPerRow = (vz * ux - uz * vx) / area;
    corners[0] = (points[a] - this.raster.x) * cellsPerUnit;
    corners[1] = y;
    corners[2] = points[a + 2];
    corners[3] = ux;
    corners[4] = uy;
    corners[5] = vx;
    corners[6] = vy;
  }

  /** False when the triangle is done. */
  nextRow(): boolean {
    if (this.row > this.lastRow) return false;
    const { corners } = this;
    const { columns, margin } = this.raster;
    const row = this.row++;
    const x = corners[0];
    const ux = corners[3];
    const uy = corners[4];
    const vx = corners[5];
    const vy = corners[6];
    const down = Math.min(Math.max(row - corners[1], 0), vy);
    const onLong = x + (vx * down) / vy;
    const onShort = x + (down < uy ? (ux * down) / uy : ux + ((vx - ux) * (down - uy)) / (vy - uy || 1));
    const left = Math.min(columns, Math.max(margin, Math.ceil(Math.min(onLong, onShort) - ON_SIDE))) | 0;
    const right = Math.max(-1, Math.min(columns - 1 - margin, Math.floor(Math.max(onLong, onShort) + ON_SIDE))) | 0;
    this.first = row * columns + left;
    this.last = row * columns + right;
    this.z = corners[2] + this.zPerRow * down + this.zPerColumn * (left - x);
    return true;
  }
}
