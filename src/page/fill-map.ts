import { addTo } from '../mesh/grouped.js';
import { flatten, type Path } from './curves.js';

/** Along the longer side. */
const MOST_CELLS = 2400;

/** Which of several fills that do not overlap lies at each point, to the nearest cell of a grid. */
export class FillMap {
  readonly cellMm: number;
  private readonly columns: number;
  private readonly rows: number;
  /** A fill's number plus one. */
  private readonly cells: Uint32Array;

  constructor(widthMm: number, heightMm: number) {
    this.cellMm = Math.max(widthMm, heightMm) / MOST_CELLS;
    [this.columns, this.rows] = [widthMm, heightMm].map((mm) => Math.ceil(mm / this.cellMm));
    this.cells = new Uint32Array(this.columns * this.rows);
  }

  /** By the even-odd rule. */
  add(paths: readonly Path[], number: number): void {
    const crossings = new Map<number, number[]>();
    for (const path of paths) {
      const points = flatten(path, this.cellMm / 4).map((mm) => mm / this.cellMm - 0.5);
      for (let at = 2; at < points.length; at += 2) {
        const [x0, y0, x1, y1] = points.slice(at - 2, at + 2);
        const end = Math.min(Math.max(y0, y1), this.rows);
        for (let row = Math.max(0, Math.ceil(Math.min(y0, y1))); row < end; row++) {
          addTo(crossings, row, Math.min(Math.max(x0 + ((row - y0) * (x1 - x0)) / (y1 - y0), 0), this.columns));
        }
      }
    }
    for (const [row, xs] of crossings) {
      xs.sort((a, b) => a - b);
      for (let at = 1; at < xs.length; at += 2) {
        this.cells.fill(number + 1, row * this.columns + Math.ceil(xs[at - 1]), row * this.columns + Math.ceil(xs[at]));
      }
    }
  }

  /** The highest number of a fill at a point or this far to any side of it, or -1. */
  highestNear(x: number, y: number, reachMm: number): number {
    const at = (dx: number, dy: number): number => {
      const [column, row] = [Math.floor((x + dx) / this.cellMm), Math.floor((y + dy) / this.cellMm)];
      return column >= 0 && column < this.columns ? (this.cells[row * this.columns + column] ?? 0) : 0;
    };
    return Math.max(at(reachMm, 0), at(-reachMm, 0), at(0, reachMm), at(0, -reachMm)) - 1;
  }
}
