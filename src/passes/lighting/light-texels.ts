import type { DirectLight } from './view-lights.js';

export const FLOATS_PER_LIGHT = 12;

/** In place of a decay; see `inkAddLight`. */
const SMOOTH = -1;
const PARALLEL = -2;

/** Each light as the three vec4 that `inkAddLight` takes. */
export function lightTexels(lights: readonly DirectLight[]): Float32Array {
  const texels = new Float32Array(FLOATS_PER_LIGHT * lights.length);
  for (const [index, { position, color, isParallel, radius, decay, cone }] of lights.entries()) {
    const at = FLOATS_PER_LIGHT * index;
    position.toArray(texels, at);
    texels[at + 3] = radius ** -2;
    color.toArray(texels, at + 4);
    texels[at + 7] = isParallel ? PARALLEL : (decay ?? SMOOTH);
    const sharpness = cone ? 1 / Math.max(cone.innerCosine - cone.outerCosine, 1e-5) : 0;
    cone?.axis
      .clone()
      .multiplyScalar(sharpness)
      .toArray(texels, at + 8);
    texels[at + 11] = cone ? -cone.outerCosine * sharpness : 1;
  }
  return texels;
}
