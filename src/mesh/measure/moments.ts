import { Matrix3, Vector3 } from 'three';

/** How a surface is spread in space, with each bit of area weighing the same. */
export interface Moments {
  area: number;
  centroid: Vector3;
  /** The mean of r rᵀ, where r runs from the centroid. */
  spread: Matrix3;
  /** The mean of n nᵀ over the unit normals. */
  facing: Matrix3;
  /** The mean of r |r|²: it points to the side that reaches furthest. */
  skew: Vector3;
}

/** Of the triangles after `linear` has acted on them. */
export function momentsOf(positions: Float32Array, corners: Uint32Array, linear: Matrix3): Moments {
  const [a, b, c, normal, point] = [0, 1, 2, 3, 4].map(() => new Vector3());
  const forEachTriangle = (origin: Vector3, visit: (area: number) => void): void => {
    for (let at = 0; at < corners.length; at += 3) {
      a.fromArray(positions, 3 * corners[at])
        .applyMatrix3(linear)
        .sub(origin);
      b.fromArray(positions, 3 * corners[at + 1])
        .applyMatrix3(linear)
        .sub(origin);
      c.fromArray(positions, 3 * corners[at + 2])
        .applyMatrix3(linear)
        .sub(origin);
      const area = normal.subVectors(b, a).cross(point.subVectors(c, a)).length() / 2;
      if (area > 0 && area < Infinity) visit(area);
    }
  };
  let total = 0;
  const centroid = new Vector3();
  forEachTriangle(new Vector3(), (area) => {
    total += area;
    centroid.addScaledVector(point.addVectors(a, b).add(c), area / 3);
  });
  centroid.divideScalar(total || 1);

  const [spread, facing] = [new Matrix3().multiplyScalar(0), new Matrix3().multiplyScalar(0)];
  const skew = new Vector3();
  const addPoint = (weight: number): void => {
    addSquare(spread, point, weight);
    skew.addScaledVector(point, weight * point.lengthSq());
  };
  // Four points with these weights integrate a cubic exactly, so the result is the same however a face is divided.
  forEachTriangle(centroid, (area) => {
    const weight = area / total;
    addSquare(facing, normal, weight / (4 * area * area));
    const sum = normal.addVectors(a, b).add(c);
    point.copy(sum).divideScalar(3);
    addPoint((-27 / 48) * weight);
    for (const corner of [a, b, c]) {
      point.copy(sum).addScaledVector(corner, 2).divideScalar(5);
      addPoint((25 / 48) * weight);
    }
  });
  return { area: total, centroid, spread, facing, skew };
}

/** The eigenvalues of a symmetric matrix, greatest first, by the trigonometric solution of its cubic. */
export function principalValues({ elements: m }: Matrix3): [number, number, number] {
  const mean = (m[0] + m[4] + m[8]) / 3;
  const centred = new Matrix3().fromArray(m.map((value, at) => (at % 4 === 0 ? value - mean : value)));
  const radius = Math.hypot(...centred.elements) / Math.sqrt(6);
  if (radius === 0) return [mean, mean, mean];
  const angle = Math.acos(Math.max(-1, Math.min(1, centred.multiplyScalar(1 / radius).determinant() / 2))) / 3;
  const root = (third: number): number => mean + 2 * radius * Math.cos(angle + (2 * Math.PI * third) / 3);
  return [root(0), root(2), root(1)];
}

/** The unit eigenvector of an eigenvalue that differs from the other two. */
export function principalAxis({ elements: m }: Matrix3, value: number): Vector3 {
  const rows = [
    new Vector3(m[0] - value, m[1], m[2]),
    new Vector3(m[3], m[4] - value, m[5]),
    new Vector3(m[6], m[7], m[8] - value),
  ];
  return rows
    .map((row, i) => row.clone().cross(rows[(i + 1) % 3]))
    .reduce((longest, axis) => (axis.lengthSq() > longest.lengthSq() ? axis : longest))
    .normalize();
}

function addSquare({ elements: m }: Matrix3, { x, y, z }: Vector3, weight: number): void {
  m[0] += weight * x * x;
  m[4] += weight * y * y;
  m[8] += weight * z * z;
  m[1] = m[3] += weight * x * y;
  m[2] = m[6] += weight * x * z;
  m[5] = m[7] += weight * y * z;
}
