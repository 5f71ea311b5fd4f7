import { Grid } from './grid.js';
import { Role, type Surfaces } from './surfaces.js';
import type { View } from './view.js';

/** Along the picture's shorter side. */
const CELLS = 600;
const MOST_CELLS = 4000;
/** Neighbours that differ in depth by more cells than this are not on one surface. */
const STEEPEST = 4;
const BLURS = 3;

export const Link = { left: 1, right: 2, up: 4, down: 8, all: 15 } as const;

/** The nearest surface at the centre of each cell, where that is a scan. The cells along the edge are empty. */
export interface Relief {
  grid: Grid;
  /** -1 where there is no scan. */
  parts: Int32Array;
  /** In screen space. */
  z: Float64Array;
  /** Depth in cells, at the scale of x and y there. */
  heights: Float32Array;
  /** For each cell, the sides on which its neighbour lies on the same surface. */
  links: Uint8Array;
  /** Smoothed. */
  normals: Float32Array;
}

/** Undefined when no scan is in the picture. */
export function sampleRelief(view: View, surfaces: Surfaces): Relief | undefined {
  const grid = gridOverScans(view, surfaces);
  if (!grid) return undefined;
  const z = new Float64Array(grid.size).fill(Infinity);
  const nearest = new Int32Array(grid.size).fill(-1);
  findNearest(surfaces, grid, z, nearest);
  const parts = new Int32Array(grid.size).fill(-1);
  const relief = {
    grid,
    parts,
    z,
    heights: new Float32Array(grid.size),
    links: new Uint8Array(grid.size),
    normals: new Float32Array(3 * grid.size),
  };
  describeCells(view, surfaces, nearest, relief);
  for (const step of [1, grid.columns, 1, grid.columns]) fillPinholes(relief, step);
  linkCells(relief);
  const spare = new Float32Array(relief.normals.length);
  for (let blur = 0; blur < BLURS; blur++) {
    blurAlong(relief, 1, Link.left, Link.right, relief.normals, spare);
    blurAlong(relief, grid.columns, Link.up, Link.down, spare, relief.normals);
  }
  return relief;
}

function gridOverScans(
  { width, height }: View,
  { screen, triangles, shells, count, isScan }: Surfaces,
): Grid | undefined {
  if (!isScan.includes(true)) return undefined;
  let left = width;
  let top = height;
  let right = 0;
  let bottom = 0;
  for (let corner = 0; corner < 3 * count; corner++) {
    if (!isScan[shells[(corner / 3) | 0]]) continue;
    const at = 3 * triangles[corner];
    if (screen[at] < left) left = screen[at];
    if (screen[at] > right) right = screen[at];
    if (screen[at + 1] < top) top = screen[at + 1];
    if (screen[at + 1] > bottom) bottom = screen[at + 1];
  }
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

function findNearest(
  { screen, triangles, roles, count }: Surfaces,
  grid: Grid,
  z: Float64Array,
  nearest: Int32Array,
): void {
  const { bounds, cellPx, columns, rows } = grid;
  for (let triangle = 0; triangle < count; triangle++) {
    if (roles[triangle] !== Role.hides) continue;
    const a = 3 * triangles[3 * triangle];
    const b = 3 * triangles[3 * triangle + 1];
    const c = 3 * triangles[3 * triangle + 2];
    // In cells, from the centre of the first.
    const x = (screen[a] - bounds.left) / cellPx - 0.5;
    const y = (screen[a + 1] - bounds.top) / cellPx - 0.5;
    const ux = (screen[b] - screen[a]) / cellPx;
    const uy = (screen[b + 1] - screen[a + 1]) / cellPx;
    const vx = (screen[c] - screen[a]) / cellPx;
    const vy = (screen[c + 1] - screen[a + 1]) / cellPx;
    const perArea = 1 / (ux * vy - uy * vx);
    const firstColumn = Math.min(columns, Math.max(1, Math.ceil(x + Math.min(0, ux, vx)))) | 0;
    const lastColumn = Math.min(columns - 2, x + Math.max(0, ux, vx));
    const lastRow = Math.min(rows - 2, y + Math.max(0, uy, vy));
    for (let row = Math.min(rows, Math.max(1, Math.ceil(y + Math.min(0, uy, vy)))) | 0; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const u = ((column - x) * vy - (row - y) * vx) * perArea;
        const v = (ux * (row - y) - uy * (column - x)) * perArea;
        if (u < 0 || v < 0 || u + v > 1) continue;
        const here = screen[a + 2] + u * (screen[b + 2] - screen[a + 2]) + v * (screen[c + 2] - screen[a + 2]);
        const cell = row * columns + column;
        if (here >= z[cell]) continue;
        z[cell] = here;
        nearest[cell] = triangle;
      }
    }
  }
}

function describeCells(
  view: View,
  surfaces: Surfaces,
  nearest: Int32Array,
  { grid, parts, z, heights, normals }: Relief,
): void {
  const { shells, isScan, partOfShell } = surfaces;
  for (let cell = 0; cell < grid.size; cell++) {
    const triangle = nearest[cell];
    if (triangle < 0 || !isScan[shells[triangle]]) continue;
    parts[cell] = partOfShell[shells[triangle]];
    heights[cell] = (view.isPerspective ? -view.focalPx * Math.log(-z[cell]) : z[cell]) / grid.cellPx;
    surfaces.normalOnScreen(triangle, view, normals, 3 * cell);
  }
}

/** A cell that is empty or far behind both of its neighbours looks through a crack, and takes on the first of them. */
function fillPinholes({ parts, z, heights, normals }: Relief, step: number): void {
  for (let cell = step; cell < parts.length - step; cell++) {
    const before = cell - step;
    if (parts[before] < 0 || parts[cell + step] < 0 || Math.abs(heights[before] - heights[cell + step]) > STEEPEST)
      continue;
    const height = (heights[before] + heights[cell + step]) / 2;
    if (parts[cell] < 0 ? z[cell] < z[before] : heights[cell] - height < STEEPEST) continue;
    parts[cell] = parts[before];
    z[cell] = z[before];
    heights[cell] = height;
    normals.copyWithin(3 * cell, 3 * before, 3 * before + 3);
  }
}

function linkCells({ grid: { columns }, parts, heights, links }: Relief): void {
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

function blurAlong(
  { links }: Relief,
  step: number,
  back: number,
  forth: number,
  source: Float32Array,
  target: Float32Array,
): void {
  for (let cell = 0; cell < links.length; cell++) {
    const link = links[cell];
    if (link === 0) continue;
    const at = 3 * cell;
    const before = link & back ? at - 3 * step : at;
    const after = link & forth ? at + 3 * step : at;
    target[at] = (source[before] + source[after]) / 4 + source[at] / 2;
    target[at + 1] = (source[before + 1] + source[after + 1]) / 4 + source[at + 1] / 2;
    target[at + 2] = (source[before + 2] + source[after + 2]) / 4 + source[at + 2] / 2;
  }
}
