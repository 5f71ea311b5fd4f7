import { type InstancedMesh, Matrix4 } from 'three';
import { grouped } from '../mesh/grouped.js';
import { shapeCounter } from './congruence.js';
import { dimensionsOf, sizeTexts } from './dimensions.js';
import { type Identity, identitiesOf, type Part } from './identity.js';

/** Identical parts: a row of the bill of materials. */
export interface Item {
  /** Counted from 1, in the order of the parts. */
  number: number;
  name: string;
  /** What the author calls this copy of it, if anything. */
  copyName?: string;
}

export const copiesOf = ({ object }: Part): number =>
  (object as InstancedMesh).isInstancedMesh ? (object as InstancedMesh).count : 1;

export type ItemOf = (part: Part, instance?: number) => number;

/**
 * Parts are one item when they have one shape, name, material and part number, but for the marks that programs put on
 * copies. Most pictures need no numbers, so nothing is compared until it is asked for.
 */
export class Items {
  #shapes?: Map<Part, number[]>;
  #items?: Map<Part, Item[]>;
  readonly #wholes: Part[];

  constructor(private readonly parts: readonly Part[]) {
    this.#wholes = [...new Set(parts.map((part) => part.whole ?? part))];
  }

  /** The same for parts of one shape and size that are not mirror images, whatever their names. */
  readonly shapeOf: ItemOf = (part, instance = 0) => {
    this.#shapes ??= numberShapes([...new Set([...this.#wholes, ...this.parts])]);
    return (this.#shapes.get(part) as number[])[instance];
  };

  itemOf(part: Part, instance: number = 0): Item {
    this.#items ??= findItems(this.#wholes, this.shapeOf);
    return (this.#items.get(part.whole ?? part) as Item[])[instance];
  }
}

function matrixOf({ object }: Part, instance: number): Matrix4 {
  const matrix = new Matrix4();
  (object as InstancedMesh).getMatrixAt?.(instance, matrix);
  return matrix.premultiply(object.matrix);
}

function numberShapes(parts: readonly Part[]): Map<Part, number[]> {
  const numberOf = shapeCounter();
  return new Map(
    parts.map((part) => [
      part,
      Array.from({ length: copiesOf(part) }, (_, instance) => numberOf(part.object.geometry, matrixOf(part, instance))),
    ]),
  );
}

interface Copy {
  part: Part;
  instance: number;
  identity: Identity;
}

function findItems(parts: readonly Part[], shapeOf: ItemOf): Map<Part, Item[]> {
  const identities = identitiesOf(parts);
  const copies = parts.flatMap((part, at) =>
    Array.from({ length: copiesOf(part) }, (_, instance) => ({ part, instance, identity: identities[at] })),
  );
  const sets = [...grouped(copies, (own) => `${shapeOf(own.part, own.instance)} ${own.identity.key}`).values()];
  const items = new Map(parts.map((part): [Part, Item[]] => [part, []]));
  for (const [index, name] of rowNames(sets).entries()) {
    for (const { part, instance, identity } of sets[index])
      (items.get(part) as Item[])[instance] = { number: index + 1, name, copyName: identity.copyName };
  }
  return items;
}

/** Rows of one name show the first things that tell them apart. */
function rowNames(sets: Copy[][]): string[] {
  const byStem = grouped(sets, ([{ identity }]) => identity.stem);
  const rows = sets.map((set) => {
    const { name, stem } = set[0].identity;
    const goesByStem = stem && byStem.get(stem)?.length === 1 && set.some(({ identity }) => identity.name !== name);
    // A reader cannot tell names apart by their blanks.
    const legible = (goesByStem ? stem : name).normalize().replace(/\s+/g, ' ').trim();
    return { name: legible, notes: [] as string[], first: set[0] };
  });
  const textOf = ({ name, notes }: (typeof rows)[number]): string =>
    notes.length > 0 ? `${name} (${notes.join(', ')})` : name;
  for (const notesOf of DISTINCTIONS) {
    for (const namesakes of grouped(rows, textOf).values()) {
      const notes = namesakes.length > 1 ? notesOf(namesakes.map(({ first }) => first)) : [];
      if (new Set(notes).size < 2) continue;
      for (const [at, note] of notes.entries()) if (note) namesakes[at].notes.push(note);
    }
  }
  return rows.map(textOf);
}

const DISTINCTIONS: ((copies: Copy[]) => string[])[] = [
  (copies) => copies.map(({ identity: { partNumber, stem } }) => (partNumber === stem ? '' : partNumber)),
  (copies) => copies.map(({ identity }) => identity.owner),
  (copies) =>
    sizeTexts(copies.map(({ part, instance }) => dimensionsOf(part.object.geometry, matrixOf(part, instance)))),
  (copies) => copies.map(({ identity }) => identity.material),
];
