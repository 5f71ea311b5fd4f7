import type { InstancedMesh, Mesh } from 'three';
import type { ItemOf } from '../assembly/items.js';
import { type Part, shownMesh } from './instances.js';
import type { StagedPart } from './types.js';

/** One entry for each part, or for each of its instances. */
export function listParts(parts: readonly Part[], itemOf: ItemOf): StagedPart[] {
  return parts.flatMap((part) => {
    const { isInstancedMesh, count } = part.object as InstancedMesh;
    if (!isInstancedMesh) return [new ListedPart(part, itemOf)];
    return Array.from({ length: count }, (_, instance) => new ListedPart(part, itemOf, instance));
  });
}

class ListedPart implements StagedPart {
  readonly name: string;
  readonly path: string[];
  readonly model: number;
  readonly label?: string | false;
  readonly ghost: boolean;
  mesh!: Mesh;
  hidden!: boolean;
  readonly #part: Part;
  readonly #itemOf: ItemOf;

  constructor(
    part: Part,
    itemOf: ItemOf,
    readonly instance?: number,
  ) {
    this.name = part.name;
    this.path = part.path;
    this.model = part.model;
    this.label = part.rule.label;
    this.ghost = Boolean(part.rule.ghost);
    this.#part = part;
    this.#itemOf = itemOf;
    Object.assign(this, showing(part));
  }

  get ancestors(): Part['ancestors'] {
    return this.#part.ancestors;
  }

  get item(): number {
    return this.#itemOf(this.#part, this.instance);
  }
}

/** What changes when a clip carries a part through a section. */
export function showing(part: Part): Pick<StagedPart, 'mesh' | 'hidden'> {
  const mesh = shownMesh(part);
  return { mesh, hidden: !mesh.visible };
}
