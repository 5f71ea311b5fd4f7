import { DepthMap } from '../depth-map.js';
import { Grid } from '../grid.js';
import type { ProjectedTriangles } from '../project/projected-triangles.js';
import type { View } from '../view.js';

/** Along the picture's shorter side. */
const CELLS = 600;
const MOST_CELLS = 4000;
/** Neighbours that differ in depth by more cells than this are not on one surface. */
const STEEPEST = 4;

export const Link = { left: 1, right: 2, up: 4, down: 8, all: 15 } as const;

/** The nearest surface at the centre of each cell, where that is a scan. The cells along the edge are empty. */
export interface DepthBuffer {
  grid: Grid;
  /** -1 where there is no scan. */
  parts: Int32Array;
  /** In screen space. */
  z: Float64Array;
  /** Depth in cells, at the scale of x and y there. */
  heights: Float32Array;
  /** For each cell, the sides on which its neighbour lies on the same surface. */
  links: Uint8Array;
}

/** Undefined when no scan is in the picture. */
export function sampleDepths(view: View, surfaces: ProjectedTriangles): DepthBuffer | undefined {
  const grid = gridOverScans(view, surfaces);
  if (!grid) return undefined;
  const { z, nearest } = DepthMap.of(surfaces, grid);
  const parts = new Int32Array(grid.size).fill(-1);
  const buffer = {
    grid,
    parts,
    z,
    heights: new Float32Array(grid.size),
    links: new Uint8Array(grid.size),
  };
  describeCells(view, surfaces, nearest, buffer);
  for (const step of [1, grid.columns, 1, grid.columns]) fillPinholes(buffer, step);
  linkCells(buffer);
  return buffer;
}

/** A screen z as one of `heights`. */
export function heightOf(z: number, view: View, grid: Grid): number {
  return view.heightPxAt(z) / grid.cellPx;
}

function gridOverScans({ width, height }: View, surfaces: ProjectedTriangles): Grid | undefined {
  if (!surfaces.isScan.includes(true)) return undefined;
  const box = Float64Array.of(width, height, 0, 0);
  widenToScans(surfaces, box);
  const [left, top, right, bottom] = box;
  if (right <= left || bottom <= top) return undefined;
  const cellPx = Math.max(Math.min(width, height) / CELLS, Math.max(width, height) / MOST_CELLS);
  // The cells stay put in the picture, so that what does not move in an animation keeps its lines.
  const before = (px: number): number => (Math.floor(Math.max(0, px) / cellPx) - 2) * cellPx;
  const bounds = {
    left: before(left),
    top: before(top),
    right: Math.min(width, right) + 2 * cellPx,
    bottom: Math.min(height, bottom) + 2 * cellPx,
  };
  return new Grid(bounds, cellPx, 0);
}

/** `box` holds left, top, right and bottom. */
function widenToScans({ screen, triangles, shells, count, isScan }: ProjectedTriangles, box: Float64Array): void {
  for (let triangle = 0; triangle < count; triangle++) {
    if (!isScan[shells[triangle]]) continue;
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const x = screen[3 * triangles[corner]];
      const y = screen[3 * triangles[corner] + 1];
      if (x < box[0]) box[0] = x;
      if (y < box[1]) box[1] = y;
      if (x > box[2]) box[2] = x;
      if (y > box[3]) box[3] = y;
    }
  }
}

function describeCells(
  view: View,
  surfaces: ProjectedTriangles,
  nearest: Int32Array,
  { grid, parts, z, heights }: DepthBuffer,
): void {
  const { shells, isScan, partOfShell } = surfaces;
  for (let cell = 0; cell < grid.size; cell++) {
    const triangle = nearest[cell];
    if (z[cell] === Infinity || !isScan[shells[triangle]]) continue;
    parts[cell] = partOfShell[shells[triangle]];
    heights[cell] = heightOf(z[cell], view, grid);
  }
}

/** A cell that is empty or far behind both of its neighbours looks through a crack, and takes on the first of them. */
function fillPinholes({ parts, z, heights }: DepthBuffer, step: number): void {
  for (let cell = step; cell < parts.length - step; cell++) {
    const before = cell - step;
    if (parts[before] < 0 || parts[cell + step] < 0) continue;
    const height = (heights[before] + heights[cell + step]) / 2;
    const isCovered = z[cell] < z[before];
    if (parts[cell] < 0 ? isCovered : heights[cell] - height < STEEPEST) continue;
    if (Math.abs(heights[before] - heights[cell + step]) > STEEPEST) continue;
    parts[cell] = parts[before];
    z[cell] = z[before];
    heights[cell] = height;
  }
}

function linkCells({ grid: { columns }, parts, heights, links }: DepthBuffer): void {
  for (let cell = 0; cell < parts.length; cell++) {
    if (parts[cell] < 0) continue;
    if (parts[cell + 1] >= 0 && Math.abs(heights[cell + 1] - heights[cell]) < STEEPEST) {
      links[cell] |= Link.right;
      links[cell + 1] |= Link.left;
    }
    if (parts[cell + columns] >= 0 && Math.abs(heights[cell + columns] - heights[cell]) < STEEPEST) {
      links[cell] |= Link.down;
      links[cell + columns] |= Link.up;
    }
  }
}
