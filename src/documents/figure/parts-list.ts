import { plainText, singleLine } from '../../page/text/text.js';
import type { StagedPart } from '../../stage/types.js';

/** A row of the parts list, and what one balloon stands for. */
export interface Item {
  /** The item's number, or the user's label. */
  text: string;
  name: string;
  parts: StagedPart[];
}

/** The shown parts by item, in order of number. Identical parts with different labels are different items. */
export function listItems(parts: readonly StagedPart[]): Item[] {
  const items = new Map<string, Item>();
  for (const part of parts.toSorted((a, b) => a.item - b.item)) {
    if (part.hidden || part.label === false) continue;
    const text = plainText(part.label ?? '') || String(part.item);
    const key = `${part.item} ${text}`;
    const item = items.get(key) ?? { text, name: part.name, parts: [] };
    item.parts.push(part);
    items.set(key, item);
  }
  return [...items.values()];
}

/** With a byte-order mark, since Excel reads UTF-8 as Latin-1 without one. */
export async function partsListCsv(parts: readonly StagedPart[]): Promise<Uint8Array> {
  const { stringify } = await import('csv-stringify/browser/esm/sync');
  const rows = listItems(parts).map(({ text, name, parts }) => [cellOf(text), cellOf(name), parts.length]);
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
