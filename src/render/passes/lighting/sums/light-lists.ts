import type { DirectLight } from '../view-lights.js';
import { type GridShape, gridShape, type SampleView, sphereOf, visitCells } from './light-grid.js';

/**
 * A list of lights for each cell of a grid, as texels of four entries. A list starts at its cell's own texel. An entry
 * is a light's index plus one, or minus the texel where the list goes on, or 0 at the end.
 */
export interface LightLists {
  shape: GridShape;
  texels: Float32Array;
}

const FINEST_TILE_SAMPLES = 32;
const MOST_TILES = 2048;
const MOST_SLICES = 64;
/** Lists that need more get a coarser grid; no light is ever left out. */
const MOST_TEXELS = 2 ** 20;

/** Reused, since a frame would otherwise leave a megabyte of garbage. */
let scratch = new Float32Array(0);

/** The texels are good until the next call. */
export function listLights(view: SampleView, lights: readonly DirectLight[]): LightLists {
  const spheres = lights.map(sphereOf);
  const bounded = spheres.filter(({ radius }) => radius < Infinity);
  const side = bounded.length > 0 ? Math.sqrt((view.width * view.height) / MOST_TILES) : view.width + view.height;
  // An even side keeps each 2 × 2 group of samples, which a device shades together, in one tile.
  let tileSamples = Math.max(FINEST_TILE_SAMPLES, 2 * Math.ceil(side / 2));
  let slices = Math.max(1, Math.min(Math.round(6 * Math.cbrt(bounded.length)), MOST_SLICES));
  for (; ; tileSamples *= 2, slices = Math.ceil(slices / 2)) {
    const shape = gridShape(view, bounded, tileSamples, slices);
    const { columns, rows } = shape;
    const lists = new ListWriter(columns * rows * slices);
    for (const [index, { radius }] of spheres.entries()) if (radius === Infinity) lists.add(0, index);
    lists.shareFirst();
    for (let index = 0; index < spheres.length && lists.texelCount <= MOST_TEXELS; index++) {
      if (spheres[index].radius === Infinity) continue;
      visitCells(view, shape, spheres[index], (slice, row, first, last) => {
        const rowStart = (slice * rows + row) * columns;
        for (let column = first; column <= last; column++) lists.add(rowStart + column, index);
      });
    }
    if (lists.texelCount <= MOST_TEXELS) return { shape, texels: scratch.subarray(0, 4 * lists.texelCount) };
  }
}

class ListWriter {
  texelCount: number;

  constructor(private readonly cellCount: number) {
    this.texelCount = cellCount;
    this.#makeRoom();
    scratch.fill(0, 0, 4 * cellCount);
  }

  /** Puts the light at the front of the cell's list. */
  add(cell: number, light: number): void {
    const at = 4 * cell;
    if (scratch[at + 3] !== 0) {
      const spill = this.texelCount++;
      this.#makeRoom();
      for (let entry = 0; entry < 4; entry++) {
        scratch[4 * spill + entry] = scratch[at + entry];
        scratch[at + entry] = 0;
      }
      scratch[at] = -spill;
    }
    for (let entry = 3; entry > 0; entry--) scratch[at + entry] = scratch[at + entry - 1];
    scratch[at] = light + 1;
  }

  /** Makes what the first cell holds so far the tail of every list. */
  shareFirst(): void {
    if (scratch[0] === 0) return;
    for (let at = 4; at < 4 * this.cellCount; at++) scratch[at] = scratch[at & 3];
  }

  #makeRoom(): void {
    if (4 * this.texelCount <= scratch.length) return;
    const larger = new Float32Array(8 * this.texelCount);
    larger.set(scratch);
    scratch = larger;
  }
}
