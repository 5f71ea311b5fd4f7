import { Box3, Vector3 } from 'three';
import { once } from '../../spec/once.js';
import type { Body } from '../products/bodies.js';
import { productsUnder } from '../products/product-tree.js';
import type { Product } from '../products/products.js';
import type { TessellationJob } from './job.js';

/**
 * A part's deflection is that for its own size times the largest of these that stays within the model's diagonal. So a
 * screw in a machine has few triangles, and yet enough for the picture. The steps are coarse so that revising one part
 * seldom changes the others' cache keys.
 */
const GRADES = [64, 16, 4];

/** `boxOf` need not know every body. The solids of one part get one deflection, so that their touching faces agree. */
export function deflectionsOf(
  roots: Product[],
  boxOf: (body: Body) => Box3 | undefined,
  share: number,
): Map<Body, TessellationJob['deflection']> {
  const modelSize = modelSizeOf(roots, boxOf);
  const deflections = new Map<Body, TessellationJob['deflection']>();
  const isRoot = new Set(roots);
  for (const product of productsUnder(roots)) {
    const bodies = product.bodies.filter(boxOf);
    const isLone = isRoot.has(product) && product.uses.length === 0;
    for (const part of isLone ? bodies.map((body) => [body]) : [bodies]) {
      const size = meanSide(part.reduce((box, body) => box.union(boxOf(body) as Box3), new Box3()));
      const grade = GRADES.find((own) => own * size <= Math.sqrt(3) * modelSize) ?? 1;
      // The size is rounded down to an eighth of an octave, so that noise leaves it the same.
      const mm = share * grade * 2 ** (Math.floor(8 * Math.log2(size) + 0.01) / 8);
      // The box is a rough one, and OpenCascade's own serves a single large solid better.
      for (const body of part) deflections.set(body, mm > 0 && (grade > 1 || part.length > 1) ? { mm } : { share });
    }
  }
  return deflections;
}

function modelSizeOf(roots: Product[], boxOf: (body: Body) => Box3 | undefined): number {
  const around = once(({ bodies, uses }: Product): Box3 => {
    const box = new Box3();
    for (const body of bodies) box.union(boxOf(body) ?? box);
    for (const { product, matrix } of uses)
      box.union(matrix ? around(product).clone().applyMatrix4(matrix) : around(product));
    return box;
  });
  return meanSide(roots.reduce((box, root) => box.union(around(root)), new Box3()));
}

export function meanSide(box: Box3): number {
  const { x, y, z } = box.getSize(new Vector3());
  return (x + y + z) / 3;
}
