import type { Extent } from '../../measure/extent.js';

/** Of the mesh's size or its largest coordinate: a few roundings to 32 bits, or one to seven digits. */
const ROUNDING = 1e-6;
/** Of the mesh's size. Coordinates on a coarser grid than this are round numbers by design. */
const MOST_ROUNDING = 3e-5;
const SAMPLED_COORDINATES = 200;
/** From a 128th, which round numbers lie on too, down to what no recentred mesh is finer than. */
const BINARY_STEPS = Array.from({ length: 20 }, (_, at) => 2 ** -(7 + at));

/** How far a vertex may lie from where its exporter meant it to be. */
export function roundingOf(positions: Float32Array, { size, magnitude }: Extent): number {
  const written = Math.min(2 * Math.max(lastDecimalOf(positions), lastBitOf(positions)), MOST_ROUNDING * size);
  return Math.max(ROUNDING * Math.max(size, magnitude), written);
}

/** Text formats keep a fixed number of decimals, however small the model. Gives the last one's worth, or 0. */
function lastDecimalOf(positions: Float32Array): number {
  const count = Math.min(positions.length, SAMPLED_COORDINATES);
  const fits = (steps: number): boolean => {
    for (let sample = 0; sample < count; sample++) {
      const value = positions[Math.floor((sample * positions.length) / count)];
      if (Math.fround(Math.round(value * steps) / steps) !== value) return false;
    }
    return true;
  };
  return 1 / ([1e3, 1e4, 1e5, 1e6].find(fits) ?? Infinity);
}

/** A mesh that lay far away, and was recentred, keeps the coarse steps that 32 bits have out there. Gives the coarsest, or 0. */
function lastBitOf(positions: Float32Array): number {
  const stride = 3 * Math.ceil(positions.length / (3 * SAMPLED_COORDINATES));
  const fits = (axis: number, step: number): boolean => {
    for (let at = axis; at < positions.length; at += stride)
      if (!Number.isInteger((positions[at] - positions[axis]) / step)) return false;
    return true;
  };
  const steps = [0, 1, 2].map((axis) => BINARY_STEPS.find((step) => fits(axis, step)) ?? 0);
  // An axis of whole numbers, such as a plate's thickness, says nothing of rounding.
  return Math.max(0, ...steps.filter((step) => step < BINARY_STEPS[0]));
}
