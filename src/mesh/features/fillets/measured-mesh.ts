import { distance } from '../../repair/cracks.js';
import { extentOf } from '../../repair/repair.js';
import { nextCorner, previousCorner, triangleOf } from '../../topology/half-edges.js';
import type { Topology } from '../../topology/topology.js';
import { Edge } from '../edge.js';

/** A mesh with what is known of its edges so far. */
export interface MeasuredMesh extends Topology {
  kinds: Uint8Array;
  /** Of each triangle. */
  normals: Float32Array;
  /** The diagonal of its bounds. */
  size: number;
  /** How far rounding may have moved a vertex. */
  tolerance: number;
}

/** However thin they are, triangles that meet at more than this are not in one plane. */
const FLAT_COS = Math.cos((0.4 * Math.PI) / 180);

/** Of the mesh's size or its largest coordinate: a few roundings to 32 bits, or one to six digits. */
const ROUNDING = 1e-6;
/** Of the mesh's size. Coordinates on a coarser grid than this are round numbers by design. */
const MOST_ROUNDING = 3e-5;
const SAMPLED_COORDINATES = 200;

export function measureMesh(topology: Topology, kinds: Uint8Array, normals: Float32Array): MeasuredMesh {
  const { positions } = topology;
  return { ...topology, kinds, normals, size: extentOf(positions).size, tolerance: roundingOf(positions) };
}

/** How far a vertex may lie from where its exporter meant it to be. */
export function roundingOf(positions: Float32Array): number {
  const { size, magnitude } = extentOf(positions);
  const written = Math.min(2 * lastDecimalOf(positions), MOST_ROUNDING * size);
  return Math.max(ROUNDING * Math.max(size, magnitude), written);
}

/** Text formats keep a fixed number of decimals, however small the model. Gives the last one's worth, or 0. */
function lastDecimalOf(positions: Float32Array): number {
  const count = Math.min(positions.length, SAMPLED_COORDINATES);
  const fits = (steps: number): boolean => {
    for (let sample = 0; sample < count; sample++) {
      const value = positions[Math.floor((sample * positions.length) / count)];
      if (Math.fround(Math.round(value * steps) / steps) !== value) return false;
    }
    return true;
  };
  return 1 / ([1e3, 1e4, 1e5, 1e6].find(fits) ?? Infinity);
}

/** Whether an edge has a triangle on each side, and no line yet. */
export function isBare({ kinds, twins }: MeasuredMesh, edge: number): boolean {
  return kinds[edge] === Edge.smooth && twins[edge] >= 0;
}

export function cosineBetween({ normals }: MeasuredMesh, a: number, b: number): number {
  return (
    normals[3 * a] * normals[3 * b] + normals[3 * a + 1] * normals[3 * b + 1] + normals[3 * a + 2] * normals[3 * b + 2]
  );
}

/** Whether the triangle across `edge` lies in the plane of triangle `plane`. */
export function continuesPlane(surface: MeasuredMesh, edge: number, plane: number): boolean {
  const { positions, triangles, twins, normals, tolerance } = surface;
  if (cosineBetween(surface, plane, triangleOf(twins[edge])) < FLAT_COS) return false;
  const apex = 3 * triangles[previousCorner(twins[edge])];
  const base = 3 * triangles[edge];
  const height =
    (positions[apex] - positions[base]) * normals[3 * plane] +
    (positions[apex + 1] - positions[base + 1]) * normals[3 * plane + 1] +
    (positions[apex + 2] - positions[base + 2]) * normals[3 * plane + 2];
  return Math.abs(height) <= tolerance;
}

export function lengthOf(surface: MeasuredMesh, edge: number): number {
  return distance(surface.positions, surface.triangles[edge], surface.triangles[nextCorner(edge)]);
}

/** The height of a half-edge's triangle above it. */
export function heightAbove({ positions, triangles }: MeasuredMesh, edge: number): number {
  const a = 3 * triangles[edge];
  const b = 3 * triangles[nextCorner(edge)];
  const c = 3 * triangles[previousCorner(edge)];
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  return Math.sqrt((x * x + y * y + z * z) / (ux * ux + uy * uy + uz * uz));
}

export function isNear(value: number, wanted: number, share: number): boolean {
  return Math.abs(value - wanted) <= share * Math.abs(wanted);
}
