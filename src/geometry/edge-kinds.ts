import type { BufferGeometry } from 'three';
import { DEFAULT_CREASE_ANGLE_DEG } from '../spec/lines.js';
import { CAD_FACE } from './attributes.js';
import { classifyCadEdges } from './cad-edges.js';
import { Edge } from './edge.js';
import { BORDER, JUNCTION, nextCorner, triangleOf } from './half-edges.js';
import { findOrganicShells, keepRidges } from './organic.js';
import { floatsOf } from './read-attribute.js';
import type { Topology } from './topology.js';

/** A surface that its author shaded smoothly is meant to be round, unless it bends as much as the edge of a box. */
const SMOOTH_CREASE_ANGLE_DEG = 80;
/** Vertex normals closer than 5 degrees are one normal. */
const SAME_NORMAL_COS = 0.996;

const cache = new WeakMap<Topology, { creaseAngleDeg: number; kinds: Uint8Array }>();

/** For each half-edge, the `Edge` that it is from every view. Both halves agree. The result is shared. */
export function edgeKindsOf(geometry: BufferGeometry, topology: Topology, creaseAngleDeg: number): Uint8Array {
  let entry = cache.get(topology);
  if (entry?.creaseAngleDeg !== creaseAngleDeg) {
    entry = { creaseAngleDeg, kinds: classify(geometry, topology, creaseAngleDeg) };
    cache.set(topology, entry);
  }
  return entry.kinds;
}

function classify(geometry: BufferGeometry, topology: Topology, creaseAngleDeg: number): Uint8Array {
  const { normal, [CAD_FACE]: faces } = geometry.attributes;
  const normals = triangleNormals(topology);
  const kinds = new Uint8Array(topology.twins.length);
  if (faces) {
    classifyCadEdges(topology, kinds, normals, floatsOf(faces, 1));
  } else {
    markCreases(topology, kinds, normals, normal && floatsOf(normal, 3), creaseAngleDeg);
  }
  markUnpaired(topology.twins, kinds, BORDER, Edge.border);
  markUnpaired(topology.twins, kinds, JUNCTION, faces ? Edge.sharp : Edge.crease);
  return kinds;
}

function markUnpaired(twins: Int32Array, kinds: Uint8Array, twin: number, kind: number): void {
  for (let edge = twins.indexOf(twin); edge >= 0; edge = twins.indexOf(twin, edge + 1)) kinds[edge] = kind;
}

function markCreases(
  topology: Topology,
  kinds: Uint8Array,
  normals: Float32Array,
  vertexNormals: Float32Array | undefined,
  creaseAngleDeg: number,
): void {
  const { twins, triangles, sourceCorners } = topology;
  // The margin keeps the 30 degree facets of a twelve-sided shaft from being creases by rounding alone.
  const cosineOf = (degrees: number): number => Math.cos((Math.min(degrees + 0.05, 180) * Math.PI) / 180);
  const creaseCos = cosineOf(creaseAngleDeg);
  // Whoever lowers the angle asks for more lines, whatever the shading.
  const wantsAll = creaseAngleDeg < DEFAULT_CREASE_ANGLE_DEG;
  const smoothCreaseCos = wantsAll ? creaseCos : Math.min(creaseCos, cosineOf(SMOOTH_CREASE_ANGLE_DEG));
  const sameNormal = (corner: number, other: number): boolean => {
    if (!vertexNormals) return false;
    const a = sourceCorners[corner];
    const b = sourceCorners[other];
    const lengths = Math.sqrt(dot(vertexNormals, a, a) * dot(vertexNormals, b, b));
    return dot(vertexNormals, a, b) > SAME_NORMAL_COS * lengths && triangles[corner] === triangles[other];
  };
  const cosines = new Float32Array(twins.length);
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = twins[edge];
    if (twin < edge) continue;
    // Twins run the same way only along the one seam of a surface such as a Möbius strip.
    const side = triangles[edge] === triangles[twin] ? -1 : 1;
    const cosine = side * dot(normals, triangleOf(edge), triangleOf(twin));
    cosines[edge] = cosines[twin] = cosine;
    if (cosine >= creaseCos) continue;
    if (cosine >= smoothCreaseCos && sameNormal(edge, nextCorner(twin)) && sameNormal(nextCorner(edge), twin)) continue;
    kinds[edge] = kinds[twin] = Edge.crease;
  }
  if (wantsAll || !kinds.includes(Edge.crease)) return;
  const isOrganic = findOrganicShells(topology, cosines, creaseCos);
  if (isOrganic.includes(1)) keepRidges(topology, kinds, cosines, isOrganic, Math.acos(creaseCos));
}

function dot(vectors: Float32Array, a: number, b: number): number {
  return (
    vectors[3 * a] * vectors[3 * b] + vectors[3 * a + 1] * vectors[3 * b + 1] + vectors[3 * a + 2] * vectors[3 * b + 2]
  );
}

/** The unit normal of each triangle. */
export function triangleNormals({ positions, triangles }: Topology): Float32Array {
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
    const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
    normals[at] = x * scale;
    normals[at + 1] = y * scale;
    normals[at + 2] = z * scale;
  }
  return normals;
}
