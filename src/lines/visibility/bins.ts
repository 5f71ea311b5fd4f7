import { accumulate, sortByKey } from '../../mesh/counting.js';
import { type Bounds, boundsOf, Grid } from '../grid.js';
import { type ProjectedTriangles, Role } from '../project/projected-triangles.js';
import { OffMesh, type Segments } from '../project/segments.js';

const TRIANGLES_PER_CELL = 4;
/** Cells grow until a triangle crosses about this many on average. */
const CELLS_PER_TRIANGLE = 3;
const LEAST_CELLS = 4096;
const LAYERS = 4096;
const TRIANGLES_PER_STEP = 2 ** 18;

/** For each cell that a segment crosses, the triangles over it, from front to back. */
export interface Bins {
  grid: Grid;
  /** Cell `c` lists `triangles` from `starts[c]` to `starts[c + 1]`. */
  starts: Uint32Array;
  triangles: Uint32Array;
  /** Beside each of `triangles`, its footprint in the cell. */
  footprints: Int32Array;
  /** For each triangle, a z that none of it is nearer than. It never falls along a cell's list. */
  nearZ: Float64Array;
}

/** Searches may go `marginPx` beside a segment, and `crackMarginPx` beside one of a smooth or non-watertight part. */
export function* binTriangles(
  surfaces: ProjectedTriangles,
  segments: Segments,
  marginPx: number,
  crackMarginPx: number,
): Generator<number, Bins> {
  const bounds = boundsOf(segments.ends, 2 * segments.count, marginPx + crackMarginPx);
  const grid = new Grid(bounds, cellSizePx(surfaces, bounds), marginPx);
  const isCrossed = crossedCells(grid, new Grid(bounds, grid.cellPx, marginPx + crackMarginPx), segments, surfaces);
  const starts = new Uint32Array(grid.size + 1);
  const nearZ = new Float64Array(surfaces.count);
  const used = new Uint32Array(surfaces.count);
  let usedCount = 0;
  for (let start = 0; start < surfaces.count; start += TRIANGLES_PER_STEP) {
    const end = Math.min(surfaces.count, start + TRIANGLES_PER_STEP);
    usedCount += countEntries(surfaces, grid, isCrossed, starts, used.subarray(usedCount), start, end);
    yield (0.5 * end) / surfaces.count;
  }
  accumulate(starts);
  const order = frontToBack(surfaces, used.subarray(0, usedCount), nearZ).reverse();
  const bins = {
    grid,
    starts,
    triangles: new Uint32Array(starts[grid.size]),
    footprints: new Int32Array(starts[grid.size]),
    nearZ,
  };
  for (let start = 0; start < order.length; start += TRIANGLES_PER_STEP) {
    fillEntries(surfaces, bins, isCrossed, used, order.subarray(start, start + TRIANGLES_PER_STEP));
    yield 0.5 + (0.5 * start) / order.length;
  }
  return bins;
}

/** A triangle crosses about 1 + (width + height) / cell + area / cell² cells. */
function cellSizePx({ screen, triangles, roles, count }: ProjectedTriangles, bounds: Bounds): number {
  const width = bounds.right - bounds.left;
  const height = bounds.bottom - bounds.top;
  const step = 1 + 2 * Math.floor(count / 20_000);
  let sampled = 0;
  let extents = 0;
  let areas = 0;
  for (let triangle = 0; triangle < count; triangle += step) {
    if (roles[triangle] === Role.none) continue;
    const a = 3 * triangles[3 * triangle];
    const ux = screen[3 * triangles[3 * triangle + 1]] - screen[a];
    const uy = screen[3 * triangles[3 * triangle + 1] + 1] - screen[a + 1];
    const vx = screen[3 * triangles[3 * triangle + 2]] - screen[a];
    const vy = screen[3 * triangles[3 * triangle + 2] + 1] - screen[a + 1];
    extents += Math.min(width, Math.max(0, ux, vx) - Math.min(0, ux, vx));
    extents += Math.min(height, Math.max(0, uy, vy) - Math.min(0, uy, vy));
    areas += Math.min(width * height, Math.abs(ux * vy - uy * vx) / 2);
    sampled++;
  }
  const cells = Math.max(LEAST_CELLS, (sampled * step) / TRIANGLES_PER_CELL);
  const entries = Math.max(1, CELLS_PER_TRIANGLE * sampled, LEAST_CELLS / step);
  return Math.max(
    Math.sqrt((width * height) / cells),
    (width + height) / cells,
    extents / entries,
    Math.sqrt(areas / entries),
  );
}

function crossedCells(
  narrow: Grid,
  wide: Grid,
  { ends, parts, halfEdges, count }: Segments,
  { traits }: ProjectedTriangles,
): Uint8Array {
  const isCrossed = new Uint8Array(narrow.size);
  for (let segment = 0; segment < count; segment++) {
    const own = traits[parts[segment]];
    const isProbed = halfEdges[segment] > OffMesh.ridge && (own?.isSmooth || own?.isNonWatertight);
    const grid = isProbed ? wide : narrow;
    const at = 6 * segment;
    for (let k = grid.cover(ends, at, at + 3, at + 3) - 1; k >= 0; k--) isCrossed[grid.found[k]] = 1;
  }
  return isCrossed;
}

/** Counts each cell's triangles, and lists in `used` those that are in any. Gives their number. */
function countEntries(
  { screen, triangles, roles }: ProjectedTriangles,
  grid: Grid,
  isCrossed: Uint8Array,
  counts: Uint32Array,
  used: Uint32Array,
  start: number,
  end: number,
): number {
  let usedCount = 0;
  for (let triangle = start; triangle < end; triangle++) {
    if (roles[triangle] === Role.none) continue;
    const at = 3 * triangle;
    let isUsed = 0;
    for (let k = grid.cover(screen, 3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]) - 1; k >= 0; k--) {
      const cell = grid.found[k];
      counts[cell] += isCrossed[cell];
      isUsed |= isCrossed[cell];
    }
    if (isUsed) used[usedCount++] = triangle;
  }
  return usedCount;
}

/** Fills each cell's list from its end, which leaves `ends` at its start. */
function fillEntries(
  { screen, triangles }: ProjectedTriangles,
  { grid, starts: ends, triangles: entries, footprints }: Bins,
  isCrossed: Uint8Array,
  used: Uint32Array,
  order: Uint32Array,
): void {
  for (let slot = 0; slot < order.length; slot++) {
    const triangle = used[order[slot]];
    const at = 3 * triangle;
    for (let k = grid.cover(screen, 3 * triangles[at], 3 * triangles[at + 1], 3 * triangles[at + 2]) - 1; k >= 0; k--) {
      const cell = grid.found[k];
      if (!isCrossed[cell]) continue;
      entries[--ends[cell]] = triangle;
      footprints[ends[cell]] = grid.footprint(cell);
    }
  }
}

/** Sorts into layers of depth, which keeps neighbours in memory together. Sets `nearZ` to each layer's front. */
function frontToBack({ screen, triangles }: ProjectedTriangles, used: Uint32Array, nearZ: Float64Array): Uint32Array {
  const range = Float64Array.of(Infinity, -Infinity);
  findFronts(screen, triangles, used, nearZ, range);
  const layers = assignLayers(used, nearZ, range[0], (range[1] - range[0]) / (LAYERS - 1) || 1);
  return sortByKey(layers, LAYERS).order;
}

function findFronts(
  screen: Float64Array,
  triangles: Uint32Array,
  used: Uint32Array,
  nearZ: Float64Array,
  range: Float64Array,
): void {
  for (let slot = 0; slot < used.length; slot++) {
    const at = 3 * used[slot];
    const z = Math.min(
      screen[3 * triangles[at] + 2],
      screen[3 * triangles[at + 1] + 2],
      screen[3 * triangles[at + 2] + 2],
    );
    nearZ[used[slot]] = z;
    if (z < range[0]) range[0] = z;
    if (z > range[1]) range[1] = z;
  }
}

function assignLayers(used: Uint32Array, nearZ: Float64Array, nearest: number, thickness: number): Uint32Array {
  const layers = new Uint32Array(used.length);
  for (let slot = 0; slot < used.length; slot++) {
    layers[slot] = (nearZ[used[slot]] - nearest) / thickness;
    nearZ[used[slot]] = nearest + layers[slot] * thickness;
  }
  return layers;
}
