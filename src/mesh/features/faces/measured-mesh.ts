import type { Vector3 } from 'three';
import { extentOf } from '../../measure/extent.js';
import { nextCorner, triangleOf } from '../../topology/half-edges.js';
import type { Topology } from '../../topology/topology.js';
import { type Measures, measuresOf } from '../measures.js';
import { ChordPoints } from './chord-points.js';
import { roundingOf } from './rounding.js';

/** A mesh with the measures that fitting asks for again and again. */
export interface MeasuredMesh extends Measures {
  positions: Float32Array;
  triangles: Uint32Array;
  twins: Int32Array;
  /** The diagonal of its bounds. */
  size: number;
  /** How far rounding may have moved a vertex. */
  tolerance: number;
  chordPoints: ChordPoints;
}

/** The widest step of a curved face: twelve to a turn is the coarsest that CAD programs export. */
export const COARSEST_STEP_RAD = (30.5 * Math.PI) / 180;
/** Irregular triangles of one face may bend by more than its step, but not by more than this. */
const SOFT_COS = Math.cos((40 * Math.PI) / 180);

export function measureMesh(topology: Topology, measures: Measures = measuresOf(topology)): MeasuredMesh {
  const { positions, triangles, twins } = topology;
  // No walk over a face may cross a seam, where left and right change places.
  const cosines = measures.seams.length > 0 ? measures.cosines.slice() : measures.cosines;
  for (const edge of measures.seams) cosines[edge] = -1;
  const extent = extentOf(positions);
  const mesh = { positions, triangles, twins, ...measures, cosines, tolerance: roundingOf(positions, extent) };
  return { ...mesh, size: extent.size, chordPoints: new ChordPoints(mesh) };
}

export function cosineBetween({ normals }: MeasuredMesh, a: number, b: number): number {
  return (
    normals[3 * a] * normals[3 * b] + normals[3 * a + 1] * normals[3 * b + 1] + normals[3 * a + 2] * normals[3 * b + 2]
  );
}

/** Whether one smooth face could run on across an edge. */
export function isSoft({ cosines }: MeasuredMesh, edge: number): boolean {
  return cosines[edge] > SOFT_COS;
}

/** The height of a half-edge's triangle above it. */
export function heightAbove({ areas, lengths }: MeasuredMesh, edge: number): number {
  return (2 * areas[triangleOf(edge)]) / lengths[edge];
}

/** How far a vertex lies above the plane through another, `base`, that has a triangle's normal. */
export function riseOf({ positions, normals }: MeasuredMesh, vertex: number, base: number, triangle: number): number {
  return (
    (positions[3 * vertex] - positions[3 * base]) * normals[3 * triangle] +
    (positions[3 * vertex + 1] - positions[3 * base + 1]) * normals[3 * triangle + 1] +
    (positions[3 * vertex + 2] - positions[3 * base + 2]) * normals[3 * triangle + 2]
  );
}

/** From a half-edge's start to its end. */
export function stepOf({ positions, triangles }: MeasuredMesh, edge: number, target: Vector3): Vector3 {
  const a = 3 * triangles[edge];
  const b = 3 * triangles[nextCorner(edge)];
  return target.set(
    positions[b] - positions[a],
    positions[b + 1] - positions[a + 1],
    positions[b + 2] - positions[a + 2],
  );
}
