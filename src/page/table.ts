import { type Lettering, setLines } from './lettering.js';
import { polyline } from './paths.js';
import { LINE_HEIGHT, wrap } from './text/wrap.js';
import type { Group, Item, Pen, Rectangle, Text } from './types.js';

// In ems.
const PADDING = { x: 0.5, y: 0.2 };
const BLOCK_GAP = 1.5;
const RULE_WIDTHS = { heavy: 0.075, light: 0.03 };

/** A row that is larger than a page is set smaller, by this step. */
const SHRINK = 0.8;

export interface TableColumn {
  heading: string;
  anchor: Exclude<Text['anchor'], 'middle'>;
  /** Longer text wraps. */
  mostEm: number;
}

export interface TableRow {
  cells: string[];
  part?: string;
}

/** Rows set in blocks side by side, each under its own heading. Lengths are in ems. */
export interface Flow {
  /** Each block's first row, and then the first row that is left over. */
  breaks: number[];
  width: number;
  height: number;
}

/** A ruled table, measured in ems so that it can be set at any size. */
export class Table {
  readonly #heading: string[][];
  readonly #cells: string[][][];
  readonly #widths: number[];
  readonly #width: number;

  constructor(
    private readonly columns: readonly TableColumn[],
    readonly rows: readonly TableRow[],
    private readonly lettering: Lettering,
  ) {
    const { typeface } = lettering;
    this.#heading = columns.map(({ heading }) => [heading]);
    this.#cells = rows.map(({ cells }) => cells.map((text, column) => wrap(text, columns[column].mostEm, typeface)));
    const widest = (most: number, line: string): number => Math.max(most, typeface.widthEm(line));
    this.#widths = columns.map(
      (_, column) => [this.#heading, ...this.#cells].flatMap((row) => row[column]).reduce(widest, 0) + 2 * PADDING.x,
    );
    this.#width = this.#widths.reduce((sum, width) => sum + width, 0);
  }

  /** As many rows from `first` on as fit this room, in as few blocks as hold them, of about one height. */
  flow(first: number, width: number, height: number): Flow {
    const full = this.#fill(first, this.blocksIn(width), height);
    return this.spread(full, full.breaks.length - 1);
  }

  /** The same rows in up to this many blocks, as low as they can be. */
  spread(flow: Flow, blocks: number): Flow {
    let best = flow;
    for (let tooLow = 0; best.height - tooLow > 0.1; ) {
      const height = (tooLow + best.height) / 2;
      const lower = this.#fill(flow.breaks[0], blocks, height);
      if (endOf(lower) >= endOf(flow)) best = lower;
      else tooLow = height;
    }
    return best;
  }

  /** With its top left corner at x, y, and an em of `size`. A boxed one has rules between its columns too. */
  draw({ breaks }: Flow, x: number, y: number, size: number, isBoxed: boolean = false): Item[] {
    const [heavy, light] = [RULE_WIDTHS.heavy, RULE_WIDTHS.light].map(
      (width): Pen => ({ name: 'rule', color: this.lettering.ink, width: width * size }),
    );
    return breaks.slice(1).flatMap((end, block) => {
      const left = x + block * (this.#width + BLOCK_GAP) * size;
      let top = y;
      const rule = (pen: Pen): Item => ({
        type: 'shape',
        pen,
        paths: [polyline(left, top, left + this.#width * size, top)],
      });
      const drawRow = (cells: string[][], under: Pen, role: string, part?: string): Group => {
        const texts = this.#drawCells(cells, left, top, size);
        top += heightOf(cells) * size;
        return { type: 'group', role, part, items: [...texts, rule(under)] };
      };
      const items = [rule(heavy), drawRow(this.#heading, heavy, 'heading')];
      for (let row = breaks[block]; row < end; row++) {
        items.push(drawRow(this.#cells[row], row === end - 1 ? heavy : light, 'row', this.rows[row].part));
      }
      let right = left;
      for (const [column, width] of isBoxed ? [0, ...this.#widths].entries() : []) {
        right += width * size;
        const pen = column % this.#widths.length === 0 ? heavy : light;
        items.push({ type: 'shape', pen, paths: [polyline(right, y, right, top)] });
      }
      return items;
    });
  }

  /** The rows from `first` on, over as many pages with this room as they take. */
  drawOverPages(first: number, { x, y, width, height }: Rectangle, size: number): Item[][] {
    const pages: Item[][] = [];
    for (let [row, own] = [first, size]; row < this.rows.length; ) {
      const flow = this.flow(row, width / own, height / own);
      if (endOf(flow) === row) own *= SHRINK;
      else {
        pages.push(this.draw(flow, x, y, own));
        [row, own] = [endOf(flow), size];
      }
    }
    return pages;
  }

  #drawCells(cells: string[][], left: number, top: number, size: number): Text[] {
    let right = left;
    return this.columns.flatMap(({ anchor }, column) => {
      right += this.#widths[column] * size;
      const x = right - (anchor === 'end' ? PADDING.x : this.#widths[column] - PADDING.x) * size;
      return setLines(cells[column], { x, y: top + PADDING.y * size, size, anchor }, this.lettering);
    });
  }

  #fill(first: number, blocks: number, mostHeight: number): Flow {
    const breaks = [first];
    let [row, tallest] = [first, 0];
    while (breaks.length <= blocks) {
      let height = heightOf(this.#heading);
      while (row < this.rows.length && height + heightOf(this.#cells[row]) <= mostHeight) {
        height += heightOf(this.#cells[row++]);
      }
      if (row === breaks.at(-1)) break;
      breaks.push(row);
      tallest = Math.max(tallest, height);
    }
    return { breaks, width: Math.max(0, (breaks.length - 1) * (this.#width + BLOCK_GAP) - BLOCK_GAP), height: tallest };
  }

  /** How many blocks fit side by side. */
  blocksIn(width: number): number {
    return Math.floor((width + BLOCK_GAP) / (this.#width + BLOCK_GAP));
  }
}

/** The first row that a flow leaves over. */
export const endOf = ({ breaks }: Flow): number => breaks[breaks.length - 1];

const heightOf = (cells: string[][]): number =>
  Math.max(...cells.map((lines) => lines.length)) * LINE_HEIGHT + 2 * PADDING.y;
