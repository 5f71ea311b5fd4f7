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
  const sums = new Float64Array(Math.max(map.columns, map.grid.rows) + 1);
  for (const [step, runsOn] of [
    [1, map.runsRight],
    [map.columns, map.runsDown],
  ] as const) {
    for (const first of map.shown) {
      const radius = runsOn[first - step] ? 0 : radiusAt(first);
      if (radius === 0) continue;
      let length = 1;
      while (runsOn[first + (length - 1) * step]) length++;
      for (let k = 0; k < channels; k++) blurRun(field, channels * first + k, channels * step, length, radius, sums);
    }
  }
}

function blurRun(
  field: Float32Array,
  first: number,
  step: number,
  length: number,
  radius: number,
  sums: Float64Array,
): void {
  // Most runs cross a plane, where the field is even.
  let same = 1;
  while (same < length && field[first + same * step] === field[first]) same++;
  if (same === length) return;
  for (let at = 0; at < length; at++) sums[at + 1] = sums[at] + field[first + at * step];
  for (let at = 0; at < length; at++) {
    const from = Math.max(0, at - radius);
    const to = Math.min(length, at + radius + 1);
    field[first + at * step] = (sums[to] - sums[from]) / (to - from);
  }
}
