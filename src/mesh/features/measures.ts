import { triangleOf } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';

/** The sizes and angles that every step of classifying a mesh asks for. */
export interface Measures {
  /** Of each triangle: its unit normal and its area. They are true for the thinnest too, which would else be creased. */
  normals: Float32Array;
  areas: Float32Array;
  /** Of each half-edge: its length, and the cosine of the bend across it, which is -1 where it has no twin. */
  lengths: Float32Array;
  cosines: Float32Array;
  /** The half-edges that have no twin. */
  unpaired: number[];
  /** Those that run the same way as their twin, as along the one seam of a Möbius strip. */
  seams: number[];
}

export function measuresOf({ positions, triangles, twins }: Topology): Measures {
  const areas = new Float32Array(triangles.length / 3);
  const normals = new Float32Array(triangles.length);
  const lengths = new Float32Array(triangles.length);
  const cosines = new Float32Array(triangles.length);
  const measures: Measures = { normals, areas, lengths, cosines, unpaired: [], seams: [] };
  measureTriangles(positions, triangles, measures);
  measureBends(triangles, twins, measures);
  return measures;
}

function measureTriangles(positions: Float32Array, triangles: Uint32Array, measures: Measures): void {
  const { normals, areas, lengths } = measures;
  for (let triangle = 0, at = 0; at < triangles.length; triangle++, at += 3) {
    const a = 3 * triangles[at];
    const b = 3 * triangles[at + 1];
    const c = 3 * triangles[at + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const length = Math.sqrt(x * x + y * y + z * z);
    const scale = 1 / (length || 1);
    areas[triangle] = length / 2;
    normals[at] = x * scale;
    normals[at + 1] = y * scale;
    normals[at + 2] = z * scale;
    lengths[at] = Math.sqrt(ux * ux + uy * uy + uz * uz);
    lengths[at + 1] = Math.sqrt((vx - ux) * (vx - ux) + (vy - uy) * (vy - uy) + (vz - uz) * (vz - uz));
    lengths[at + 2] = Math.sqrt(vx * vx + vy * vy + vz * vz);
  }
}

/** Each bend is worked out from both sides, which is quicker than asking which side this is. */
function measureBends(triangles: Uint32Array, twins: Int32Array, measures: Measures): void {
  const { normals, cosines, unpaired, seams } = measures;
  for (let first = 0; first < twins.length; first += 3) {
    const x = normals[first];
    const y = normals[first + 1];
    const z = normals[first + 2];
    for (let edge = first; edge < first + 3; edge++) {
      const twin = twins[edge];
      if (twin < 0) {
        cosines[edge] = -1;
        unpaired.push(edge);
        continue;
      }
      const other = 3 * triangleOf(twin);
      const cosine = x * normals[other] + y * normals[other + 1] + z * normals[other + 2];
      const isSeam = triangles[edge] === triangles[twin];
      cosines[edge] = isSeam ? -cosine : cosine;
      if (isSeam) seams.push(edge);
    }
  }
}
