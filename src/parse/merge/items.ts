import { isSame, jsonOf, type Mapping, valueAt } from '../edit/values.js';

/** Keys that tell an item of a list from its neighbours, the surest first. */
const NAMING_KEYS = ['name', 'source', 'part', 'title'];

export function nameOfItem(item: unknown): string | undefined {
  const name = NAMING_KEYS.map((key) => valueAt(item, [key])).find((value) => value !== undefined);
  return name === undefined ? undefined : String(name);
}

/** A list as a mapping in which each item that stems from one of `base` has that one's number as its key. */
export function keyedBy(base: Mapping[], items: Mapping[]): Mapping {
  const origins = originsOf(base, items);
  const keyed: Mapping = new Map();
  for (const [index, item] of items.entries()) {
    const origin = origins[index];
    let key = origin === undefined ? `new ${nameOfItem(item) ?? jsonOf(item)}` : String(origin + 1);
    while (keyed.has(key)) key += '+';
    keyed.set(key, item);
  }
  return keyed;
}

type Pair = [index: number, origin: number];

/**
 * The item of `base` that each stems from, by the surest evidence first. In doubt it has none: the old item then counts
 * as taken out, so that the other side's edit to it is a clash, and does not go to a stranger.
 */
function originsOf(base: Mapping[], items: Mapping[]): (number | undefined)[] {
  const origins: (number | undefined)[] = items.map(() => undefined);
  const free = new Set(base.keys());
  const isOpen = ([index, origin]: Pair): boolean => origins[index] === undefined && free.has(origin);
  const join = (pair: Pair): void => {
    if (!isOpen(pair) || isReplaced(base[pair[1]], items[pair[0]])) return;
    origins[pair[0]] = pair[1];
    free.delete(pair[1]);
  };

  const [oldTexts, texts] = [base.map(jsonOf), items.map(jsonOf)];
  if (base.length === items.length) {
    for (const [index, text] of texts.entries()) if (text === oldTexts[index]) join([index, index]);
  }
  for (const [index, text] of texts.entries()) {
    join([index, oldTexts.findIndex((old, origin) => old === text && free.has(origin))]);
  }
  for (const marksOf of [(item: Mapping) => [nameOfItem(item) ?? []].flat(), entriesOf]) {
    const pairs = linkedBy(marksOf, base, items).filter(isOpen);
    for (const pair of pairs) {
      const isContested = pairs.some((other) => (other[0] === pair[0]) !== (other[1] === pair[1]));
      if (!isContested && (marksOf !== entriesOf || isMostlyKept(base[pair[1]], items[pair[0]]))) join(pair);
    }
  }
  // As many as before between the same two neighbours: each was changed in its place.
  for (let start = 0, end = 0; start < items.length; start = ++end) {
    while (end < items.length && origins[end] === undefined) end++;
    const first = (origins[start - 1] ?? -1) + 1;
    const pairs = items.slice(start, end).map((_, step): Pair => [start + step, first + step]);
    if ((origins[end] ?? base.length) - first === pairs.length && pairs.every(isOpen)) pairs.forEach(join);
  }
  return origins;
}

const entriesOf = (item: Mapping): string[] => [...item].map(jsonOf);

/** The pairs that share a mark which no other item of either list has. */
function linkedBy(marksOf: (item: Mapping) => string[], base: Mapping[], items: Mapping[]): Pair[] {
  const [old, now] = [base, items].map((list) => {
    const holders = new Map<string, number | undefined>();
    for (const [index, item] of list.entries()) {
      for (const mark of marksOf(item)) holders.set(mark, holders.has(mark) ? undefined : index);
    }
    return holders;
  });
  return [...now]
    .map(([mark, index]) => [index, old.get(mark)])
    .filter((pair): pair is Pair => !pair.includes(undefined));
}

function isMostlyKept(old: Mapping, item: Mapping): boolean {
  const keys = [...old.keys()].filter((key) => key !== 'name');
  return 2 * keys.filter((key) => isSame(old.get(key), item.get(key))).length > keys.length;
}

/** Another name is a renaming only while all else stays. */
function isReplaced(old: Mapping, item: Mapping): boolean {
  if (!old.has('name') || !item.has('name') || old.get('name') === item.get('name')) return false;
  return [...old.keys(), ...item.keys()].some((key) => key !== 'name' && !isSame(old.get(key), item.get(key)));
}
