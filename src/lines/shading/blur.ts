import type { SurfaceMap } from './surface-map.js';

/**
 * A box blur of a field with this many numbers a cell, in place, that stays within each surface. A window that meets
 * a rim is cut short there. `radiusAt` gives the radius in cells for a run that starts at a cell.
 */
export function blurOnSurfaces(
  map: SurfaceMap,
  field: Float32Array,
  channels: number,
  radiusAt: (cell: number) => number,
): void {
  const sums = new Float64Array(channels * (Math.max(map.columns, map.grid.rows) + 1));
  for (const [step, runsOn] of [
    [1, map.runsRight],
    [map.columns, map.runsDown],
  ] as const) {
    for (const first of map.shown) {
      const radius = runsOn[first - step] ? 0 : radiusAt(first);
      if (radius === 0) continue;
      let length = 0;
      for (let cell = first, goesOn = true; goesOn; goesOn = runsOn[cell] === 1, cell += step, length++) {
        for (let k = 0; k < channels; k++) {
          sums[channels * (length + 1) + k] = sums[channels * length + k] + field[channels * cell + k];
        }
      }
      for (let at = 0; at < length; at++) {
        const from = Math.max(0, at - radius);
        const to = Math.min(length, at + radius + 1);
        for (let k = 0; k < channels; k++) {
          field[channels * (first + at * step) + k] =
            (sums[channels * to + k] - sums[channels * from + k]) / (to - from);
        }
      }
    }
  }
}
