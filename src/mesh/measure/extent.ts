/** Of the finite coordinates: the diagonal of their bounds, and the largest of them. */
export interface Extent {
  size: number;
  magnitude: number;
}

export function extentOf(positions: Float32Array): Extent {
  let squares = 0;
  let magnitude = 0;
  for (let axis = 0; axis < 3; axis++) {
    const { least, greatest } = finiteRangeOf(positions, axis);
    if (least > greatest) continue;
    squares += (greatest - least) ** 2;
    magnitude = Math.max(magnitude, -least, greatest);
  }
  return { size: Math.sqrt(squares), magnitude };
}

function finiteRangeOf(positions: Float32Array, axis: number): { least: number; greatest: number } {
  const range = { least: Infinity, greatest: -Infinity };
  for (let at = axis; at < positions.length; at += 3) {
    const value = positions[at];
    if (value < range.least && Number.isFinite(value)) range.least = value;
    if (value > range.greatest && Number.isFinite(value)) range.greatest = value;
  }
  return range;
}

/** Between two vertices. */
export function distance(positions: Float32Array, a: number, b: number): number {
  return Math.sqrt(squaredDistance(positions, a, b));
}

export function squaredDistance(positions: Float32Array, a: number, b: number): number {
  const x = positions[3 * a] - positions[3 * b];
  const y = positions[3 * a + 1] - positions[3 * b + 1];
  const z = positions[3 * a + 2] - positions[3 * b + 2];
  return x * x + y * y + z * z;
}
