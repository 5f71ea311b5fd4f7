import type { DirectLight } from '../view-lights.js';

/** Three texels and a spare, so that no light is split between two rows of a table. */
export const FLOATS_PER_LIGHT = 16;

/** In place of a decay. */
const SMOOTH = -1;
/** A parallel light is a point light this far away: beyond any model, yet its square fits in a float. */
const PARALLEL_DISTANCE = 1e18;

/** Cones and odd powers of distance add a third to the cost of every light, so only scenes that have them pay. */
export function needsAnyLight(lights: readonly DirectLight[]): boolean {
  return lights.some(({ cone, decay = 0 }) => cone || (decay !== 0 && decay !== 2));
}

/** Each light as the three vec4 that `inkAddLight` takes. */
export function lightTexels(lights: readonly DirectLight[]): Float32Array {
  const texels = new Float32Array(FLOATS_PER_LIGHT * lights.length);
  for (const [index, { position, color, isParallel, radius, decay, cone }] of lights.entries()) {
    const at = FLOATS_PER_LIGHT * index;
    for (let axis = 0; axis < 3; axis++) {
      texels[at + axis] = position.getComponent(axis) * (isParallel ? PARALLEL_DISTANCE : 1);
    }
    texels[at + 3] = radius ** -2;
    color.toArray(texels, at + 4);
    texels[at + 7] = decay ?? SMOOTH;
    const sharpness = cone ? 1 / Math.max(cone.innerCosine - cone.outerCosine, 1e-5) : 0;
    cone?.axis
      .clone()
      .multiplyScalar(sharpness)
      .toArray(texels, at + 8);
    texels[at + 11] = cone ? -cone.outerCosine * sharpness : 1;
  }
  return texels;
}
