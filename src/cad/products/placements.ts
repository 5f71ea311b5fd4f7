import type { Matrix4 } from 'three';
import { matrixOf } from '../geometry/placement.js';
import { unitsOf } from '../geometry/units.js';
import type { Entity } from '../part21/file.js';
import { itemsOf } from './bodies.js';

/** A relationship between two representations, which may carry a transformation. */
export interface Relation {
  entity: Entity;
  ends: [Entity, Entity];
  transformation?: Entity;
}

export function relationOf(entity: Entity): Relation {
  const view = entity.as('REPRESENTATION_RELATIONSHIP', 'REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION');
  return { entity, ends: [view.entity(2), view.entity(3)], transformation: view.entities(4)[0] };
}

/** Takes the first representation of a relation into the second. */
export function secondFromFirst(
  { ends, transformation }: Relation,
  itemIds: (own: Entity) => Set<number>,
): Matrix4 | undefined {
  if (!transformation) return undefined;
  const [first, second] = ends.map(unitsOf);
  if (transformation.type !== 'ITEM_DEFINED_TRANSFORMATION') return matrixOf(transformation, second);
  const items = [transformation.entity(2), transformation.entity(3)];
  // Some writers give the two placements the other way round from their representations.
  const holds = (end: number, item: number): boolean => itemIds(ends[end]).has(items[item].id);
  const isSwapped = !holds(0, 0) && !holds(1, 1) && holds(0, 1) && holds(1, 0);
  const [from, to] = isSwapped ? items.reverse() : items;
  return matrixOf(to, second).multiply(matrixOf(from, first).invert());
}

export const mappedRepresentationOf = (item: Entity): Entity => item.entity(1).entity(1);

/** Takes what a MAPPED_ITEM maps into the representation that holds the item. */
export function holderFromMapped(item: Entity, holder: Entity): Matrix4 {
  const origin = matrixOf(item.entity(1).entity(0), unitsOf(mappedRepresentationOf(item)));
  return matrixOf(item.entity(2), unitsOf(holder)).multiply(origin.invert());
}

export const mappedItemsOf = (representation: Entity): Entity[] =>
  itemsOf(representation).filter(({ type }) => type === 'MAPPED_ITEM');
