import type { Vector3 } from 'three';
import { TriangleSides } from '../../mesh/measure/triangle-sides.js';
import { frameOf } from '../shape/facets.js';
import type { Form } from '../shape/form.js';
import { outlineSamples } from './outline.js';

/** A triangle is edge on when its normal is within this many radians of square to the direction. */
const EDGE_ON = 1e-4;
const MOST_CELLS = 128 * 128;

/** A mesh seen along one direction, with its triangles in a grid, so that a line through it costs a few tests. */
export class Projection {
  /** The direction, then the two axes across it. */
  readonly frame: Vector3[];
  /** Each vertex as x, y and depth. */
  private readonly points: Float64Array;
  /** For each triangle, 1 or -1 by the way that it faces, and 0 when it is edge on. */
  private readonly sides: Int8Array;
  private readonly triangles: Uint32Array;
  private readonly left: number;
  private readonly bottom: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly columnsPerUnit: number;
  private readonly rowsPerUnit: number;
  private readonly starts: Uint32Array;
  private readonly listed: Uint32Array;
  private samples?: Float64Array;

  constructor(
    private readonly form: Form,
    direction: Vector3,
  ) {
    this.frame = frameOf([direction, ...form.frame]);
    this.triangles = form.triangles;
    const bounds = [Infinity, Infinity, -Infinity, -Infinity];
    this.points = project(form.positions, this.frame, bounds);
    this.sides = new Int8Array(form.triangles.length / 3);
    const facing = findSides(this.points, form.triangles, this.sides);
    const [width, height] = [bounds[2] - bounds[0] || 1, bounds[3] - bounds[1] || 1];
    const cells = Math.min(MOST_CELLS, facing / 2 + 1);
    [this.left, this.bottom] = bounds;
    this.columns = Math.ceil(Math.min(cells, Math.sqrt((cells * width) / height))) || 1;
    this.rows = Math.ceil(cells / this.columns);
    this.columnsPerUnit = (this.columns / width) * (1 - 1e-9);
    this.rowsPerUnit = (this.rows / height) * (1 - 1e-9);
    this.starts = new Uint32Array(this.columns * this.rows + 1);
    this.bin();
    for (let cell = 1; cell < this.starts.length; cell++) this.starts[cell] += this.starts[cell - 1];
    this.listed = new Uint32Array(this.starts[this.starts.length - 1]);
    this.bin(this.listed);
  }

  /** Points on the rims of its faces: x, y, and the unit vector into the face. The first few are spread as all are. */
  get outline(): Float64Array {
    this.samples ??= outlineSamples(this.points, this.triangles, this.form.twins, this.sides);
    return this.samples;
  }

  /** Writes the depths at which a line crosses the surface, in no order, and gives their count. */
  crossings(x: number, y: number, depths: Float64Array): number {
    const { points, triangles, listed, starts } = this;
    const column = Math.floor((x - this.left) * this.columnsPerUnit);
    const row = Math.floor((y - this.bottom) * this.rowsPerUnit);
    if (!(column >= 0 && column < this.columns && row >= 0 && row < this.rows)) return 0;
    const cell = row * this.columns + column;
    let count = 0;
    for (let slot = starts[cell]; slot < starts[cell + 1] && count < depths.length; slot++) {
      const at = listed[slot];
      const a = 3 * triangles[at];
      const b = 3 * triangles[at + 1];
      const c = 3 * triangles[at + 2];
      const ax = points[a] - x;
      const ay = points[a + 1] - y;
      const bx = points[b] - x;
      const by = points[b + 1] - y;
      const cx = points[c] - x;
      const cy = points[c + 1] - y;
      const forA = bx * cy - by * cx;
      const forB = cx * ay - cy * ax;
      if (forA > 0 !== forB > 0) continue;
      const forC = ax * by - ay * bx;
      if (forA > 0 !== forC > 0) continue;
      depths[count++] = (forA * points[a + 2] + forB * points[b + 2] + forC * points[c + 2]) / (forA + forB + forC);
    }
    return count;
  }

  /** Counts each cell's triangles, or, given the list, fills it from the back. Long thin ones are scanned by rows. */
  private bin(listed?: Uint32Array): void {
    const { points, triangles, sides, starts, columns, left, bottom, columnsPerUnit, rowsPerUnit } = this;
    for (let at = 0; at < triangles.length; at += 3) {
      if (sides[at / 3] === 0) continue;
      const a = 3 * triangles[at];
      const b = 3 * triangles[at + 1];
      const c = 3 * triangles[at + 2];
      const firstRow = Math.floor((Math.min(points[a + 1], points[b + 1], points[c + 1]) - bottom) * rowsPerUnit);
      const lastRow = Math.floor((Math.max(points[a + 1], points[b + 1], points[c + 1]) - bottom) * rowsPerUnit);
      let least = Math.min(points[a], points[b], points[c]);
      let most = Math.max(points[a], points[b], points[c]);
      const isLong = lastRow - firstRow > 1 && (most - least) * columnsPerUnit > 2;
      for (let row = firstRow; row <= lastRow; row++) {
        if (isLong) {
          const low = bottom + row / rowsPerUnit;
          const high = bottom + (row + 1) / rowsPerUnit;
          least = Infinity;
          most = -Infinity;
          for (let k = 0; k < 3; k++) {
            const from = k === 0 ? a : k === 1 ? b : c;
            const to = k === 0 ? b : k === 1 ? c : a;
            const y0 = points[from + 1];
            const y1 = points[to + 1];
            if (y0 === y1 || Math.max(y0, y1) < low || Math.min(y0, y1) > high) continue;
            const slope = (points[to] - points[from]) / (y1 - y0);
            const x0 = points[from] + slope * (Math.min(high, Math.max(low, y0)) - y0);
            const x1 = points[from] + slope * (Math.min(high, Math.max(low, y1)) - y0);
            least = Math.min(least, x0, x1);
            most = Math.max(most, x0, x1);
          }
        }
        const last = row * columns + Math.min(columns - 1, Math.floor((most - left) * columnsPerUnit));
        for (
          let cell = row * columns + Math.max(0, Math.floor((least - left) * columnsPerUnit));
          cell <= last;
          cell++
        ) {
          if (listed) listed[--starts[cell]] = at;
          else starts[cell]++;
        }
      }
    }
  }
}

function project(positions: Float32Array, [direction, u, v]: Vector3[], bounds: number[]): Float64Array {
  const points = new Float64Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    points[at + 2] = x * direction.x + y * direction.y + z * direction.z;
    for (let k = 0; k < 2; k++) {
      const axis = k === 0 ? u : v;
      const value = x * axis.x + y * axis.y + z * axis.z;
      points[at + k] = value;
      if (value < bounds[k]) bounds[k] = value;
      if (value > bounds[k + 2]) bounds[k + 2] = value;
    }
  }
  return points;
}

/** Gives the count of those that are not edge on. */
function findSides(points: Float64Array, triangles: Uint32Array, sides: Int8Array): number {
  let count = 0;
  const triangle = new TriangleSides();
  for (let index = 0; 3 * index < triangles.length; index++) {
    const { nx, ny, nz } = triangle.read(points, triangles, index);
    if (!(Math.abs(nz) > EDGE_ON * (Math.abs(nx) + Math.abs(ny)))) continue;
    sides[index] = nz > 0 ? 1 : -1;
    count++;
  }
  return count;
}
