import type { BillOutline, ItemSpec, KeyPath, Regrouping, YamlEdit } from 'inkwright/figure';

/** All are written, or else the unlisted ones would take new numbers after the highest. */
export const writeItems = (text: YamlEdit, { rows, retired }: BillOutline, figure: KeyPath = []): void =>
  writeList(text, figure, [...rows.map(({ spec }) => spec), ...retired]);

/** A figure that has models or items of its own keeps its list to itself. */
function writeList(text: YamlEdit, figure: KeyPath, items: ItemSpec[]): void {
  const sorted = items.toSorted((a, b) => a.number - b.number);
  if (hasOwnItems(text, figure)) {
    text.set([...figure, 'items'], sorted, figure.length + 2);
    return;
  }
  const place = text.has(['items'])
    ? -1
    : text.keys([]).findIndex((key) => ['manual', 'drawing', 'figures'].includes(key));
  text.set(['items'], sorted);
  if (place >= 0) text.move(['items'], place);
}

const hasOwnItems = (text: YamlEdit, figure: KeyPath): boolean =>
  figure.length > 0 && ['models', 'items'].some((key) => text.has([...figure, key]));

/** The parts whose entries leave the manual's steps are given new places among them. */
export function writeRegrouping(
  text: YamlEdit,
  { items, opened, stale }: Regrouping,
  model: number,
  figure: KeyPath = [],
): void {
  writeList(text, figure, items);
  const isOwn = hasOwnItems(text, figure);
  const owner = isOwn ? figure : text.has(['parts']) ? [] : ['models', model];
  for (const pattern of opened) text.set([...owner, 'parts', pattern, 'explode'], true, owner.length + 2);
  if (isOwn) return;
  for (const [index, entries] of [...stale.entries()].reverse()) {
    const step = ['manual', 'steps', index];
    const isEmptied = entries.length > 0 && entries.length === text.keys([...step, 'add']).length;
    if (isEmptied) text.delete(text.has([...step, 'text']) ? [...step, 'add'] : step);
    else for (const entry of entries.toReversed()) text.delete([...step, 'add', entry]);
  }
}
