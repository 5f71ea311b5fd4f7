import { jsonOf, pairsOf } from './values.js';

/** An item is a changed old one when it keeps this share of that one's words, the rare ones counting most. */
const LEAST_KEPT = 0.3;

/** For each wanted item of a list, the index of the old one that it equals or most resembles, if any. */
export function originsOf(wanted: readonly unknown[], old: readonly unknown[]): (number | undefined)[] {
  const equals = indexOf(old.map((item) => [jsonOf(item)]));
  const origins = wanted.map((item) => equals.get(jsonOf(item))?.shift());
  const taken = new Set(origins);
  const holders = indexOf(wanted.map((item, at) => (origins[at] === undefined ? wordsIn(item) : [])));
  const pairs = old.flatMap((item, from) => {
    const kept = new Map<number, number>();
    let total = 0;
    for (const word of taken.has(from) ? [] : new Set(wordsIn(item))) {
      const own = holders.get(word) ?? [];
      const weight = 1 / Math.max(1, own.length);
      total += weight;
      for (const to of own) kept.set(to, (kept.get(to) ?? 0) + weight);
    }
    return [...kept].flatMap(([to, weight]) =>
      weight >= LEAST_KEPT * total ? { from, to, share: weight / total } : [],
    );
  });
  for (const { from, to } of pairs.sort((a, b) => b.share - a.share)) {
    if (taken.has(from) || origins[to] !== undefined) continue;
    origins[to] = from;
    taken.add(from);
  }
  return origins;
}

/** Of its texts and numbers. A point is one word, since a single coordinate says little. */
function wordsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.every(Number.isFinite) ? [value.join()] : value.flatMap(wordsIn);
  return pairsOf(value)?.flatMap(([, item]) => wordsIn(item)) ?? String(value).match(/#?[^\s#/]+/g) ?? [];
}

/** For each word, the lists that hold it. */
function indexOf(lists: string[][]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (const [at, words] of lists.entries()) {
    for (const word of new Set(words)) {
      if (!index.has(word)) index.set(word, []);
      index.get(word)?.push(at);
    }
  }
  return index;
}
