import { withoutCopyMarks } from '../../assembly/copy-names.js';
import { grouped } from '../../mesh/grouped.js';
import { plainText, singleLine } from '../../page/text/text.js';
import type { StagedPart } from '../../stage/types.js';

/** A row of the parts list, and what one balloon stands for. */
export interface Item {
  /** The item's number, or the user's label. */
  text: string;
  name: string;
  /** Of parts, or of labelled groups. */
  quantity: number;
  parts: StagedPart[];
}

const NAMES_IN_WARNING = 6;

/**
 * The shown parts by item, in order of number. Identical parts with different labels are different items. A labelled
 * group is one item, and groups that agree in name and content are its copies. A group of identical parts is just those.
 */
export function listItems(parts: readonly StagedPart[]): Item[] {
  const listed = parts.filter(({ label }) => label !== false).sort((a, b) => a.item - b.item);
  const units = [...grouped(listed, (part) => part.labelledGroup?.id ?? part).values()];
  const stems = withoutCopyMarks(units.map(([{ labelledGroup }]) => ({ name: labelledGroup?.name ?? '' })));
  const copies = units.flatMap((members, at) => {
    const [{ item, itemName, label, labelledGroup }] = members;
    const shown = members.filter(({ hidden }) => !hidden);
    if (shown.length === 0) return [];
    const text = plainText(label || '') || String(item);
    if (!labelledGroup || members.every((part) => part.item === item)) {
      return { key: `${item} ${text}`, text, name: itemName, quantity: shown.length, parts: shown };
    }
    const key = JSON.stringify([text, stems[at], members.map((part) => part.item)]);
    return { key, text, name: stems[at], quantity: 1, parts: shown };
  });
  return [...grouped(copies, ({ key }) => key).values()].map((own) => ({
    text: own[0].text,
    name: own[0].name,
    quantity: own.reduce((sum, { quantity }) => sum + quantity, 0),
    parts: own.flatMap((copy) => copy.parts),
  }));
}

/** One for each label that stands for several items. A label may also be another item's number. */
export function sharedLabelWarnings(parts: readonly StagedPart[]): string[] {
  if (!parts.some(({ label }) => label)) return [];
  return [...grouped(listItems(parts), ({ text }) => text)].flatMap(([text, items]) => {
    if (items.length < 2) return [];
    const names = items.slice(0, NAMES_IN_WARNING).map(({ name }) => name);
    const more = items.length > names.length ? ` and ${items.length - names.length} more` : '';
    return (
      `The label ${JSON.stringify(text)} stands for ${items.length} different items: ${names.join(', ')}${more}. ` +
      'Give each a label of its own.'
    );
  });
}

/** With a byte-order mark, since Excel reads UTF-8 as Latin-1 without one. */
export async function partsListCsv(parts: readonly StagedPart[]): Promise<Uint8Array> {
  const { stringify } = await import('csv-stringify/browser/esm/sync');
  const rows = listItems(parts).map(({ text, name, quantity }) => [cellOf(text), cellOf(name), quantity]);
  const csv = stringify([['number', 'name', 'quantity'], ...rows], {
    record_delimiter: 'windows',
    escape_formulas: true,
  });
  return new TextEncoder().encode(`\ufeff${csv}`);
}

/** A spreadsheet that splits at semicolons starts a new cell after each one, quoted or not. */
function cellOf(text: string): string {
  return singleLine(text)
    .trim()
    .replace(/;(?=[\s"]*[=+\-@])/g, ";'");
}
