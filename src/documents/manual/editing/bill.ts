import { withoutCopyMarks } from '../../../assembly/copy-names.js';
import { nodeAt } from '../../../io/selectors.js';
import { grouped } from '../../../mesh/grouped.js';
import type { Authored } from '../../../stage/build/authored.js';
import type { Node } from '../../../stage/build/finder.js';
import type { Part } from '../../../stage/instances.js';
import type { Stage } from '../../../stage/types.js';
import { itemOf } from '../decided.js';
import type { BillOutline, BillRow } from './types.js';

/** The pieces of one solid are one part. */
export const isWhole = (node: Node<Part>): boolean => new Set(node.map((part) => part.whole ?? part)).size > 1;

/** The stage's scene must have `items` or a `manual`. */
export function outlineBill(stage: Stage): BillOutline {
  const authored = stage.authored as Authored;
  const { finder, listing } = authored;
  const indexOf = new Map(finder.parts.map((part, index) => [part, index]));
  const bodyOf = new Map(stage.bodies.map((part, body) => [part, body]));
  const partOf = (part: Part): BillRow['parts'][number] => {
    const index = indexOf.get(part) as number;
    const staged = stage.parts[index];
    return { index, model: staged.model, selector: staged.selector, body: bodyOf.get(staged) };
  };
  return {
    rows: listing.rows.map((row) => ({
      spec: itemOf(row, finder),
      name: row.name,
      quantity: row.copies.filter((copy) => copy.some(({ rule }) => !rule.hidden && rule.label !== false)).length,
      isWhole: isWhole(row.copies[0]),
      parts: row.copies.flat().map(partOf),
    })),
    retired: listing.gone.map((spec) => ({ ...spec, retired: true })),
    groups: looseGroupsOf(authored).map(({ name, node }) => ({
      name,
      parts: node.map((part) => indexOf.get(part) as number),
    })),
  };
}

/** Those whose parts are several copies of items, without any that hold everything. */
function looseGroupsOf({ finder: { parts }, listing: { placeOf } }: Authored): { name: string; node: Node<Part> }[] {
  const memberships = parts.flatMap((part) => part.path.map((name, depth) => ({ part, name, depth })));
  const nodes = [...grouped(memberships, ({ part, depth }) => nodeAt(part, depth)).values()];
  const stems = withoutCopyMarks(nodes.map(([{ name }]) => ({ name })));
  const groups = nodes
    .map((members, index) => ({ name: stems[index], node: members.map(({ part }) => part) }))
    .filter(({ node }) => node.length < parts.length && new Set(node.map((part) => placeOf.get(part)?.copy)).size > 1);
  const sortOf = ({ name, node }: (typeof groups)[number]): string =>
    JSON.stringify([name, node.map((part) => placeOf.get(part)?.row.number).sort()]);
  return [...grouped(groups, sortOf).values()].map(([first]) => first);
}
