import { grouped } from '../../../mesh/grouped.js';
import type { ItemSpec, StepSpec } from '../../../spec/manual.js';
import type { Scene } from '../../../spec/scene.js';
import type { Authored } from '../../../stage/build/authored.js';
import type { Finder, Node } from '../../../stage/build/finder.js';
import { buildNamed } from '../../../stage/build/resolve-steps.js';
import type { Part } from '../../../stage/instances.js';
import type { Stage } from '../../../stage/types.js';
import { itemOf } from '../decided.js';
import { isWhole } from './bill.js';
import type { Regrouping } from './types.js';

export interface RegroupOptions {
  /** Indices of the stage's parts: those of a group, or all those of an item. */
  parts: number[];
  /** Those of the scene file's manual, which a figure's scene lacks. */
  steps: readonly StepSpec[];
  /** Stages another scene of the same models. */
  restage(scene: Scene): Stage;
}

/** Makes a group one item, with its copies, or an item's parts items of their own. All others stay as they are. */
export function regroup(scene: Scene, stage: Stage, { parts, steps, restage }: RegroupOptions): Regrouping {
  const before = stage.authored as Authored;
  const { finder, listing } = before;
  const own = new Set(parts.map((index) => finder.parts[index]));
  const isWithin = (copies: Node<Part>[]): boolean => copies.flat().every((part) => own.has(part));
  const wholes = listing.rows.map(({ copies }) => copies).filter(([first]) => isWhole(first));
  const undone = wholes.find((copies) => isWithin(copies) && copies.flat().length === own.size);
  const wanted = [...wholes.filter((copies) => !isWithin(copies)), ...(undone ? [] : [[[...own]]])];
  const listWith = (opened: string[]): Authored => {
    const { model } = finder.parts[parts[0]];
    const rules = [...scene.models[model].parts, ...opened.map((pattern) => ({ pattern, explode: true }))];
    return restage({
      ...scene,
      models: scene.models.with(model, { ...scene.models[model], parts: rules }),
      items: wanted.map((copies, index) => ({ number: index + 1, ...finder.referenceToAll(copies) })),
      manual: scene.manual && { steps: [] },
    }).authored as Authored;
  };

  const plain = listWith([]);
  const isBought = undone && plain.listing.placeOf.get(plain.finder.parts[parts[0]])?.copy.length === undone[0].length;
  const opened = isBought ? undone.flatMap((copy) => patternsOf(copy, finder)) : [];
  const { items, changed } = carriedOver(before, isBought ? listWith(opened) : plain);
  const isChanged = (nodes: Node<Part>[]): boolean => nodes.flat().some((part) => changed.has(part));
  return { items, opened, stale: staleEntries(steps, (add) => finder.findAll(add).map(isChanged)) };
}

/** Its group's, if it is one, and else those of its parts. */
function patternsOf(copy: Node<Part>, finder: Finder<Part>): string[] {
  const { part } = finder.referenceTo(copy);
  const isGroup = finder.findAll([{ part }])[0][0].length === copy.length;
  return isGroup ? [part] : copy.map((member) => finder.referenceTo([member]).part);
}

/**
 * The items of a new listing of the same parts, with the numbers and names of the old. New ones take the numbers that
 * have come free. `changed` are the old parts that have joined a group or left one.
 */
function carriedOver({ finder, listing }: Authored, after: Authored): { items: ItemSpec[]; changed: Set<Part> } {
  const oldOf = new Map(after.finder.parts.map((part, index) => [part, finder.parts[index]]));
  const changed = new Set<Part>();
  const rows = after.listing.rows.flatMap(({ copies }) => {
    const olds = copies.map((copy) => {
      const place = listing.placeOf.get(oldOf.get(copy[0]) as Part);
      if (place?.copy.length === copy.length) return place.row;
      for (const part of copy) changed.add(oldOf.get(part) as Part);
      return undefined;
    });
    // The author may have listed identical parts apart.
    const byRow = grouped(copies.keys(), (at) => olds[at] ?? olds.find(Boolean));
    return [...byRow].map(([old, own]) => ({ old, copies: own.map((at) => copies[at]) }));
  });
  const staying = new Set(rows.map(({ old }) => old));
  const freed = listing.rows.flatMap((row) => (staying.has(row) ? [] : row.number));
  let last = Math.max(...[...listing.rows, ...listing.gone].map(({ number }) => number));
  const items = rows.map(({ old, copies }): ItemSpec => {
    if (old?.copies.length === copies.length) return itemOf(old, finder);
    const number = old?.number ?? freed.shift() ?? ++last;
    return { number, ...after.finder.referenceToAll(copies), name: old?.spec?.name, partNumber: old?.spec?.partNumber };
  });
  const retired = listing.gone.map((spec) => ({ ...spec, retired: true }));
  return { items: [...items, ...retired].sort((a, b) => a.number - b.number), changed };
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
