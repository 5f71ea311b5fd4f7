import { grouped } from '../../mesh/grouped.js';
import { once } from '../../spec/once.js';
import type { Entity, StepFile } from '../part21/file.js';
import { itemsOf } from './bodies.js';
import { type Relation, relationOf } from './placements.js';

const DEFINITIONS = ['PRODUCT_DEFINITION', 'PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS'];
const USAGES = ['NEXT_ASSEMBLY_USAGE_OCCURRENCE', 'SPECIFIED_HIGHER_USAGE_OCCURRENCE'];
const MOVING_RELATION = 'REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION';
const RELATIONS = ['SHAPE_REPRESENTATION_RELATIONSHIP', MOVING_RELATION];

/** STEP links things by entities that point at both. This finds the links from either end. */
export class Structure {
  readonly definitions: Entity[];
  /** The SHAPE_DEFINITION_REPRESENTATIONs, by the product definition, usage or aspect whose shape they give. */
  readonly #shapes: Map<number, Entity[]>;
  /** The same, by their representation. */
  readonly #owners: Map<number, Entity[]>;
  readonly #usages: Map<number, Entity[]>;
  readonly #placings: Map<number, Entity[]>;
  readonly #aspects: Map<number, Entity[]>;
  readonly #relations: Map<number, [number, Relation][]>;
  readonly #isDefinition: Set<number>;

  constructor(private readonly file: StepFile) {
    const describes = (own: Entity, place: number): number => own.entity(place).entity(2).id;
    this.definitions = file.all(...DEFINITIONS);
    this.#isDefinition = new Set(this.definitions.map(({ id }) => id));
    const shapes = file.all('SHAPE_DEFINITION_REPRESENTATION');
    this.#shapes = grouped(shapes, (shape) => describes(shape, 0));
    this.#owners = grouped(shapes, (shape) => shape.entity(1).id);
    const usages = file
      .all('NEXT_ASSEMBLY_USAGE_OCCURRENCE')
      .map((usage) => usage.as('PRODUCT_DEFINITION_RELATIONSHIP'));
    this.#usages = grouped(usages, (usage) => usage.entity(3).id);
    const placings = file.all('CONTEXT_DEPENDENT_SHAPE_REPRESENTATION');
    this.#placings = grouped(placings, (placing) => describes(placing, 1));
    for (const usage of usages) if (![3, 4].every((end) => this.isDefinition(usage.entity(end)))) usage.markDamaged();
    for (const placing of placings) {
      const { entity, ends, transformation } = relationOf(placing.entity(0));
      const isWhole =
        placing
          .entity(1)
          .entity(2)
          .is(...USAGES) && ends.every(({ id }) => id >= 0);
      if (!isWhole || (entity.is(MOVING_RELATION) && !transformation)) placing.markDamaged();
    }
    this.#aspects = grouped(file.all('SHAPE_ASPECT'), (aspect) => describes(aspect, 2));
    const placed = new Set(placings.map((placing) => placing.entity(0).id));
    const others = file.all(...RELATIONS).filter(({ id }) => !placed.has(id));
    const byEnd = others.map(relationOf).flatMap((own) => own.ends.map(({ id }): [number, Relation] => [id, own]));
    this.#relations = grouped(byEnd, ([id]) => id);
  }

  readonly itemIds = (representation: Entity): Set<number> => this.#itemIds(representation.id);
  readonly #itemIds = once((id: number) => new Set(itemsOf(this.file.entity(id)).map((item) => item.id)));

  isDefinition({ id }: Entity): boolean {
    return this.#isDefinition.has(id);
  }

  /** The representations that are given as the shape of a product definition or a usage. */
  shapesOf({ id }: Entity): Entity[] {
    return (this.#shapes.get(id) ?? []).map((shape) => shape.entity(1));
  }

  /** Those of the aspects of a product's shape, which in old files hold all that there is of it. */
  aspectShapesOf({ id }: Entity): Entity[] {
    return (this.#aspects.get(id) ?? []).flatMap((aspect) => this.shapesOf(aspect));
  }

  /** The product definitions, usages and aspects whose shape this representation is. */
  ownersOf({ id }: Entity): Entity[] {
    return (this.#owners.get(id) ?? []).map((shape) => shape.entity(0).entity(2));
  }

  usagesIn({ id }: Entity): Entity[] {
    return this.#usages.get(id) ?? [];
  }

  /** The CONTEXT_DEPENDENT_SHAPE_REPRESENTATIONs of a usage. */
  placingsOf({ id }: Entity): Entity[] {
    return this.#placings.get(id) ?? [];
  }

  /** All but those that place a usage. */
  relationsOf({ id }: Entity): Relation[] {
    return (this.#relations.get(id) ?? []).map(([, relation]) => relation);
  }

  /** The representations that are related to this one in the same axes. */
  joinedTo(own: Entity): Entity[] {
    return this.relationsOf(own).flatMap(({ ends, transformation }) =>
      transformation ? [] : ends[ends[0].id === own.id ? 1 : 0],
    );
  }

  /** These representations and all that are joined to them in the same axes, short of those of another product. */
  withJoined(representations: Entity[]): Entity[] {
    const reached = new Map(representations.map((own) => [own.id, own]));
    for (const own of reached.values()) {
      for (const other of this.joinedTo(own)) {
        if (reached.has(other.id)) continue;
        if (!this.ownersOf(other).some((owner) => this.isDefinition(owner))) reached.set(other.id, other);
      }
    }
    return [...reached.values()];
  }
}
