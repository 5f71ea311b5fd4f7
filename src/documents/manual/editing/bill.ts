import { withoutCopyMarks } from '../../../assembly/copy-names.js';
import { nodeAt } from '../../../io/selectors.js';
import { grouped } from '../../../mesh/grouped.js';
import type { StepSpec } from '../../../spec/manual.js';
import type { Scene } from '../../../spec/scene.js';
import type { Authored } from '../../../stage/build/authored.js';
import type { Node } from '../../../stage/build/finder.js';
import { buildNamed } from '../../../stage/build/resolve-steps.js';
import type { Part } from '../../../stage/instances.js';
import type { Stage } from '../../../stage/types.js';
import { itemOf } from '../decided.js';
import type { BillOutline, BillRow, Regrouping } from './types.js';

/** The pieces of one solid are one part. */
const isWhole = (node: Node<Part>): boolean => new Set(node.map((part) => part.whole ?? part)).size > 1;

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

/**
 * Makes a group of these parts one item, with its copies; or, if they are an item's, makes them items of their own.
 * All other items keep their numbers and names. `restage` stages another scene of the same models.
 */
export function regroup(scene: Scene, stage: Stage, parts: number[], restage: (scene: Scene) => Stage): Regrouping {
  const { finder, listing } = stage.authored as Authored;
  const own = new Set(parts.map((index) => finder.parts[index]));
  const wholes = listing.rows.filter(({ copies }) => isWhole(copies[0]));
  const undone = wholes.find(
    ({ copies }) => copies.flat().length === own.size && copies.flat().every((part) => own.has(part)),
  );
  const kept = wholes.filter(({ copies }) => !copies.flat().every((part) => own.has(part)));
  const references = [...kept.map(({ copies }) => copies), ...(undone ? [] : [[[...own]]])].map((copies) =>
    finder.referenceToAll(copies),
  );
  const listWith = (opened: string[]): Authored =>
    restage({
      ...scene,
      models: scene.models.map((model, index) => ({
        ...model,
        parts: [
          ...model.parts,
          ...(index === finder.parts[parts[0]].model ? opened : []).map((pattern) => ({ pattern, explode: true })),
        ],
      })),
      items: references.map((reference, index) => ({ number: index + 1, ...reference })),
      manual: scene.manual && { steps: [] },
    }).authored as Authored;

  let [opened, next] = [[] as string[], listWith([])];
  if (undone && next.listing.placeOf.get(next.finder.parts[parts[0]])?.copy.length === undone.copies[0].length) {
    opened = undone.copies.flatMap((copy) => {
      const { part } = finder.referenceTo(copy);
      const isGroup = finder.findAll([{ part }])[0][0].length === copy.length;
      return isGroup ? part : copy.map((member) => finder.referenceTo([member]).part);
    });
    next = listWith(opened);
  }

  // Both stages have the same parts in the same order.
  const oldOf = new Map(next.finder.parts.map((part, index) => [part, finder.parts[index]]));
  const changed = new Set<Part>();
  const rows = next.listing.rows.flatMap((row) => {
    const places = row.copies.map((copy) => {
      const place = listing.placeOf.get(oldOf.get(copy[0]) as Part);
      if (place?.copy.length === copy.length) return place;
      for (const part of copy) changed.add(oldOf.get(part) as Part);
      return undefined;
    });
    // The author may have listed identical parts apart.
    const olds = grouped(row.copies.keys(), (at) => (places[at] ?? places.find(Boolean))?.row);
    return [...olds].map(([old, own]) => ({ old, copies: own.map((at) => row.copies[at]) }));
  });
  const staying = new Set(rows.map(({ old }) => old));
  const freed = listing.rows.flatMap((row) => (staying.has(row) ? [] : row.number));
  let last = Math.max(...[...listing.rows, ...listing.gone].map(({ number }) => number));
  const items = rows.map(({ old, copies }) => ({
    number: old?.number ?? freed.shift() ?? ++last,
    ...next.finder.referenceToAll(copies),
    name: old?.spec?.name,
    partNumber: old?.spec?.partNumber,
  }));
  const isChanged = (nodes: Node<Part>[]): boolean => nodes.flat().some((part) => changed.has(part));
  return {
    items: [...items, ...listing.gone.map((spec) => ({ ...spec, retired: true }))].sort((a, b) => a.number - b.number),
    opened,
    stale: staleEntries(scene.manual?.steps ?? [], (add) => finder.findAll(add).map(isChanged)),
  };
}

/** The entries that name changed parts, and those that fit a sub-assembly of which nothing is then left. */
function staleEntries(steps: readonly StepSpec[], areChanged: (add: StepSpec['add']) => boolean[]): number[][] {
  const changed = steps.map(({ add }) => areChanged(add));
  const isStale = (step: number, entry: number, within: string[]): boolean => {
    const { add, builds } = steps[step];
    const name = buildNamed(add[entry], steps, builds)?.build;
    if (name === undefined) return changed[step][entry];
    return (
      !within.includes(name) &&
      steps.every(
        (other, at) => other.builds !== name || other.add.every((_, own) => isStale(at, own, [...within, name])),
      )
    );
  };
  return steps.map(({ add }, step) => [...add.keys()].filter((entry) => isStale(step, entry, [])));
}
