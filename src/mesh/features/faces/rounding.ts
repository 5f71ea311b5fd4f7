import { extentOf } from '../../repair/repair.js';

/** Of the mesh's size or its largest coordinate: a few roundings to 32 bits, or one to seven digits. */
const ROUNDING = 1e-6;
/** Of the mesh's size. Coordinates on a coarser grid than this are round numbers by design. */
const MOST_ROUNDING = 3e-5;
const SAMPLED_COORDINATES = 200;
const SAMPLED_VERTICES = 2000;
/** A grid shows in at least this many gaps between the sample's values, of fewer steps than this. */
const LEAST_GAPS = 40;
const LONGEST_GAP = 12;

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

/** The least step between coordinates, if compression has put them all on a grid, or else 0. */
export function gridStepOf(positions: Float32Array): number {
  const vertexCount = positions.length / 3;
  const count = Math.min(vertexCount, SAMPLED_VERTICES);
  const values = Float32Array.from(
    { length: count },
    (_, k) => positions[3 * Math.floor((k * vertexCount) / count)],
  ).sort();
  const gaps = values
    .map((value, k) => values[k + 1] - value)
    .filter((gap) => gap > 0)
    .sort();
  // A longer gap would multiply the step's own rounding.
  const steps = gaps.map((gap) => gap / gaps[0]).filter((multiple) => multiple < LONGEST_GAP);
  const whole = steps.filter((multiple) => Math.abs(multiple - Math.round(multiple)) < 0.1);
  const isGrid = whole.length > Math.max(LEAST_GAPS, 0.9 * steps.length);
  // Even divisions leave no gaps of several steps.
  return isGrid && steps[steps.length - 1] > LONGEST_GAP / 2 ? gaps[0] : 0;
}
