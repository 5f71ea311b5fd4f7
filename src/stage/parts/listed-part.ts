import type { InstancedMesh, Mesh, Vector3 } from 'three';
import type { Items } from '../../assembly/items.js';
import { selectorsOf } from '../../io/selectors.js';
import { grouped } from '../../mesh/grouped.js';
import { once } from '../../spec/once.js';
import type { BalloonSpec } from '../../spec/scene.js';
import type { Authored } from '../build/authored.js';
import type { Row } from '../build/bill.js';
import { type LabelledGroup, type Part, shownMesh } from '../instances.js';
import type { StagedPart } from '../types.js';

/** What is worked out for all parts together, and only if it is asked for. */
interface Register {
  items: Items;
  authored?: Authored;
  selectorsIn(model: number): Map<Part, string[]>;
}

/** One entry for each part, or for each of its instances. */
export function listParts(
  parts: readonly Part[],
  { items, authored }: Pick<Register, 'items' | 'authored'>,
): StagedPart[] {
  const byModel = grouped(parts, ({ model }) => model);
  const selectorsIn = once((model: number) => {
    const own = byModel.get(model) as Part[];
    return new Map(selectorsOf(own).map((selectors, at) => [own[at], selectors]));
  });
  const register = { items, authored, selectorsIn };
  return parts.flatMap((part) => {
    const { isInstancedMesh, count } = part.object as InstancedMesh;
    if (!isInstancedMesh) return [new ListedPart(part, register)];
    return Array.from({ length: count }, (_, instance) => new ListedPart(part, register, instance));
  });
}

class ListedPart implements StagedPart {
  readonly name: string;
  readonly path: string[];
  readonly model: number;
  readonly label?: string | false;
  readonly labelledGroup?: LabelledGroup;
  readonly outerGroups?: LabelledGroup[];
  readonly solid?: string;
  readonly ghost: boolean;
  mesh!: Mesh;
  hidden!: boolean;
  readonly #part: Part;
  readonly #register: Register;

  constructor(
    part: Part,
    register: Register,
    readonly instance?: number,
  ) {
    this.name = part.name;
    this.path = part.path;
    this.model = part.model;
    this.label = part.rule.label;
    this.labelledGroup = part.rule.labelledGroup;
    this.outerGroups = part.rule.outerGroups;
    this.solid = part.whole?.object.uuid;
    this.ghost = Boolean(part.rule.ghost);
    this.#part = part;
    this.#register = register;
    Object.assign(this, showing(part));
  }

  get ancestors(): Part['ancestors'] {
    return this.#part.ancestors;
  }

  get balloon(): BalloonSpec | undefined {
    return this.#part.rule.balloon;
  }

  get move(): Vector3 {
    return this.#part.offset;
  }

  get item(): number {
    return (this.#place?.row ?? this.#register.items.itemOf(this.#part, this.instance)).number;
  }

  get itemName(): string {
    return (this.#place?.row ?? this.#register.items.itemOf(this.#part, this.instance)).name;
  }

  get partNumber(): string | undefined {
    return this.#place?.row.spec?.partNumber;
  }

  get copy(): unknown {
    return this.#place?.copy ?? this.solid ?? this;
  }

  get #place(): { row: Row<Part>; copy: Part[] } | undefined {
    return this.#register.authored?.listing.placeOf.get(this.#part);
  }

  get copyName(): string | undefined {
    // An item that the author has named is one item by intent.
    if (this.#place && (this.#place.copy.length > 1 || this.#place.row.spec?.name)) return undefined;
    return this.#register.items.itemOf(this.#part, this.instance).copyName;
  }

  get uncut(): Mesh {
    return this.#part.object;
  }

  get selector(): string {
    const selectors = this.#register.selectorsIn(this.model).get(this.#part) as string[];
    return selectors[this.instance ?? 0] ?? selectors[0];
  }
}

/** What changes when a clip carries a part through a section. */
export function showing(part: Part): Pick<StagedPart, 'mesh' | 'hidden'> {
  const mesh = shownMesh(part);
  return { mesh, hidden: !mesh.visible };
}
