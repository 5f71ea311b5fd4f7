import { grouped } from '../mesh/grouped.js';

/** A part as patterns see it. */
export interface Named {
  name: string;
  path: readonly string[];
  /** The nodes above it, which tell apart groups that have one path. */
  ancestors?: readonly { name: string }[];
  /** Its `count` is set when it stands for several instances. */
  object?: object;
}

export interface Pattern {
  /** The names of a node and of those straight above it, from the outside in. None stands for every part. */
  steps: string[];
  ordinal?: number;
}

/** The most slashes in a name that is a step of a longer pattern. */
const MOST_SLASHES = 8;

export const countOf = ({ object }: Named): number => (object as { count?: number } | undefined)?.count ?? 1;

/** All are normalised, since an accent can be encoded in two ways. */
export const namesOf = ({ name, path }: Named): string[] => [...path, name].map((own) => own.normalize());

/** The group, or the part itself, that has the name at this depth of its path. */
export function nodeAt(part: Named, depth: number): unknown {
  const { path, ancestors } = part;
  if (depth === path.length) return part;
  return ancestors?.filter(({ name }) => name)[depth] ?? JSON.stringify(path.slice(0, depth + 1));
}

/** Splits `Group/Part#2`. In what is one of `names`, `/` and `#` stand for themselves. */
export function parsePattern(written: string, names: ReadonlySet<string>): Pattern {
  const text = written.normalize();
  const steps = stepsOf(text, names);
  const [, stem, ordinal] = /^(.*)#(\d+)$/s.exec(text) ?? [];
  if (ordinal === undefined || names.has(steps[steps.length - 1])) return { steps };
  return { steps: stem ? stepsOf(stem, names) : [], ordinal: Number(ordinal) };
}

function stepsOf(text: string, names: ReadonlySet<string>): string[] {
  if (names.has(text)) return [text];
  const [pieces, steps] = [text.split('/'), [] as string[]];
  while (pieces.length > 0) {
    let count = Math.min(pieces.length, MOST_SLASHES + 1);
    while (count > 1 && !names.has(pieces.slice(0, count).join('/'))) count--;
    steps.push(pieces.splice(0, count).join('/'));
  }
  return steps;
}

/**
 * For each of a model's parts, in the tree's order, the simplest pattern that matches it alone: `Key`, `Key#2`, then
 * `Key/Key#2` inside a group of its own name, and at worst `#17`. Instances get one each, unless one matches them all.
 */
export function selectorsOf(parts: readonly Named[]): string[][] {
  const paths = parts.map(namesOf);
  const names = new Set(paths.flat());
  const tables: Map<string, Matches>[] = [];
  let partsBefore = 0;
  return parts.map((part, index) => {
    const counted = (stem: string, before: number): string[] =>
      Array.from({ length: countOf(part) }, (_, instance) => {
        let ordinal = String(before + instance + 1);
        // Where a part is called `Key#2`, the second `Key` is `Key#02`.
        while (parsePattern(`${stem}#${ordinal}`, names).ordinal === undefined) ordinal = `0${ordinal}`;
        return `${stem}#${ordinal}`;
      });
    partsBefore += countOf(part);
    for (const length of [1, 2]) {
      const steps = paths[index].slice(-length);
      const [stem, key] = [steps.join('/'), JSON.stringify(steps)];
      // A control character cannot be typed, nor written in SVG.
      if (!stem || /\p{Cc}/u.test(stem) || JSON.stringify(stepsOf(stem, names)) !== key) continue;
      tables[length] ??= matchesOf(parts, paths, length);
      const matches = tables[length].get(key);
      const before = matches?.get(part);
      if (before !== undefined) return matches?.size === 1 ? [stem] : counted(stem, before);
    }
    return counted('', partsBefore - countOf(part));
  });
}

/** The nodes that a pattern matches, each with the count of those before it. */
type Matches = Map<unknown, number>;

/** For every pattern of so many steps that matches anything. */
function matchesOf(parts: readonly Named[], paths: string[][], length: number): Map<string, Matches> {
  const found = parts.flatMap((part, index) => {
    const depths = new Map<string, number>();
    for (let depth = paths[index].length - 1; depth >= length - 1; depth--) {
      depths.set(JSON.stringify(paths[index].slice(depth + 1 - length, depth + 1)), depth);
    }
    return [...depths].map(([key, depth]) => ({ key, part, node: nodeAt(part, depth) }));
  });
  const table = new Map<string, Matches>();
  for (const [key, own] of grouped(found, (match) => match.key)) {
    const before = new Map<unknown, number>();
    let count = 0;
    for (const [node, [{ part }, other]] of grouped(own, (match) => match.node)) {
      // A group that holds one part alone stands for it.
      before.set(other || countOf(part) > 1 ? node : part, count);
      count += node === part ? countOf(part) : 1;
    }
    table.set(key, before);
  }
  return table;
}
