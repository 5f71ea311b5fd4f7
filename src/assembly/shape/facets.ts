import { Vector3 } from 'three';
import { TriangleSides } from '../../mesh/measure/triangle-sides.js';

/** Each triangle's unit normal, middle and area, and their sums. */
export interface Facets {
  normals: Float32Array;
  middles: Float32Array;
  areas: Float32Array;
  area: number;
  centroid: Vector3;
  volume: number;
  /** The length of the sum of the area vectors, which is 0 for a closed surface. */
  opening: number;
}

export const WORLD_AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

/** Normals are counted in cells of this many to the unit. */
const NORMAL_CELLS = 200;
/** A direction counts when this share of the area faces it, and only so many are kept. */
const LEAST_FLAT = 0.004;
const MOST_FLATS = 6;

export function facetsOf(positions: Float32Array, triangles: Uint32Array): Facets {
  const count = triangles.length / 3;
  const [normals, middles, areas] = [new Float32Array(3 * count), new Float32Array(3 * count), new Float32Array(count)];
  const [moment, sum] = [new Float64Array(3), new Float64Array(3)];
  const sides = new TriangleSides();
  let [area, volume] = [0, 0];
  for (let at = 0; at < triangles.length; at += 3) {
    const a = 3 * triangles[at];
    const b = 3 * triangles[at + 1];
    const c = 3 * triangles[at + 2];
    const { nx: x, ny: y, nz: z, twiceArea: length } = sides.read(positions, triangles, at / 3);
    if (!(length > 0 && length < Infinity)) continue;
    normals[at] = x / length;
    normals[at + 1] = y / length;
    normals[at + 2] = z / length;
    areas[at / 3] = length / 2;
    area += length / 2;
    for (let k = 0; k < 3; k++) {
      const middle = (positions[a + k] + positions[b + k] + positions[c + k]) / 3;
      middles[at + k] = middle;
      moment[k] += (middle * length) / 2;
      sum[k] += (normals[at + k] * length) / 2;
      volume += ((middle - positions[k]) * normals[at + k] * length) / 6;
    }
  }
  const centroid = new Vector3().fromArray(moment).divideScalar(area || 1);
  return { normals, middles, areas, area, centroid, volume: Math.abs(volume), opening: Math.hypot(...sum) };
}

/** The normals of its flat faces, either way round, with the largest area first. */
export function flatsOf({ normals, areas, area }: Facets): Vector3[] {
  const cells = new Map<number, { area: number; largest: number }>();
  const side = 2 * NORMAL_CELLS + 1;
  // The many small facets of threads and fillets would only fill the table.
  const least = area / areas.length / 8;
  for (let facet = 0; facet < areas.length; facet++) {
    if (areas[facet] < least) continue;
    let key = 0;
    for (let k = 0; k < 3; k++) key = key * side + Math.round(normals[3 * facet + k] * NORMAL_CELLS);
    const cell = cells.get(Math.abs(key));
    if (!cell) cells.set(Math.abs(key), { area: areas[facet], largest: facet });
    else {
      cell.area += areas[facet];
      if (areas[facet] > areas[cell.largest]) cell.largest = facet;
    }
  }
  return [...cells.values()]
    .filter((cell) => cell.area > LEAST_FLAT * area)
    .sort((a, b) => b.area - a.area)
    .slice(0, MOST_FLATS)
    .map(({ largest }) => new Vector3().fromArray(normals, 3 * largest).normalize());
}

/** Three perpendicular axes, along the first of these directions and the next that is square to it. */
export function frameOf([first = WORLD_AXES[2], ...others]: readonly Vector3[]): Vector3[] {
  const second =
    [...others, ...WORLD_AXES].find((other) => Math.abs(other.dot(first)) < 0.01) ??
    (WORLD_AXES.find((axis) => Math.abs(axis.dot(first)) < 0.6) as Vector3);
  const third = first.clone().cross(second).normalize();
  return [first, third.clone().cross(first), third];
}
