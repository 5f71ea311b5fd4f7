import { cellsWhere, type DepthMap, piecesOf, SIDE } from './depth-map.js';

/** A step in depth of this share of the shape's diagonal, beyond what the slopes explain, is an occluding edge. */
const STEP = 0.01;
/** Mirrored depths that differ by this share of the shape's depth have nothing in common. */
const UNLIKE = 0.1;

/** About a degree. */
const SQUARE_COSINE = 0.9998;
/** The hollow of a vessel is deeper than this share of its height. */
const HOLLOW = 0.3;
/** The compartments of a cupboard are deeper than this share of it. */
const COMPARTMENT = 0.5;

/**
 * The share of the picture that is the inside of a vessel: deep, closed all round, and with no hole in its floor.
 * A second such hollow counts against the first, as a cupboard has several.
 */
export function hollowness({ near, size }: DepthMap): number {
  const leaks = (cell: number): boolean =>
    near[cell] === Infinity || cell < SIDE || cell >= SIDE * (SIDE - 1) || (cell + 1) % SIDE < 2;
  const [largest = 0, second = 0] = piecesOf(cellsWhere((cell) => near[cell] > HOLLOW * size.z))
    .filter((piece) => !piece.some(leaks))
    .map((piece) => piece.length)
    .sort((a, b) => b - a);
  return (largest - second) / (cellsWhere((cell) => near[cell] < Infinity).length || 1);
}

/**
 * The share of the picture that is compartments with a back, side by side (axis 0) or one above another (1).
 * Two in a row count half, and three in full.
 */
export function compartments({ near, size }: DepthMap, axis: 0 | 1): number {
  let sum = 0;
  for (let line = 0; line < SIDE; line++) {
    let [count, cells, board] = [0, 0, -1];
    for (let at = 0; at < SIDE; at++) {
      const depth = near[axis === 0 ? line * SIDE + at : at * SIDE + line];
      if (depth === Infinity) board = -1;
      if (depth > COMPARTMENT * size.z) continue;
      if (board >= 0 && at > board + 1) {
        count++;
        cells += at - board - 1;
      }
      board = at;
    }
    sum += (cells * Math.min(2, count - 1)) / 2;
  }
  return sum / SIDE ** 2;
}

/** The share of the picture that squarely faces the viewer: much of a machine, and next to none of a creature. */
export function squareness({ normals, parts }: DepthMap): number {
  const seen = cellsWhere((cell) => parts[cell] >= 0);
  return seen.filter((cell) => normals[3 * cell + 2] > SQUARE_COSINE).length / (seen.length || 1);
}

/** In the model's units. */
export function projectedArea({ parts, size }: DepthMap): number {
  return (parts.filter((part) => part >= 0).length * size.x * size.y) / SIDE ** 2;
}

/**
 * The length of line that a drawing would have inside the outline, in the model's units. An occluding edge counts in
 * full, and a fold by the square of its angle up to a right angle, so that broad curves count for little.
 */
export function lineLength({ near, normals, parts, size }: DepthMap): number {
  const step = STEP * size.length();
  const between = (a: number, b: number, axis: number): number => {
    if (parts[a] < 0 || parts[b] < 0) return 0;
    const slopeA = normals[3 * a + axis] / normals[3 * a + 2];
    const slopeB = normals[3 * b + axis] / normals[3 * b + 2];
    const spacing = size.getComponent(axis) / SIDE;
    const rise = near[b] - near[a];
    if (rise > Math.max(slopeA, slopeB) * spacing + step || rise < Math.min(slopeA, slopeB) * spacing - step) return 1;
    let cosine = 0;
    for (let k = 0; k < 3; k++) cosine += normals[3 * a + k] * normals[3 * b + k];
    return Math.min(1, 2 * (1 - cosine));
  };
  let length = 0;
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    if (cell % SIDE > 0) length += between(cell - 1, cell, 0) * size.y;
    if (cell >= SIDE) length += between(cell - SIDE, cell, 1) * size.x;
  }
  return length / SIDE;
}

/** How many parts are seen, by the entropy of their shares of the picture: slivers count for little. */
export function partsSeen({ parts }: DepthMap): number {
  const seen = parts.filter((part) => part >= 0);
  const cells = new Map<number, number>();
  for (const part of seen) cells.set(part, (cells.get(part) ?? 0) + 1);
  let entropy = 0;
  for (const count of cells.values()) entropy -= (count / seen.length) * Math.log(count / seen.length);
  return Math.exp(entropy);
}

/** From 0, where the picture is its own mirror image from left to right (axis 0) or top to bottom (1), to 1. */
export function asymmetry({ near, far, parts, size }: DepthMap, axis: 0 | 1): number {
  let [sum, count] = [0, 0];
  for (let cell = 0; cell < SIDE * SIDE; cell++) {
    if (parts[cell] < 0) continue;
    const [column, row] = [cell % SIDE, Math.floor(cell / SIDE)];
    const mirrored = axis === 0 ? row * SIDE + SIDE - 1 - column : (SIDE - 1 - row) * SIDE + column;
    const apart = Math.abs(near[cell] - near[mirrored]) + Math.abs(far[cell] - far[mirrored]);
    sum += apart > 0 ? Math.min(1, apart / (2 * UNLIKE * size.z)) : 0;
    count++;
  }
  return count && sum / count;
}
