import { Box3, Vector3 } from 'three';
import { once } from '../../spec/once.js';
import type { Body } from '../products/bodies.js';
import type { Product } from '../products/products.js';
import type { TessellationJob } from './job.js';

/**
 * A body is tessellated for its own size times one of these: the largest for which that is still within the model's
 * diagonal, which is about what a picture spans. So it is never coarser than the picture needs, a screw in a machine has few triangles, and the revision of
 * another part leaves it as it was unless the whole model crosses one of the steps. Past the last, the step around
 * circles is what counts.
 */
const GRADES = [64, 16, 4];

export function deflectionOf(box: Box3, modelSize: number, share: number): TessellationJob['deflection'] {
  const size = meanSide(box);
  const grade = GRADES.find((own) => size > 0 && own * size <= Math.sqrt(3) * modelSize);
  // The size is rounded down to an eighth of an octave, so that noise leaves it the same.
  return grade ? { mm: share * grade * 2 ** (Math.floor(8 * Math.log2(size) + 0.01) / 8) } : { share };
}

/** `boxOf` need not know every body. */
export function modelSizeOf(roots: Product[], boxOf: (body: Body) => Box3 | undefined): number {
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
