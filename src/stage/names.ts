import leven from 'leven';
import { countOf, type Named, namesOf, nodeAt, parsePattern } from '../io/selectors.js';
import { grouped } from '../mesh/grouped.js';
import { InkwrightError } from '../spec/errors.js';

type Matcher = (name: string) => boolean;

const SUGGESTIONS = 6;
/** Longer names are compared by their start, since edit distance costs the product of two lengths. */
const COMPARED_LENGTH = 64;

/**
 * The parts that have this name or lie under a group that has it. `Group/Part` tells namesakes apart, `Part#2` is the
 * second part or group of that name, and `#2` the second part of all. In what is some part's whole name, `*`, `/` and
 * `#` stand for themselves.
 */
export function partsMatching<T extends Named>(pattern: string, parts: readonly T[]): T[] {
  return match(pattern, parts).found;
}

/** The same, part by part and group by group, in the order in which `Name#2` counts them. */
export function nodesMatching<T extends Named>(pattern: string, parts: readonly T[]): T[][] {
  return pattern ? candidatesOf(match(pattern, parts)).map(({ own }) => own) : parts.map((part) => [part]);
}

/** For each part that the pattern matches by a group above it, the innermost such group. */
export function groupsMatching<T extends Named>(
  pattern: string,
  parts: readonly T[],
): Map<T, { name: string; node: unknown; depth: number }> {
  const { found, endsAt } = match(pattern, parts);
  return new Map(
    found.flatMap((part) => {
      const names = namesOf(part);
      const depth = part.path.findLastIndex((_, at) => endsAt(names, at));
      return depth < 0 ? [] : [[part, { name: part.path[depth], node: nodeAt(part, depth), depth }]];
    }),
  );
}

interface Match<T> {
  found: T[];
  /** Whether a match ends at this depth of a part's path, its own name included. */
  endsAt(names: string[], depth: number): boolean;
  /** Of the outermost match in a part's path. */
  depthOf(part: T): number;
}

function match<T extends Named>(pattern: string, parts: readonly T[]): Match<T> {
  const paths = new Map(parts.map((part) => [part, namesOf(part)]));
  const known = new Set([...paths.values()].flat());
  const { steps, ordinal } = parsePattern(pattern, known);
  const matcherOf = (text: string): Matcher =>
    text.includes('*') && !known.has(text) ? wildcard(text) : (name) => name === text;
  // `1/2*` may be one name as well as two.
  const whole = steps.every((step) => known.has(step)) ? undefined : matcherOf(steps.join('/'));
  const matchers = steps.map(matcherOf);
  const endsAt = (names: string[], depth: number): boolean => {
    if (steps.length === 0) return depth === names.length - 1;
    const first = depth + 1 - steps.length;
    return whole?.(names[depth]) || (first >= 0 && matchers.every((step, i) => step(names[first + i])));
  };
  const depthOf = (part: T): number => (paths.get(part) as string[]).findIndex((_, at, names) => endsAt(names, at));
  const found = parts.filter((part) => depthOf(part) >= 0);
  const all = { found, endsAt, depthOf };
  if (ordinal === undefined) return all;
  let counted = 0;
  for (const { own, count } of candidatesOf(all)) {
    counted += count;
    if (ordinal >= 1 && counted >= ordinal) return { ...all, found: own };
  }
  return { ...all, found: [] };
}

/** What `#2` counts: the parts of a matching group as one, and instances one by one. */
function candidatesOf<T extends Named>({ found, depthOf }: Match<T>): { own: T[]; count: number }[] {
  return [...grouped(found, (part) => nodeAt(part, depthOf(part)))].map(([node, own]) => ({
    own,
    count: node === own[0] ? countOf(own[0]) : 1,
  }));
}

/** A pattern that matches no part. `setting` says where the user wrote it. */
export class UnmatchedError extends InkwrightError {
  constructor(
    readonly setting: 'parts' | 'camera.frame' | 'section.except' | 'details',
    readonly pattern: string,
    reason: string,
  ) {
    super(`${setting}: ${reason}`);
  }
}

/** The shown parts that a detail names. It is an error if there are none. */
export function requireMagnifiable<T extends Named & { hidden: boolean }>(pattern: string, parts: readonly T[]): T[] {
  const shown = requireParts(pattern, parts, 'details').filter(({ hidden }) => !hidden);
  if (shown.length > 0) return shown;
  const reason = `${JSON.stringify(pattern)} is hidden or cut away, so there is nothing to magnify.`;
  throw new UnmatchedError('details', pattern, reason);
}

/** As `partsMatching`, but a pattern that matches nothing is an error. */
export function requireParts<T extends Named>(
  pattern: string,
  parts: readonly T[],
  setting: UnmatchedError['setting'],
): T[] {
  const found = partsMatching(pattern, parts);
  if (found.length > 0) return found;
  const stem = pattern.replace(/#\d+$/, '');
  if (stem !== pattern && partsMatching(stem, parts).length > 0) {
    const count = candidatesOf(match(stem, parts)).reduce((sum, own) => sum + own.count, 0);
    throw new UnmatchedError(
      setting,
      pattern,
      `${JSON.stringify(pattern)} counts past the parts named ${JSON.stringify(stem)}. ` +
        (count === 1 ? 'There is only #1.' : `There are ${count}, from #1 to #${count}.`),
    );
  }
  const names = new Set(parts.flatMap(({ name, path }) => [name, ...path]));
  throw new UnmatchedError(
    setting,
    pattern,
    `no part is named ${JSON.stringify(pattern)}. ${nearestNames(pattern, [...names])}` +
      '`inkwright info` lists them all, and * is a wildcard.',
  );
}

export function nearestNames(wanted: string, names: readonly string[]): string {
  const plain = (text: string): string => text.replaceAll('*', '').toLowerCase().slice(0, COMPARED_LENGTH);
  const target = plain(wanted);
  const distance = (name: string): number =>
    leven(target, name) / Math.max(target.length, name.length) - (name.includes(target) ? 1 : 0);
  const nearest = names
    .filter(Boolean)
    .map((name) => ({ name, distance: distance(plain(name)) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, SUGGESTIONS);
  return nearest.length > 0
    ? `The nearest names are ${nearest.map(({ name }) => JSON.stringify(name)).join(', ')}. `
    : '';
}

/** Scans for each literal piece in turn: a regular expression with many wildcards can backtrack for ever. */
function wildcard(pattern: string): Matcher {
  const [head, ...middle] = pattern.split('*');
  const tail = middle.pop() as string;
  return (name) => {
    if (!name.startsWith(head) || !name.endsWith(tail)) return false;
    let end = head.length;
    for (const piece of middle) {
      const at = name.indexOf(piece, end);
      if (at < 0) return false;
      end = at + piece.length;
    }
    return end <= name.length - tail.length;
  };
}
