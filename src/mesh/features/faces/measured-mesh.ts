import type { Vector3 } from 'three';
import { extentOf } from '../../repair/repair.js';
import { nextCorner, triangleOf } from '../../topology/half-edges.js';
import type { Topology } from '../../topology/topology.js';
import { measureTriangles } from '../triangle-measures.js';
import { ChordPoints } from './chord-points.js';
import { roundingOf } from './rounding.js';

/** A mesh with the measures that fitting asks for again and again. */
export interface MeasuredMesh {
  positions: Float32Array;
  triangles: Uint32Array;
  twins: Int32Array;
  /** Of each triangle: its unit normal and its area. */
  normals: Float32Array;
  areas: Float32Array;
  /** Of each half-edge: its length, and the cosine of the bend across it, which is -1 where it has no twin. */
  lengths: Float32Array;
  cosines: Float32Array;
  /** The diagonal of its bounds. */
  size: number;
  /** How far rounding may have moved a vertex. */
  tolerance: number;
  chordPoints: ChordPoints;
}

type Measures = Omit<MeasuredMesh, 'chordPoints'>;

/** The widest step of a curved face: twelve to a turn is the coarsest that CAD programs export. */
export const COARSEST_STEP_RAD = (30.5 * Math.PI) / 180;
/** Irregular triangles of one face may bend by more than its step, but not by more than this. */
export const SOFT_COS = Math.cos((40 * Math.PI) / 180);

export function measureMesh(topology: Topology): MeasuredMesh {
  const { positions, triangles, twins } = topology;
  const mesh = {
    positions,
    triangles,
    twins,
    ...measureTriangles(topology),
    lengths: new Float32Array(twins.length),
    cosines: new Float32Array(twins.length),
    size: extentOf(positions).size,
    tolerance: roundingOf(positions),
  };
  measureEdges(mesh);
  measureBends(mesh);
  return { ...mesh, chordPoints: new ChordPoints(mesh) };
}

function measureEdges({ positions, triangles, lengths }: Measures): void {
  for (let edge = 0; edge < triangles.length; edge++) {
    const from = 3 * triangles[edge];
    const to = 3 * triangles[nextCorner(edge)];
    const x = positions[to] - positions[from];
    const y = positions[to + 1] - positions[from + 1];
    const z = positions[to + 2] - positions[from + 2];
    lengths[edge] = Math.sqrt(x * x + y * y + z * z);
  }
}

function measureBends(mesh: Measures): void {
  const { triangles, twins, cosines } = mesh;
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = twins[edge];
    if (twin < 0 || triangles[edge] === triangles[twin]) cosines[edge] = -1;
    else if (twin > edge) cosines[edge] = cosines[twin] = cosineBetween(mesh, triangleOf(edge), triangleOf(twin));
  }
}

export function cosineBetween({ normals }: Measures, a: number, b: number): number {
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
