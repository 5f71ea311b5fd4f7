import { extentOf } from '../../repair/repair.js';

/** Of the mesh's size or its largest coordinate: a few roundings to 32 bits, or one to seven digits. */
const ROUNDING = 1e-6;
/** Of the mesh's size. Coordinates on a coarser grid than this are round numbers by design. */
const MOST_ROUNDING = 3e-5;
const SAMPLED_COORDINATES = 200;

/** How far a vertex may lie from where its exporter meant it to be. */
export function roundingOf(positions: Float32Array): number {
  const { size, magnitude } = extentOf(positions);
  const written = Math.min(2 * lastDecimalOf(positions), MOST_ROUNDING * size);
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
