import { Box3, type BufferAttribute, Vector3 } from 'three';
import type { Body, Build, Move, Plan, PlanOptions, Unit } from '../types.js';

/** Stacks the bodies from the bottom up. */
export function planAssembly(bodies: readonly Body[], { up }: PlanOptions): Plan {
  const units = bodies.map(({ name, item, geometry, worldFromBody }, body): Unit => {
    const box = new Box3().setFromBufferAttribute(geometry.attributes.position as BufferAttribute);
    return { type: 'unit', name, bodies: [body], box: box.applyMatrix4(worldFromBody), key: `${item}`, kind: 'part' };
  });
  const box = units.reduce((all, unit) => all.union(unit.box), new Box3());
  const product: Build = { type: 'build', name: '', bodies: [...bodies.keys()], box, key: '', steps: [], copies: [] };
  product.copies.push(product);
  const order = units.toSorted((a, b) => a.box.min.dot(up) - b.box.min.dot(up));
  const moves = order.map((piece, at): Move => {
    const clear = piece.box.getSize(new Vector3()).dot(up);
    return {
      piece,
      path: at > 0 ? [up.clone().multiplyScalar(2 * clear)] : [],
      direction: up,
      clear,
      room: Infinity,
      isFree: true,
      seats: at > 0 ? order[0].bodies : [],
      anchor: piece.box.getCenter(new Vector3()),
    };
  });
  for (const [at, move] of moves.entries()) {
    if (moves[at - 1]?.piece.key !== move.piece.key) product.steps.push({ build: product, moves: [], repeats: [] });
    product.steps.at(-1)?.moves.push(move);
  }
  return { units, unitOf: units, product, steps: product.steps, moves, blockersOf: () => [], warnings: [] };
}
