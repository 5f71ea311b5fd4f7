import { Vector3 } from 'three';
import type { Lettering } from '../../../page/lettering.js';
import { endOf, Table } from '../../../page/table.js';
import type { Item, Point } from '../../../page/types.js';
import { type HoleTable, type Measure, type Numbers, type Round, writeLength } from '../measure.js';
import type { SheetView } from '../views/view.js';

/** The height of capitals in tables, tags and the title block. */
export const TABLE_TEXT_MM = 2.5;

/** Something that is drawn whole, with its top left corner at the origin. */
export interface Panel {
  width: number;
  height: number;
  items: Item[];
  /** Its place on the paper, if the author gave one. */
  at?: Point;
  /** The height that it had to keep within, unless that is the usual one. */
  mostHeight?: number;
  /** Unset for the parts table. */
  of?: Measure;
}

/** A letter for each set and a number for each hole, in reading order. */
export function tagsOf({ sets }: HoleTable, { basis }: SheetView): { tag: string; hole: Round; size: string }[] {
  const along = ({ centre }: Round, direction: Vector3): number =>
    Number(new Vector3(...centre).dot(direction).toPrecision(6));
  return sets.flatMap(({ size, holes }, set) => {
    const letter = String.fromCharCode(65 + (set % 26)).repeat(1 + Math.floor(set / 26));
    return holes
      .toSorted((a, b) => along(a, basis.right) - along(b, basis.right) || along(a, basis.up) - along(b, basis.up))
      .map((hole, at) => ({ tag: `${letter}${at + 1}`, hole, size }));
  });
}

export function holeTableOf(table: HoleTable, view: SheetView, numbers: Numbers, lettering: Lettering): Table {
  const placeOf = ({ centre }: Round, direction: Vector3): string => {
    const place = new Vector3(...centre).sub(new Vector3(...table.datum)).dot(direction);
    const text = writeLength(place, numbers);
    return place < 0 && text !== '0' ? `-${text}` : text;
  };
  const rows = tagsOf(table, view).map(({ tag, hole, size }) => ({
    cells: [tag, placeOf(hole, view.basis.right), placeOf(hole, view.basis.up), size],
  }));
  const column = (heading: string, anchor: 'start' | 'end'): ConstructorParameters<typeof Table>[0][0] => ({
    heading,
    anchor,
    mostEm: Infinity,
  });
  return new Table(
    [column('Hole', 'start'), column('X', 'end'), column('Y', 'end'), column('Size', 'start')],
    rows,
    lettering,
  );
}

/** A table in as few blocks side by side as keep it within this height; undefined if it is then too wide. */
export function panelOf(table: Table, widthMm: number, heightMm: number, { typeface }: Lettering): Panel | undefined {
  const size = TABLE_TEXT_MM / typeface.capHeightEm;
  const flow = table.flow(0, widthMm / size, heightMm / size);
  if (endOf(flow) < table.rows.length) return undefined;
  return { width: flow.width * size, height: flow.height * size, items: table.draw(flow, 0, 0, size, true) };
}
