import leven from 'leven';
import { InkwrightError } from '../spec/errors.js';

interface Named {
  name: string;
  path: readonly string[];
}

const SUGGESTIONS = 6;
/** Longer names are compared by their start, since edit distance costs the product of two lengths. */
const COMPARED_LENGTH = 64;

/** The parts that have this name or lie under a group that has it. `Group/Part` tells namesakes apart. */
export function partsMatching<T extends Named>(pattern: string, parts: readonly T[]): T[] {
  const whole = matcher(pattern);
  const steps = pattern.split('/').map(matcher);
  return parts.filter(({ name, path }) => {
    if (whole(name) || path.some(whole)) return true;
    if (steps.length === 1) return false;
    const names = [...path, name];
    return names.some((_, start) => steps.every((step, i) => start + i < names.length && step(names[start + i])));
  });
}

/** As `partsMatching`, but a pattern that matches nothing is an error. `setting` says where the user wrote it. */
export function requireParts<T extends Named>(pattern: string, parts: readonly T[], setting: string): T[] {
  const found = partsMatching(pattern, parts);
  if (found.length > 0) return found;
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

/** Scans for each literal piece in turn: a regular expression with many wildcards can backtrack for ever. */
function matcher(pattern: string): (name: string) => boolean {
  const [head, ...middle] = pattern.normalize().split('*');
  const tail = middle.pop();
  return (written) => {
    const name = written.normalize();
    if (tail === undefined) return name === head;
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
