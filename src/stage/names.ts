import leven from 'leven';
import { grouped } from '../mesh/grouped.js';
import { InkwrightError } from '../spec/errors.js';

interface Named {
  name: string;
  path: readonly string[];
  /** The nodes above it, which tell apart groups that have one path. */
  ancestors?: readonly { name: string }[];
  /** Its `count` is set when it stands for several instances. */
  object?: object;
}

type Matcher = (name: string) => boolean;

const SUGGESTIONS = 6;
/** Longer names are compared by their start, since edit distance costs the product of two lengths. */
const COMPARED_LENGTH = 64;

/**
 * The parts that have this name or lie under a group that has it. `Group/Part` tells namesakes apart, and `Part#2` is
 * the second part or group of that name. What is some part's whole name holds no wildcard and no number.
 */
export function partsMatching<T extends Named>(pattern: string, parts: readonly T[]): T[] {
  const isName = (text: string): boolean => {
    const isSame = literal(text);
    return parts.some(({ name, path }) => isSame(name) || path.some(isSame));
  };
  const [, stem, ordinal] = /^(.+)#(\d+)$/s.exec(pattern) ?? [];
  const isCounted = stem !== undefined && !isName(pattern) && !isName(pattern.split('/').at(-1) as string);
  const matcherOf = (text: string): Matcher => (text.includes('*') && !isName(text) ? wildcard(text) : literal(text));
  const wanted = isCounted ? stem : pattern;
  const whole = matcherOf(wanted);
  const steps = wanted.includes('/') ? wanted.split('/').map(matcherOf) : [];
  /** How far down the part's path, its own name included, the first match ends. -1 when there is none. */
  const depthOf = ({ name, path }: Named): number => {
    const names = [...path, name];
    const endsAt = (depth: number): boolean =>
      depth + 1 >= steps.length && steps.every((step, i) => step(names[depth + 1 - steps.length + i]));
    return names.findIndex((own, depth) => whole(own) || (steps.length > 0 && endsAt(depth)));
  };
  const found = parts.filter((part) => depthOf(part) >= 0);
  return isCounted ? nthOf(found, Number(ordinal), depthOf, pattern) : found;
}

/** Counts from 1 in the tree's order. The parts of a matching group count as one, and instances one by one. */
function nthOf<T extends Named>(parts: T[], ordinal: number, depthOf: (part: T) => number, pattern: string): T[] {
  const nodes = grouped(parts, (part): unknown => {
    const { path, ancestors } = part;
    const depth = depthOf(part);
    if (depth === path.length) return part;
    return ancestors?.filter(({ name }) => name)[depth] ?? JSON.stringify(path.slice(0, depth + 1));
  });
  let counted = 0;
  for (const [node, own] of nodes) {
    const { count = 1 } = (node === own[0] && (own[0].object as { count?: number })) || {};
    counted += count;
    if (ordinal < 1 || counted < ordinal) continue;
    if (count === 1) return own;
    throw new InkwrightError(
      `${JSON.stringify(pattern)} is one of ${count} instances of a mesh, which only a section or an exploded view parts.`,
    );
  }
  return [];
}

/** As `partsMatching`, but a pattern that matches nothing is an error. `setting` says where the user wrote it. */
export function requireParts<T extends Named>(pattern: string, parts: readonly T[], setting: string): T[] {
  const found = partsMatching(pattern, parts);
  if (found.length > 0) return found;
  const stem = pattern.replace(/#\d+$/, '');
  if (stem !== pattern && partsMatching(stem, parts).length > 0) {
    throw new InkwrightError(
      `${setting}: ${JSON.stringify(pattern)} counts past the parts named ${JSON.stringify(stem)}. The first is #1.`,
    );
  }
  const names = new Set(parts.flatMap(({ name, path }) => [name, ...path]));
  throw new InkwrightError(
    `${setting}: no part is named ${JSON.stringify(pattern)}. ${nearestNames(pattern, [...names])}` +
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

function literal(text: string): Matcher {
  const wanted = text.normalize();
  return (name) => name.normalize() === wanted;
}

/** Scans for each literal piece in turn: a regular expression with many wildcards can backtrack for ever. */
function wildcard(pattern: string): Matcher {
  const [head, ...middle] = pattern.normalize().split('*');
  const tail = middle.pop() as string;
  return (written) => {
    const name = written.normalize();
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
