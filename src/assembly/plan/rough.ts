import { Box3, type BufferAttribute, type BufferGeometry, Vector3 } from 'three';
import { grouped } from '../../mesh/grouped.js';
import { once } from '../../spec/once.js';
import type { Body, Build, Move, Plan, Step, Unit } from '../types.js';

const MOST_BODIES = 5000;
/** Parts are a heap when the box of each meets so many others, and that makes so many pairs. A sample tells. */
const HEAP = { neighbours: 32, pairs: 30_000, samples: 64 };
const MOST_STEPS = 24;

/**
 * For more parts, or a denser heap, than can be tried against each other in good time: a plan that stacks their boxes
 * from the bottom up, and says so. Gives nothing for any other model.
 */
export function roughPlanOf(bodies: readonly Body[], up: Vector3): Plan | undefined {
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

  const unitOf: Unit[] = [];
  const units = [...grouped(bodies.keys(), (body) => bodies[body].keptWith ?? bodies[body]).values()].map((own) => {
    const box = own.reduce((all, body) => all.union(boxes[body]), new Box3());
    const key = own
      .map((body) => bodies[body].item)
      .sort((a, b) => a - b)
      .join();
    const unit: Unit = { type: 'unit', name: bodies[own[0]].name, bodies: own, box, key, kind: 'part' };
    for (const body of own) unitOf[body] = unit;
    return unit;
  });
  const box = boxes.reduce((all, own) => all.union(own), new Box3());
  const product: Build = { type: 'build', name: '', bodies: [...bodies.keys()], box, key: '', steps: [], copies: [] };
  product.copies.push(product);
  const heightOf = (own: Box3): number => Math.abs(own.getSize(new Vector3()).dot(up));
  const floorOf = (own: Box3): number => Math.min(own.min.dot(up), own.max.dot(up));
  const isHeld = (unit: Unit): boolean => bodies[unit.bodies[0]].explode === false;
  const order = units.toSorted((a, b) => Number(isHeld(b)) - Number(isHeld(a)) || floorOf(a.box) - floorOf(b.box));
  const moves = order.map((piece, at): Move => {
    const direction = bodies[piece.bodies[0]].direction ?? up;
    const clear = heightOf(piece.box);
    const distance = Number((clear + 0.1 * box.min.distanceTo(box.max)).toPrecision(2));
    const path = at > 0 && !isHeld(piece) ? [direction.clone().multiplyScalar(distance)] : [];
    return {
      piece,
      path,
      direction,
      clear,
      room: Infinity,
      isFree: true,
      seats: [],
      anchor: piece.box.getCenter(new Vector3()),
    };
  });
  const stepOf = (at: number): number => Math.floor((MOST_STEPS * at) / moves.length);
  product.steps = [...grouped(moves.keys(), stepOf).values()].map(
    (own): Step => ({ build: product, moves: own.map((at) => moves[at]), repeats: [] }),
  );
  const warning = `The model ${reason}, so they are stacked by height, and no way in is checked. Hide some, or plan its groups one by one.`;
  return { units, unitOf, product, steps: product.steps, moves, blockersOf: () => [], warnings: [warning] };
}

function isHeap(boxes: Box3[]): boolean {
  const samples = Array.from({ length: HEAP.samples }, (_, k) => boxes[Math.floor((k * boxes.length) / HEAP.samples)]);
  const neighbours =
    samples.reduce((sum, own) => sum + boxes.filter((other) => own.intersectsBox(other)).length, 0) / HEAP.samples;
  return neighbours > HEAP.neighbours && neighbours * boxes.length > HEAP.pairs;
}
