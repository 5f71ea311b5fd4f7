import { type Box3, Vector3 } from 'three';
import { type Named, namesOf, parsePattern, selectorsOf } from '../../io/selectors.js';
import { grouped } from '../../mesh/grouped.js';
import type { ItemSpec } from '../../spec/manual.js';
import { once } from '../../spec/once.js';
import { nodesMatching } from '../names.js';

/** How an item or a step names a part. */
export type Reference = Pick<ItemSpec, 'part' | 'at'>;

/** A part, or all the parts of a group. */
export type Node<T> = T[];

// In diagonals of the part's box.
/** A part is where `at` says within this, which allows for rounding. */
const IN_PLACE = 0.02;
/** A revision may have moved it this far, as a longer bolt moves its nut. */
const MOVED = 1.5;
/** A new part this near to where a lost one was has taken its place. */
const REPLACED = 0.1;

export const withoutOrdinal = (pattern: string): string => pattern.replace(/#\d+$/, '');

/** Goes from what a scene file calls parts to the parts, and back. */
export class Finder<T extends Named> {
  readonly #names: Set<string>;
  #selectors?: Map<T, string>;

  constructor(
    readonly parts: readonly T[],
    /** Of parts at their seats. */
    private readonly boxOf: (node: Node<T>) => Box3,
  ) {
    this.#names = new Set(parts.flatMap(namesOf));
  }

  /** In the order in which `Name#2` counts them. */
  readonly nodesNamed: (stem: string) => Node<T>[] = once((stem: string) => nodesMatching(stem, this.parts));

  /** What each reference names; nothing where its part has left. */
  findAll(references: readonly Reference[]): Node<T>[][] {
    const entries = references.map(({ part, at }) => {
      const { ordinal } = parsePattern(part, this.#names);
      const stem = ordinal === undefined ? part : withoutOrdinal(part);
      const all = this.nodesNamed(stem);
      const found = ordinal === undefined ? all : all.slice(ordinal - 1, ordinal);
      return { stem, found, at: at && ordinal !== undefined ? new Vector3(...at) : undefined };
    });
    const placed = entries.filter((entry): entry is Located<T> & { stem: string } => entry.at !== undefined);
    const taken = new Set(entries.flatMap(({ at, found }) => (at ? [] : found)));
    const boxOf = once(this.boxOf);
    const shift = commonShift(placed, boxOf);
    for (const [stem, own] of grouped(placed, ({ stem }) => stem)) {
      const free = this.nodesNamed(stem).filter((node) => !taken.has(node));
      pairByPlace(own, free, distanceAfter(shift, boxOf));
    }
    return entries.map(({ found }) => found);
  }

  /** For each reference that found nothing, the part at its `at` that no other names: a new one, or itself renamed. */
  successorsOf(references: readonly Reference[], found: readonly Node<T>[][]): (Node<T> | undefined)[] {
    const placed = references.map(({ at }, index) => at && { found: found[index], at: new Vector3(...at) });
    const lost = placed.filter((entry) => entry?.found.length === 0) as Located<T>[];
    if (lost.length === 0) return [];
    const boxOf = once(this.boxOf);
    const shift = commonShift(placed.filter((entry) => entry?.found.length === 1) as Located<T>[], boxOf);
    const taken = new Set(found.flat(2));
    const free = new Set(this.parts.flatMap((part) => (taken.has(part) ? [] : [[part]])));
    pairNearest(new Set(lost), free, distanceAfter(shift, boxOf), REPLACED);
    return placed.map((entry, index) => (found[index].length === 0 ? entry?.found[0] : undefined));
  }

  /** What names this part or group alone, and where it is. Parts that make no group go by the first of them. */
  referenceTo(node: Node<T>): Reference {
    const part = this.#groupSelector(node) ?? this.#selectorOf(node[0]);
    const box = this.boxOf(this.findAll([{ part }])[0][0]);
    const decimals = Math.ceil(-Math.log10((IN_PLACE / 2) * (diagonalOf(box) || 1)));
    const [x, y, z] = box
      .getCenter(new Vector3())
      .toArray()
      .map((value) => +value.toFixed(Math.max(0, decimals)) || 0);
    return { part, at: [x, y, z] };
  }

  /** The plain name where it means just these copies, and else what names the first. */
  referenceToAll(copies: Node<T>[]): Reference {
    const first = this.referenceTo(copies[0]);
    const part = withoutOrdinal(first.part);
    const copyOf = new Map(copies.flatMap((copy) => copy.map((own) => [own, copy])));
    const isCopy = (node: Node<T>): boolean =>
      node.every((own) => copyOf.has(own) && copyOf.get(own) === copyOf.get(node[0]));
    if (parsePattern(first.part, this.#names).ordinal === undefined) return { part: first.part };
    return part && this.nodesNamed(part).every(isCopy) ? { part } : first;
  }

  #selectorOf(part: T): string {
    this.#selectors ??= new Map(selectorsOf(this.parts).map(([selector], index) => [this.parts[index], selector]));
    return this.#selectors.get(part) as string;
  }

  #groupSelector(node: Node<T>): string | undefined {
    if (node.length < 2) return undefined;
    const [{ path }, members] = [node[0], new Set(node)];
    for (const length of [1, 2]) {
      for (let end = path.length; end >= length; end--) {
        const stem = path.slice(end - length, end).join('/');
        const all = this.nodesNamed(stem);
        const index = all.findIndex((own) => own.length === node.length && own.every((part) => members.has(part)));
        const selector = all.length === 1 ? stem : `${stem}#${index + 1}`;
        if (index >= 0 && this.findAll([{ part: selector }])[0][0] === all[index]) return selector;
      }
    }
    return undefined;
  }
}

interface Located<T> {
  found: Node<T>[];
  at: Vector3;
}

const diagonalOf = (box: Box3): number => box.getSize(new Vector3()).length();

/** A revision may move the origin. Then most parts that kept their numbers agree on how far. */
function commonShift<T>(entries: Located<T>[], boxOf: (node: Node<T>) => Box3): Vector3 {
  const shifts = entries.flatMap(({ found: [node], at }) =>
    node ? { by: boxOf(node).getCenter(new Vector3()).sub(at), slack: IN_PLACE * diagonalOf(boxOf(node)) } : [],
  );
  const votesFor = (shift: Vector3): number => shifts.filter(({ by, slack }) => by.distanceTo(shift) <= slack).length;
  const median = new Vector3(
    ...[0, 1, 2].map(
      (axis) => Float64Array.from(shifts, ({ by }) => by.getComponent(axis)).sort()[shifts.length >> 1] ?? 0,
    ),
  );
  const isMoved = votesFor(new Vector3()) === 0 && votesFor(median) > Math.max(1, shifts.length / 2);
  return isMoved ? median : new Vector3();
}

/** From where an entry says that its part is to the middle of a part, in diagonals of that part. */
type Distance<T> = (entry: Located<T>, node: Node<T>) => number;

function distanceAfter<T>(shift: Vector3, boxOf: (node: Node<T>) => Box3): Distance<T> {
  const middle = new Vector3();
  return ({ at }, node) => boxOf(node).getCenter(middle).sub(shift).distanceTo(at) / (diagonalOf(boxOf(node)) || 1);
}

/** If as many parts as entries are left when the near ones are paired, they have moved far, and pair off in order. */
function pairByPlace<T>(entries: Located<T>[], nodes: Node<T>[], distanceOf: Distance<T>): void {
  const free = new Set(nodes);
  const open = new Set(
    entries.filter((entry) => {
      const [node] = entry.found;
      return !(free.has(node) && distanceOf(entry, node) <= IN_PLACE && free.delete(node));
    }),
  );
  pairNearest(open, free, distanceOf, MOVED);
  const left = free.size === open.size ? [...free] : [];
  for (const [index, entry] of [...open].entries()) entry.found = left.slice(index, index + 1);
}

/** The nearest pairs first. What is paired leaves its set. */
function pairNearest<T>(open: Set<Located<T>>, free: Set<Node<T>>, distanceOf: Distance<T>, farthest: number): void {
  const pairs = [...open].flatMap((entry) =>
    [...free]
      .filter((node) => distanceOf(entry, node) <= farthest)
      .map((node) => ({ entry, node, distance: distanceOf(entry, node) })),
  );
  for (const { entry, node } of pairs.sort((a, b) => a.distance - b.distance)) {
    if (!open.has(entry) || !free.delete(node)) continue;
    entry.found = [node];
    open.delete(entry);
  }
}
