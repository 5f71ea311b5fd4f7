import { type InstancedMesh, Matrix4, type Mesh, type MeshStandardMaterial } from 'three';
import { materialsOf } from '../io/objects/materials.js';
import { CAD_FACE } from '../mesh/attributes.js';
import { grouped } from '../mesh/grouped.js';
import { shapeCounter } from './congruence.js';
import { madeUpStem, withoutCopyMarks } from './copy-names.js';

/** A placed mesh, and the file's own mesh that it shows. */
interface Part {
  name: string;
  /** Set when the name is ours: this, and a number. */
  numberedAfter?: string;
  object: Mesh;
  source: Mesh;
}

/** Identical parts: a row of the bill of materials. */
export interface Item {
  /** Counted from 1, in the order of the parts. */
  number: number;
  name: string;
}

export const copiesOf = ({ object }: Part): number =>
  (object as InstancedMesh).isInstancedMesh ? (object as InstancedMesh).count : 1;

export type ItemOf = (part: Part, instance?: number) => number;

/**
 * Parts are one item when they have one shape, one name and one part number, but for the marks that programs put on
 * copies. Where the author gave no name, the colour stands in for it. Most pictures need no numbers, so nothing is
 * compared until it is asked for.
 */
export class Items {
  #shapes?: Map<Part, number[]>;
  #items?: Map<Part, Item[]>;

  constructor(private readonly parts: readonly Part[]) {}

  /** The same for parts of one shape and size that are not mirror images, whatever their names. */
  readonly shapeOf: ItemOf = (part, instance = 0) => {
    this.#shapes ??= numberShapes(this.parts);
    return (this.#shapes.get(part) as number[])[instance];
  };

  itemOf(part: Part, instance: number = 0): Item {
    this.#items ??= findItems(this.parts, this.shapeOf);
    return (this.#items.get(part) as Item[])[instance];
  }
}

function numberShapes(parts: readonly Part[]): Map<Part, number[]> {
  const numberOf = shapeCounter();
  const matrix = new Matrix4();
  return new Map(
    parts.map((part) => {
      const { object } = part;
      const numbers = Array.from({ length: copiesOf(part) }, (_, instance) => {
        matrix.identity();
        (object as InstancedMesh).getMatrixAt?.(instance, matrix);
        return numberOf(object.geometry, matrix.premultiply(object.matrix));
      });
      return [part, numbers];
    }),
  );
}

interface Identity {
  name: string;
  /** The name without its copy marks. Unset where it tells nothing. */
  stem?: string;
  partNumber: string;
  key: string;
}

function findItems(parts: readonly Part[], shapeOf: ItemOf): Map<Part, Item[]> {
  const identities = identitiesOf(parts);
  const copies = parts.flatMap((part, at) =>
    Array.from({ length: copiesOf(part) }, (_, instance) => ({ part, instance, identity: identities[at] })),
  );
  const sets = [...grouped(copies, (own) => `${shapeOf(own.part, own.instance)} ${own.identity.key}`).values()];
  const byStem = grouped(sets, ([{ identity }]) => identity.stem);
  const numbersByName = new Map(
    [...grouped(identities, ({ name }) => name)].map(([name, own]) => [
      name,
      new Set(own.map(({ partNumber }) => partNumber)),
    ]),
  );
  const items = new Map(parts.map((part): [Part, Item[]] => [part, []]));
  for (const [index, set] of sets.entries()) {
    const { name, stem, partNumber } = set[0].identity;
    const goesByStem = stem && byStem.get(stem)?.length === 1 && set.some(({ identity }) => identity.name !== name);
    // Rows that only their part numbers tell apart must show them.
    const needsNumber = partNumber && partNumber !== stem && Number(numbersByName.get(name)?.size) > 1;
    const item = { number: index + 1, name: (goesByStem ? stem : name) + (needsNumber ? ` (${partNumber})` : '') };
    for (const { part, instance } of set) (items.get(part) as Item[])[instance] = item;
  }
  return items;
}

function identitiesOf(parts: readonly Part[]): Identity[] {
  const givenNames = parts.map((part): string | undefined => part.numberedAfter ?? part.source.userData.numberedAfter);
  const stems = withoutCopyMarks(
    parts.map(({ name, object: { geometry } }, at) => ({
      name: givenNames[at] ?? name,
      // Equal solids of a CAD file share a mesh by our doing.
      definition: geometry.hasAttribute(CAD_FACE) ? undefined : geometry,
    })),
  );
  const partNumbers = partNumbersOf(parts, stems);
  return parts.map((part, at) => {
    const madeUp = madeUpStem(stems[at]);
    const [stem, partNumber] = [madeUp ?? stems[at], partNumbers[at]];
    const isNamed = madeUp === undefined && givenNames[at] === undefined;
    const key = JSON.stringify([stem, partNumber, isNamed || colorsOf(part)]);
    return { name: part.name, stem: isNamed ? stem : undefined, partNumber, key };
  });
}

/** `MK.002` looks like a copy, but is one only if `MK` is another part's number, or this part's name. */
function partNumbersOf(parts: readonly Part[], stems: string[]): string[] {
  const written = parts.map(({ source }): string => source.userData.partNumber ?? '');
  const known = new Set(written);
  return withoutCopyMarks(written.map((name) => ({ name }))).map((stem, at) =>
    known.has(stem) || stem === stems[at] ? stem : written[at],
  );
}

/** The file's colours that the part wears: a body of a mesh may wear only some. */
function colorsOf({ source, object }: Part): number[] {
  const all = materialsOf(source) as MeshStandardMaterial[];
  const worn = all.length > 1 ? object.geometry.groups.map(({ materialIndex = 0 }) => all[materialIndex]) : all;
  return [...new Set(worn.map((material) => material?.color?.getHex()))].sort();
}
