import { withoutCopyMarks } from '../assembly/copy-names.js';
import { grouped } from '../mesh/grouped.js';
import { plainText, singleLine } from '../page/text/text.js';
import { firstFew } from '../spec/first-few.js';
import type { StagedPart } from '../stage/types.js';

/** A row of the parts list, and what one balloon stands for. */
export interface Item {
  /** The item's number, or the user's label. */
  text: string;
  name: string;
  partNumber?: string;
  /** Of parts, or of labelled groups. */
  quantity: number;
  parts: StagedPart[];
}

const GUESSES_IN_WARNING = 20;

/**
 * The shown parts by item, in order of number. Identical parts with different labels are different items. A labelled
 * group is one item, and groups that agree in name and content are its copies. A group of identical parts is just those.
 */
export function listItems(parts: readonly StagedPart[]): Item[] {
  const listed = parts.filter(({ label }) => label !== false).sort((a, b) => a.item - b.item);
  const units = [...grouped(listed, (part) => part.labelledGroup?.id ?? part.copy).values()];
  const stems = withoutCopyMarks(units.map(([{ labelledGroup }]) => ({ name: labelledGroup?.name ?? '' })));
  const lent = grouped(
    listed.flatMap(({ item, outerGroups = [] }) => outerGroups.map(({ id }) => ({ id, item }))),
    ({ id }) => id,
  );
  const copies = units.flatMap((members, at) => {
    const [{ item, itemName, label, labelledGroup }] = members;
    const shown = members.filter(({ hidden }) => !hidden);
    if (shown.length === 0) return [];
    const text = plainText(label || '') || String(item);
    const content = [...members, ...((labelledGroup && lent.get(labelledGroup.id)) ?? [])];
    if (!labelledGroup || content.every((part) => part.item === item)) {
      const quantity = new Set(shown.map((part) => part.copy)).size;
      return { key: `${item} ${text}`, text, name: itemName, quantity, parts: shown };
    }
    const key = JSON.stringify([text, stems[at], itemsIn(members)]);
    return { key, text, name: stems[at], quantity: 1, parts: shown };
  });
  return [...grouped(copies, ({ key }) => key).values()].map((own) => ({
    text: own[0].text,
    name: own[0].name,
    partNumber: own[0].parts[0].partNumber,
    quantity: own.reduce((sum, { quantity }) => sum + quantity, 0),
    parts: own.flatMap((copy) => copy.parts),
  }));
}

/** A solid counts once, however many pieces it is drawn in. */
const itemsIn = (parts: StagedPart[]): number[] =>
  [...grouped(parts, (part) => part.copy).values()].map(([{ item }]) => item);

/** All that could make someone order the wrong parts from the list. */
export function partsListWarnings(parts: readonly StagedPart[]): string[] {
  const items = listItems(parts);
  return [
    ...guessWarning(items),
    ...namesakeWarning(items),
    ...sharedLabelWarnings(items),
    ...innerLabelWarning(items),
  ];
}

function guessWarning(items: Item[]): string[] {
  const guesses = items.flatMap(({ parts }) => {
    const names = [...new Set(parts.flatMap(({ copyName }) => copyName ?? []))];
    return names.length > 1 && parts.every(({ item }) => item === parts[0].item) ? firstFew(names, 3) : [];
  });
  if (guesses.length === 0) return [];
  return [
    `Parts of one shape whose names differ are listed as copies: ${firstFew(guesses, GUESSES_IN_WARNING, '; ')}. ` +
      'If they are different parts, give each a label of its own.',
  ];
}

function namesakeWarning(items: Item[]): string[] {
  const unlabelled = items.filter(({ parts }) => !parts[0].label);
  const names = [...grouped(unlabelled, ({ name }) => name)].flatMap(([name, own]) => {
    const numbers = own.map(({ text }) => text);
    return own.length > 1 ? `${name} (items ${firstFew(numbers)})` : [];
  });
  if (names.length === 0) return [];
  return [
    `Different items have one name and size: ${firstFew(names)}. They may be mirror images, or differ in a detail.`,
  ];
}

/** One for each label that stands for several items. A label may also be another item's number. */
function sharedLabelWarnings(items: Item[]): string[] {
  return [...grouped(items, ({ text }) => text)].flatMap(([text, own]) => {
    const names = own.map(({ name }) => name);
    return own.length < 2
      ? []
      : `The label ${JSON.stringify(text)} stands for ${own.length} different items: ` +
          `${firstFew(names)}. Give each a label of its own.`;
  });
}

function innerLabelWarning(items: Item[]): string[] {
  const inner = items.flatMap(({ text, parts }) =>
    parts.flatMap(({ outerGroups = [] }) => outerGroups.map(({ name }) => `${JSON.stringify(text)} in ${name}`)),
  );
  if (inner.length === 0) return [];
  return [`Labels inside a labelled group take their parts out of its item: ${firstFew([...new Set(inner)])}.`];
}

/** With a byte-order mark, since Excel reads UTF-8 as Latin-1 without one. */
export async function partsListCsv(parts: readonly StagedPart[]): Promise<Uint8Array> {
  const { stringify } = await import('csv-stringify/browser/esm/sync');
  const items = listItems(parts);
  const columns = [
    'number',
    'name',
    'quantity',
    ...(items.some(({ partNumber }) => partNumber) ? ['part number'] : []),
  ];
  const rows = items.map(({ text, name, quantity, partNumber = '' }) =>
    [cellOf(text), cellOf(name), quantity, cellOf(partNumber)].slice(0, columns.length),
  );
  const csv = stringify([columns, ...rows], {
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
