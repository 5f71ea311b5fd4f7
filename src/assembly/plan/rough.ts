import { Box3, type BufferAttribute, type BufferGeometry, Vector3 } from 'three';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { grouped } from '../../mesh/grouped.js';
import { once } from '../../spec/once.js';
import { type Body, type Build, type GivenStep, type Move, type Plan, type Step, sizeOf, type Unit } from '../types.js';
import { keyOf } from '../units/tree.js';
import { listedSets, pathOf } from './authored.js';

const MOST_BODIES = 5000;
/** Parts are a heap when the box of each meets so many others, and that makes so many pairs. A sample tells. */
const HEAP = { neighbours: 32, pairs: 30_000, samples: 64 };
const MOST_STEPS = 24;
/** A part stands off by its own length and this share of the product's size. */
const GAP = 0.1;

/**
 * For more parts, or a denser heap, than can be tried against each other in good time: a plan that follows the author's
 * steps unchecked, stacks the other parts from the bottom up, and says so. Gives nothing for any other model.
 */
export function roughPlanOf(bodies: readonly Body[], up: Vector3, given: readonly GivenStep[]): Plan | undefined {
  if (bodies.length ** 2 < HEAP.pairs) return undefined;
  const ownBoxOf = once(({ attributes }: BufferGeometry) =>
    new Box3().setFromBufferAttribute(attributes.position as BufferAttribute),
  );
  const boxes = bodies.map(({ geometry, worldFromBody }) => ownBoxOf(geometry).clone().applyMatrix4(worldFromBody));
  const reason =
    bodies.length > MOST_BODIES
      ? `has more than ${MOST_BODIES} parts`
      : isHeap(boxes) && 'is a heap of parts that overlap';
  if (!reason) return undefined;

  const units = unitsOf(bodies, boxes, listedSets(given));
  const unitOf: Unit[] = [];
  for (const unit of units) for (const body of unit.bodies) unitOf[body] = unit;
  const box = boxes.reduce((all, own) => all.union(own), new Box3());
  const product: Build = { type: 'build', name: '', bodies: [...bodies.keys()], box, key: '', steps: [], copies: [] };
  product.copies.push(product);

  const isHeld = (unit: Unit): boolean => bodies[unit.bodies[0]].explode === false;
  const waiting = new Set(units);
  const moveOf = (piece: Unit, givenPath?: Vector3[]): Move => {
    const direction = givenPath?.at(-1)?.clone().normalize() ?? bodies[piece.bodies[0]].direction ?? up;
    const clear = piece.box.getSize(new Vector3()).dot(new Vector3(...direction.toArray().map(Math.abs)));
    const distance = Number((clear + GAP * sizeOf(product)).toPrecision(2));
    const isStill = waiting.size === units.length || isHeld(piece);
    waiting.delete(piece);
    const path = givenPath ?? (isStill ? [] : [direction.clone().multiplyScalar(distance)]);
    const anchor = piece.box.getCenter(new Vector3());
    return {
      piece,
      path,
      direction,
      clear,
      room: Infinity,
      isFree: true,
      isGiven: Boolean(givenPath),
      seats: [],
      anchor,
    };
  };
  const stepOf = (moves: Move[], index?: number): Step => ({ build: product, moves, repeats: [], given: index });
  for (const [index, { add }] of given.entries()) {
    const moves = add.flatMap((entry) => {
      const piece = unitOf[entry.bodies?.[0] ?? -1];
      return waiting.has(piece) ? moveOf(piece, pathOf(entry)) : [];
    });
    product.steps.push(stepOf(moves, index));
  }
  const floorOf = ({ box: { min, max } }: Unit): number => Math.min(min.dot(up), max.dot(up));
  const rest = [...waiting].sort((a, b) => Number(isHeld(b)) - Number(isHeld(a)) || floorOf(a) - floorOf(b));
  for (const own of grouped(rest.keys(), (at) => Math.floor((MOST_STEPS * at) / units.length)).values())
    product.steps.push(stepOf(own.map((at) => moveOf(rest[at]))));

  const stacked = given.length > 0 ? 'those that no step lists are' : 'they are';
  const warnings = [
    `The model ${reason}, so ${stacked} stacked by height, and no way in is checked. Hide some, or plan its groups one by one.`,
    ...(given.some(({ builds }) => builds) ? ['In such a model, sub-assemblies are built in place.'] : []),
  ];
  const { steps } = product;
  const moves = steps.flatMap((step) => step.moves);
  return { units, unitOf, product, steps, moves, blockersOf: () => [], faults: [], warnings };
}

function unitsOf(bodies: readonly Body[], boxes: readonly Box3[], listed: number[][]): Unit[] {
  const sets = new DisjointSets(bodies.length);
  const kept = grouped(bodies.keys(), (body) => bodies[body].keptWith ?? bodies[body]);
  for (const set of [...listed, ...kept.values()]) for (const body of set) sets.join(set[0], body);
  return [...grouped(bodies.keys(), (body) => sets.leaderOf(body)).values()].map((own) => ({
    type: 'unit',
    name: bodies[own[0]].name,
    bodies: own,
    box: own.reduce((all, body) => all.union(boxes[body]), new Box3()),
    key: keyOf(own, bodies),
    kind: 'part',
  }));
}

function isHeap(boxes: Box3[]): boolean {
  const samples = Array.from({ length: HEAP.samples }, (_, k) => boxes[Math.floor((k * boxes.length) / HEAP.samples)]);
  const neighbours =
    samples.reduce((sum, own) => sum + boxes.filter((other) => own.intersectsBox(other)).length, 0) / HEAP.samples;
  return neighbours > HEAP.neighbours && neighbours * boxes.length > HEAP.pairs;
}
