import type { Lettering } from '../page/lettering.js';
import { Table, type TableColumn } from '../page/table.js';
import { plainText } from '../page/text/text.js';
import type { Item } from './parts-list.js';

const WIDEST_LABEL_EM = 7;
const WIDEST_NAME_EM = 17;
const WIDEST_PART_NUMBER_EM = 10;
/** Of the table's width. The rest is for quantities and padding. */
const TEXT_SHARE = 0.7;

/** The parts list, no wider than `roomEm`. It has a column of part numbers if any item has one. */
export function partsTable(items: readonly Item[], lettering: Lettering, roomEm: number): Table {
  const hasPartNumbers = items.some(({ partNumber }) => partNumber);
  const rows = items.map(({ text, name, partNumber = '', quantity, parts }) => ({
    cells: [text, plainText(name), ...(hasPartNumbers ? [plainText(partNumber)] : []), String(quantity)],
    part: parts[0].labelledGroup ? name : parts[0].name,
  }));
  const widestOf = (column: number): number =>
    rows.reduce((most, { cells }) => Math.max(most, lettering.typeface.widthEm(cells[column])), 0);
  const labelEm = Math.min(WIDEST_LABEL_EM, roomEm / 5);
  // A name may wrap, but a part number is misread if it does.
  const partNumbers = {
    heading: 'Part no.',
    anchor: 'start',
    mostEm: Math.min(WIDEST_PART_NUMBER_EM, roomEm / 3),
  } as const;
  const nameEm = hasPartNumbers
    ? TEXT_SHARE * roomEm - Math.min(labelEm, widestOf(0)) - Math.min(partNumbers.mostEm, widestOf(2))
    : roomEm / 2;
  const columns: TableColumn[] = [
    { heading: 'No.', anchor: 'end', mostEm: labelEm },
    { heading: 'Part', anchor: 'start', mostEm: Math.min(WIDEST_NAME_EM, nameEm) },
    ...(hasPartNumbers ? [partNumbers] : []),
    { heading: 'Qty', anchor: 'end', mostEm: Infinity },
  ];
  for (const text of [...columns.map(({ heading }) => heading), ...rows.flatMap(({ cells }) => cells.slice(0, -1))]) {
    lettering.typeface.requireGlyphs(text, "parts table's text");
  }
  return new Table(columns, rows, lettering);
}
