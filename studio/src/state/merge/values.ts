import { inline, isMapping, isSame, jsonOf, type Mapping, valueAt } from '../yaml/values.js';
import type { Choose } from './clash.js';

type Three<T> = [base: T, mine: T, theirs: T];

/** Keys that tell an item of a list from its neighbours, the surest first. */
const NAMING_KEYS = ['name', 'source', 'part', 'title'];

/** These only make sense together: a view from one side and a position from the other would contradict each other. */
const AIM = [['view'], ['camera', 'view'], ['camera', 'position'], ['camera', 'target'], ['camera', 'height']];

const shown = (value: unknown): string | undefined =>
  value === undefined ? undefined : inline(value, { isJson: false, isPadded: true, step: '' });

const isListOfMappings = (value: unknown): value is Mapping[] => Array.isArray(value) && value.every(isMapping);

/** A three-way merge of parsed documents, key by key. A list of plain values, such as a point, is one value. */
export function mergeValues([base, mine, theirs]: Three<unknown>, choose: Choose, place: string[] = []): unknown {
  if (isSame(mine, base) || isSame(mine, theirs)) return theirs;
  if (isSame(theirs, base)) return mine;
  if ([mine, theirs].every((side) => isMapping(side) || isEmptied(place, side))) {
    const mappings = [base, mine, theirs].map((side) => (isMapping(side) ? side : new Map())) as Three<Mapping>;
    const merged = mergeMappings(withOneAim(mappings, choose, place), choose, place, (key) => key);
    return merged.size > 0 || (mine && theirs) ? merged : undefined;
  }
  if (isListOfMappings(mine) && isListOfMappings(theirs)) {
    const old = isListOfMappings(base) ? base : [];
    const keyed = [old, mine, theirs].map((items) => keyedBy(old, items)) as Three<Mapping>;
    const nameOf = (key: string): string => nameOfItem(keyed.map((side) => side.get(key)).find(Boolean)) ?? key;
    return [...mergeMappings(keyed, choose, place, nameOf).values()];
  }
  return choose({ place: place.join(' › '), mine: shown(mine), theirs: shown(theirs) }) === 'mine' ? mine : theirs;
}

/** Controls take these out with their last key, which says nothing against a key that the other side adds. */
const isEmptied = (place: string[], side: unknown): boolean =>
  (side ?? undefined) === undefined && ['parts', 'parameters', 'camera'].includes(place.at(-1) ?? '');

function mergeMappings(
  sides: Three<Mapping>,
  choose: Choose,
  place: string[],
  nameOf: (key: string) => string,
): Mapping {
  const merged: Mapping = new Map();
  for (const key of new Set([...sides[2].keys(), ...sides[1].keys()])) {
    const values = sides.map((side) => side.get(key)) as Three<unknown>;
    merged.set(key, mergeValues(values, choose, [...place, nameOf(key)]));
  }
  const order = mergeOrders(sides.map((side) => [...side.keys()]) as Three<string[]>, choose, place, nameOf);
  return new Map(order.filter((key) => merged.get(key) !== undefined).map((key) => [key, merged.get(key)]));
}

/** The order of the side that changed it, with the other side's further keys after their own predecessors. */
function mergeOrders(
  sides: Three<string[]>,
  choose: Choose,
  place: string[],
  nameOf: (key: string) => string,
): string[] {
  const sets = sides.map((keys) => new Set(keys));
  const [base, mine, theirs] = sides.map((keys) => keys.filter((key) => sets.every((set) => set.has(key))));
  const listed = (keys: string[]): string => keys.map(nameOf).join(', ');
  const isMine =
    !isSame(mine, base) &&
    !isSame(mine, theirs) &&
    (isSame(theirs, base) ||
      choose({ place: [...place, 'order'].join(' › '), mine: listed(mine), theirs: listed(theirs) }) === 'mine');
  const [leading, other] = isMine ? [1, 2] : [2, 1];
  const order = [...sides[leading]];
  let at = 0;
  for (const key of sides[other]) {
    if (sets[leading].has(key)) at = order.indexOf(key) + 1;
    else {
      // Later rules win, so a new one goes after what the leading side added at the same place.
      while (at < order.length && !sets[other].has(order[at])) at++;
      order.splice(at++, 0, key);
    }
  }
  return order;
}

/** Where both sides aimed the camera anew, one side's camera is taken whole. */
function withOneAim(sides: Three<Mapping>, choose: Choose, place: string[]): Three<Mapping> {
  const [base, mine, theirs] = sides.map((side) => AIM.map((path) => valueAt(side, path)));
  const isFigure = place.length === 0 || place.at(-2) === 'figures';
  if (!isFigure || isSame(mine, base) || isSame(theirs, base) || isSame(mine, theirs)) return sides;
  const [own, other] = [mine, theirs].map(
    (aim) =>
      AIM.flatMap((path, index) => (aim[index] === undefined ? [] : `${path.at(-1)}: ${shown(aim[index])}`)).join(
        '\n',
      ) || undefined,
  );
  const loser = choose({ place: [...place, 'camera'].join(' › '), mine: own, theirs: other }) === 'mine' ? 2 : 1;
  const reverted = new Map(sides[loser]);
  for (const key of ['view', 'camera']) reverted.set(key, sides[0].get(key));
  return sides.with(loser, reverted) as Three<Mapping>;
}

function nameOfItem(item: unknown): string | undefined {
  const name = NAMING_KEYS.map((key) => valueAt(item, [key])).find((value) => value !== undefined);
  return name === undefined ? undefined : String(name);
}

/**
 * A list as a mapping in which each item that stems from one of `base` has that one's number as its key. Items are
 * paired when they are equal, then when they have one name, and last when they follow the same item.
 */
function keyedBy(base: Mapping[], items: Mapping[]): Mapping {
  const origins: (number | undefined)[] = items.map(() => undefined);
  const free = new Set(base.keys());
  const pair = (index: number, origin?: number): void => {
    if (origins[index] === undefined && origin !== undefined && free.delete(origin)) origins[index] = origin;
  };
  for (const markOf of [jsonOf, nameOfItem]) {
    const marks = base.map(markOf);
    for (const [index, mark] of items.map(markOf).entries()) {
      if (mark !== undefined && origins[index] === undefined)
        pair(
          index,
          [...free].find((origin) => marks[origin] === mark),
        );
    }
  }
  for (const index of items.keys()) {
    const before = index === 0 ? -1 : origins[index - 1];
    if (before !== undefined) pair(index, before + 1);
  }
  const keyed: Mapping = new Map();
  for (const [index, item] of items.entries()) {
    const origin = origins[index];
    let key = origin === undefined ? `new ${nameOfItem(item) ?? jsonOf(item)}` : String(origin + 1);
    while (keyed.has(key)) key += '+';
    keyed.set(key, item);
  }
  return keyed;
}
