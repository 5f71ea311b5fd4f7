import type { PictureSize } from '../spec/lines.js';
import { withRoom } from './grow.js';

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Square cells over a rectangle of the screen, numbered row by row. */
export class Grid {
  readonly columns: number;
  readonly rows: number;
  readonly size: number;
  /** What the last call of `cover` found. */
  found = new Uint32Array(256);
  readonly perPx: number;
  /** The box of the last shape, in sixteenths of a cell. */
  private readonly box = new Int32Array(4);

  /** Shapes count as larger by `marginPx` all round. */
  constructor(
    readonly bounds: Bounds,
    readonly cellPx: number,
    readonly marginPx: number,
  ) {
    this.perPx = 1 / cellPx;
    this.columns = Math.floor((bounds.right - bounds.left) * this.perPx) + 1;
    this.rows = Math.floor((bounds.bottom - bounds.top) * this.perPx) + 1;
    this.size = this.columns * this.rows;
  }

  /** Over a whole picture, and `rimCells` beyond it on each side. */
  static over({ width, height }: PictureSize, cellPx: number, rimCells = 0, marginPx = 0): Grid {
    const rimPx = rimCells * cellPx;
    return new Grid({ left: -rimPx, top: -rimPx, right: width + rimPx, bottom: height + rimPx }, cellPx, marginPx);
  }

  /** The point must be within the bounds. */
  cellAt(x: number, y: number): number {
    return (
      Math.floor((y - this.bounds.top) * this.perPx) * this.columns + Math.floor((x - this.bounds.left) * this.perPx)
    );
  }

  /** Lists the cells touched by the triangle of the points that start at `a`, `b` and `c`, and gives their number. */
  cover(points: Float64Array, a: number, b: number, c: number): number {
    const { perPx, columns, bounds } = this;
    const margin = this.marginPx * perPx;
    const ax = (points[a] - bounds.left) * perPx;
    const ay = (points[a + 1] - bounds.top) * perPx;
    const bx = (points[b] - bounds.left) * perPx;
    const by = (points[b + 1] - bounds.top) * perPx;
    const cx = (points[c] - bounds.left) * perPx;
    const cy = (points[c + 1] - bounds.top) * perPx;
    const left = Math.min(ax, bx, cx) - margin;
    const right = Math.max(ax, bx, cx) + margin;
    const top = Math.min(ay, by, cy) - margin;
    const bottom = Math.max(ay, by, cy) + margin;
    if (right < 0 || bottom < 0 || left >= columns || top >= this.rows) return 0;
    this.box[0] = 16 * Math.max(0, left);
    this.box[1] = 16 * Math.min(columns, right);
    this.box[2] = 16 * Math.max(0, top);
    this.box[3] = 16 * Math.min(this.rows, bottom);
    const firstRow = Math.max(0, top) | 0;
    const lastRow = Math.min(this.rows - 1, bottom) | 0;
    let firstColumn = Math.max(0, left) | 0;
    let lastColumn = Math.min(columns - 1, right) | 0;
    if (firstRow === lastRow && firstColumn === lastColumn) {
      this.found[0] = firstRow * columns + firstColumn;
      return 1;
    }
    const boxCells = (lastRow - firstRow + 1) * (lastColumn - firstColumn + 1);
    if (boxCells > this.found.length) this.found = withRoom(this.found, boxCells);
    const { found } = this;
    const fillsBox = boxCells <= 4 || firstRow === lastRow || firstColumn === lastColumn;
    let count = 0;
    for (let row = firstRow; row <= lastRow; row++) {
      if (!fillsBox) {
        // Within a row, a triangle reaches as far as its three sides do.
        let least = Infinity;
        let greatest = -Infinity;
        for (let side = 0; side < 3; side++) {
          const x0 = side === 0 ? ax : side === 1 ? bx : cx;
          const y0 = side === 0 ? ay : side === 1 ? by : cy;
          const x1 = side === 0 ? bx : side === 1 ? cx : ax;
          const y1 = side === 0 ? by : side === 1 ? cy : ay;
          const from = Math.max(row - margin, Math.min(y0, y1));
          const to = Math.min(row + 1 + margin, Math.max(y0, y1));
          if (from > to || y0 === y1) continue;
          const slope = (x1 - x0) / (y1 - y0);
          const enter = x0 + (from - y0) * slope;
          const leave = x0 + (to - y0) * slope;
          least = Math.min(least, enter, leave);
          greatest = Math.max(greatest, enter, leave);
        }
        if (least > greatest) {
          least = left;
          greatest = right;
        }
        if (greatest + margin < 0 || least - margin >= columns) continue;
        firstColumn = Math.max(0, left, least - margin) | 0;
        lastColumn = Math.min(columns - 1, right, greatest + margin) | 0;
      }
      for (let column = firstColumn; column <= lastColumn; column++) found[count++] = row * columns + column;
    }
    return count;
  }

  /**
   * Where in a cell the box of the last shape lies: the low 16 bits are strips from left to right, the high ones from
   * top to bottom. Two shapes can meet there only if their footprints share a bit in each half.
   */
  footprint(cell: number): number {
    const { box } = this;
    const row = (cell / this.columns) | 0;
    const x = 16 * (cell - row * this.columns);
    const y = 16 * row;
    return strips(box[0] - x, box[1] - x) | (strips(box[2] - y, box[3] - y) << 16);
  }

  /** The footprint of a point in its own cell. */
  footprintAt(x: number, y: number): number {
    const column = (16 * (x - this.bounds.left) * this.perPx) & 15;
    const row = (16 * (y - this.bounds.top) * this.perPx) & 15;
    return (1 << column) | (1 << (16 + row));
  }
}

function strips(first: number, last: number): number {
  return (0xffff << Math.max(0, first)) & (0xffff >> Math.max(0, 15 - last));
}

/** Of the first `count` points of three numbers, widened by a margin. */
export function boundsOf(points: ArrayLike<number>, count: number, marginPx: number): Bounds {
  let left = Infinity;
  let top = Infinity;
  let right = -Infinity;
  let bottom = -Infinity;
  for (let at = 0; at < 3 * count; at += 3) {
    left = Math.min(left, points[at]);
    right = Math.max(right, points[at]);
    top = Math.min(top, points[at + 1]);
    bottom = Math.max(bottom, points[at + 1]);
  }
  return { left: left - marginPx, top: top - marginPx, right: right + marginPx, bottom: bottom + marginPx };
}
