import type { PerspectiveCamera } from 'three';
import { NOTHING, type PartMap } from './part-map.js';

/** A surface that bends by more than this from one cell to the next has a line on it. */
const CREASE_RAD = 0.35;
/** A surface that recedes by more cells than this in one cell is seen too flat to be pointed at. */
const GRAZING_SLOPE = 5;

/** For each cell, how many cells away the nearest border of its part is. */
export function distanceToBorders({ parts, columns, rows }: PartMap): Float32Array {
  return distancesFrom(columns, rows, (cell, step) => {
    return parts[cell] === NOTHING || parts[cell - step] !== parts[cell] || parts[cell + step] !== parts[cell];
  });
}

/** For each cell, how many cells away the nearest line of the drawing is: a border, a step, a crease or a CAD edge. */
export function distanceToLines(map: PartMap): Float32Array {
  const { parts, faces, columns, rows } = map;
  const heights = depthsInCells(map);
  return distancesFrom(columns, rows, (cell, step) => {
    if (parts[cell] === NOTHING || parts[cell + step] !== parts[cell] || parts[cell - step] !== parts[cell])
      return true;
    const before = heights[cell] - heights[cell - step];
    const after = heights[cell + step] - heights[cell];
    const isCreased = Math.abs(after - before) > CREASE_RAD * (1 + before * after);
    return isCreased || Math.abs(after) > GRAZING_SLOPE || faces[cell + step] !== faces[cell];
  });
}

/** Depths whose differences are in the width of a cell, which in perspective grows with the distance. */
function depthsInCells({ camera, depths, rows }: PartMap): Float64Array {
  const m = camera.projectionMatrix.elements;
  const cellsPerUnit = (m[5] * rows) / 2;
  if (!(camera as PerspectiveCamera).isPerspectiveCamera) return depths.map((z) => (z / m[10]) * cellsPerUnit);
  return depths.map((z) => Math.log(m[14] / (z + m[10])) * cellsPerUnit);
}

/** A chamfer distance transform. `isSource` is asked along the row and along the column; the grid's rim is a source. */
function distancesFrom(columns: number, rows: number, isSource: (cell: number, step: number) => boolean): Float32Array {
  const distances = new Float32Array(columns * rows);
  const nearest = (cell: number, along: number, across: number): number => {
    const straight = Math.min(distances[cell + along], distances[cell + across]) + 1;
    return Math.min(straight, Math.min(distances[cell + across - 1], distances[cell + across + 1]) + Math.SQRT2);
  };
  for (let row = 1; row < rows - 1; row++) {
    for (let cell = row * columns + 1; cell < (row + 1) * columns - 1; cell++) {
      if (!isSource(cell, 1) && !isSource(cell, columns)) distances[cell] = nearest(cell, -1, -columns);
    }
  }
  for (let cell = distances.length - 1; cell >= 0; cell--) {
    if (distances[cell] > 0) distances[cell] = Math.min(distances[cell], nearest(cell, 1, columns));
  }
  return distances;
}
