import { withoutCopyMarks } from '../../assembly/copy-names.js';
import { type Named, nodeAt } from '../../io/selectors.js';
import { grouped } from '../../mesh/grouped.js';
import type { Node } from './finder.js';

/** Parts that count as one: a group that the scene names as an item, or a bought unit. */
export interface Whole<T> {
  name: string;
  parts: T[];
  /** The same for its copies. */
  key: string;
}

/** The named groups, and those that agree with one in name and content. Of nested ones, the outer is kept. */
export function wholesOf<T extends Named>(
  named: Node<T>[],
  parts: readonly T[],
  itemOf: (part: T) => number,
): Whole<T>[] {
  const groups = named.filter((node) => node.length > 1);
  if (groups.length === 0) return [];
  const memberships = parts.flatMap((part) => part.path.map((name, depth) => ({ part, name, depth })));
  const nodes = [...grouped(memberships, ({ part, depth }) => nodeAt(part, depth)).values()];
  const stems = withoutCopyMarks(nodes.map(([{ name }]) => ({ name })));
  const all = nodes.map((members, index): Whole<T> => {
    const own = members.map(({ part }) => part);
    return { name: stems[index], parts: own, key: JSON.stringify([stems[index], own.map(itemOf).sort()]) };
  });
  const byFirst = grouped(all, ({ parts }) => parts[0]);
  const keys = new Set(
    groups.map((node) => byFirst.get(node[0])?.find(({ parts }) => parts.length === node.length)?.key),
  );
  const taken = new Set<T>();
  return all.filter(({ key, parts }) => {
    if (!keys.has(key) || taken.has(parts[0])) return false;
    for (const part of parts) taken.add(part);
    return true;
  });
}
