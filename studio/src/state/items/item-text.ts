import type { BillOutline, ItemSpec, Regrouping, YamlEdit } from 'inkwright/figure';

/** All are written, or else the unlisted ones would take new numbers after the highest. */
export const writeItems = (text: YamlEdit, { rows, retired }: BillOutline): void =>
  writeList(text, [...rows.map(({ spec }) => spec), ...retired]);

function writeList(text: YamlEdit, items: ItemSpec[]): void {
  const place = text.has(['items'])
    ? -1
    : text.keys([]).findIndex((key) => ['manual', 'drawing', 'figures'].includes(key));
  text.set(
    ['items'],
    items.toSorted((a, b) => a.number - b.number),
  );
  if (place >= 0) text.move(['items'], place);
}

/** The parts whose entries leave the manual's steps are given new places among them. */
export function writeRegrouping(text: YamlEdit, { items, opened, stale }: Regrouping, model: number): void {
  writeList(text, items);
  const owner = text.has(['parts']) ? [] : ['models', model];
  for (const pattern of opened) text.set([...owner, 'parts', pattern, 'explode'], true, owner.length + 2);
  for (const [index, entries] of [...stale.entries()].reverse()) {
    const step = ['manual', 'steps', index];
    const isEmptied = entries.length > 0 && entries.length === text.keys([...step, 'add']).length;
    if (isEmptied) text.delete(text.has([...step, 'text']) ? [...step, 'add'] : step);
    else for (const entry of entries.toReversed()) text.delete([...step, 'add', entry]);
  }
}
