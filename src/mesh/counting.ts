/** Consecutive whole numbers. */
export function countUp(first: number, count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let k = 0; k < count; k++) numbers[k] = first + k;
  return numbers;
}

/** Turns counts into where each one's items end, in place. */
export function accumulate(counts: Uint32Array): void {
  for (let at = 1; at < counts.length; at++) counts[at] += counts[at - 1];
}

/** The numbers of the items in the order of their keys, which lie below `keyCount`, and where each key's items start. */
export function sortByKey(keys: Uint32Array, keyCount: number): { order: Uint32Array; starts: Uint32Array } {
  const starts = new Uint32Array(keyCount + 1);
  const order = new Uint32Array(keys.length);
  countKeys(keys, starts);
  accumulate(starts);
  placeFromEnds(keys, starts, order);
  return { order, starts };
}

function countKeys(keys: Uint32Array, counts: Uint32Array): void {
  for (let item = 0; item < keys.length; item++) counts[keys[item]]++;
}

function placeFromEnds(keys: Uint32Array, ends: Uint32Array, order: Uint32Array): void {
  for (let item = keys.length - 1; item >= 0; item--) order[--ends[keys[item]]] = item;
}
