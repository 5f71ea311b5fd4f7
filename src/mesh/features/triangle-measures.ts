import type { Topology } from '../topology/topology.js';

/** Each triangle's unit normal and area. Unlike `measureFaces`, it is true for the thinnest, which would else be creased. */
export function measureTriangles({ positions, triangles }: Topology): { normals: Float32Array; areas: Float32Array } {
  const areas = new Float32Array(triangles.length / 3);
  const normals = new Float32Array(triangles.length);
  for (let at = 0; at < triangles.length; at += 3) {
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
    areas[at / 3] = length / 2;
    normals[at] = x * scale;
    normals[at + 1] = y * scale;
    normals[at + 2] = z * scale;
  }
  return { normals, areas };
}
