import { TriangleSides } from '../measure/triangle-sides.js';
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

const sides = new TriangleSides();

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
    const { ux, uy, uz, vx, vy, vz, nx, ny, nz, twiceArea } = sides.read(positions, triangles, triangle);
    const scale = 1 / (twiceArea || 1);
    areas[triangle] = twiceArea / 2;
    normals[at] = nx * scale;
    normals[at + 1] = ny * scale;
    normals[at + 2] = nz * scale;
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
