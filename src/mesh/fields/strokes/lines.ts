import { Vector3 } from 'three';

/**
 * A stroke along d is also one along -d, so directions cannot be averaged as vectors. Their outer products can, and
 * a sum of those is kept as xx, yy, zz, xy, yz, zx.
 */
export const LINE_FLOATS = 6;

type Sums = Float32Array | Float64Array;

export function addLine(sums: Sums, index: number, { x, y, z }: Vector3, weight: number): void {
  const at = LINE_FLOATS * index;
  sums[at] += weight * x * x;
  sums[at + 1] += weight * y * y;
  sums[at + 2] += weight * z * z;
  sums[at + 3] += weight * x * y;
  sums[at + 4] += weight * y * z;
  sums[at + 5] += weight * z * x;
}

const [first, second] = [new Vector3(), new Vector3()];

/** Sets `line` to the sum's main direction in the plane across `normal`, and gives its share: 0, or a half to 1. */
export function strongestLine(sums: Sums, index: number, normal: Vector3, line: Vector3): number {
  if (Math.abs(normal.x) < 0.8) first.set(0, normal.z, -normal.y);
  else first.set(-normal.z, 0, normal.x);
  second.crossVectors(normal, first.normalize());
  const onFirst = lineProduct(sums, index, first, first);
  const onSecond = lineProduct(sums, index, second, second);
  const [cosine, sine] = [onFirst - onSecond, 2 * lineProduct(sums, index, first, second)];
  const angle = Math.atan2(sine, cosine) / 2;
  line.copy(first).multiplyScalar(Math.cos(angle)).addScaledVector(second, Math.sin(angle));
  return onFirst + onSecond > 0 ? 0.5 + Math.sqrt(cosine * cosine + sine * sine) / (2 * (onFirst + onSecond)) : 0;
}

/** The weighted sum of (d·a)(d·b) over the lines d. */
export function lineProduct(sums: Sums, index: number, a: Vector3, b: Vector3): number {
  const at = LINE_FLOATS * index;
  return (
    sums[at] * a.x * b.x +
    sums[at + 1] * a.y * b.y +
    sums[at + 2] * a.z * b.z +
    sums[at + 3] * (a.x * b.y + a.y * b.x) +
    sums[at + 4] * (a.y * b.z + a.z * b.y) +
    sums[at + 5] * (a.z * b.x + a.x * b.z)
  );
}
