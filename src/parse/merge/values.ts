import { inline, isMapping, isSame, type Mapping, valueAt } from '../edit/values.js';
import type { Choose } from './clash.js';
import { keyedBy, nameOfItem } from './items.js';

type Three<T> = [base: T, mine: T, theirs: T];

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
