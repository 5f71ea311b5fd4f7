import type { BufferGeometry } from 'three';
import { DEFAULT_CREASE_ANGLE_DEG } from '../../spec/lines.js';
import { CAD_FACE, CAP } from '../attributes.js';
import { brepOf } from '../brep.js';
import { floatsOf } from '../read-attribute.js';
import { BORDER, nextCorner, previousCorner, triangleOf } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';
import { markBrepEdges } from './cad-edges.js';
import { Edge } from './edge.js';
import { markFaceBorders } from './face-borders.js';
import { blendedShellsOf, fittedFacesOf, markFittedFaces } from './faces/face-lines.js';
import { gentleFolds } from './gentle-folds.js';
import { measuresOf } from './measures.js';
import { keepRidges } from './organic.js';
import { judgeShells } from './shell-shapes.js';
import { dropStrayCreases } from './stray-creases.js';

/** A surface that its author shaded smoothly is meant to be round, unless it bends as much as the edge of a box. */
const SMOOTH_CREASE_ANGLE_DEG = 80;
/** Vertex normals closer than 5 degrees are one normal. */
const SAME_NORMAL_COS = 0.996;

/** What a mesh's edges are from every view. It is shared, so leave it unchanged. */
export interface EdgeKinds {
  /** For each half-edge, its `Edge`. Both halves agree. */
  kinds: Uint8Array;
  /** With creases along the long, steep folds of smooth shells too, which only exact lines draw as they are. */
  exactKinds?: Uint8Array;
  /** For each shell, 1 when it is a scan, whose edges are too finely rounded to be found one by one. */
  scans?: Uint8Array;
  /** For each shell, 1 when its facets only approximate a smooth shape, whose lines run across them. */
  smooth?: Uint8Array;
  /** For each curved shell, 1 when it has the planes or the slivers of a machined part. */
  likeCad?: Uint8Array;
  /** For each half-edge of a mesh with B-rep tables, the edge of the table that it lies on, or -1. */
  brepEdges?: Int32Array;
}

/** Parts that share a geometry may each have their own angle, but a slider should not leave one entry at each stop. */
const MOST_ANGLES = 3;

const cache = new WeakMap<Topology, Map<number, EdgeKinds>>();

export function edgeKindsOf(geometry: BufferGeometry, topology: Topology, creaseAngleDeg: number): EdgeKinds {
  const byAngle = cache.get(topology) ?? new Map<number, EdgeKinds>();
  cache.set(topology, byAngle);
  let kinds = byAngle.get(creaseAngleDeg);
  if (!kinds) {
    if (byAngle.size === MOST_ANGLES) byAngle.clear();
    kinds = classify(geometry, topology, creaseAngleDeg);
    if (geometry.hasAttribute(CAP)) {
      for (const own of [kinds.kinds, kinds.exactKinds]) if (own) markCapRims(geometry, topology, own);
    }
    byAngle.set(creaseAngleDeg, kinds);
  }
  return kinds;
}

function classify(geometry: BufferGeometry, topology: Topology, creaseAngleDeg: number): EdgeKinds {
  const { normal, [CAD_FACE]: faces } = geometry.attributes;
  const vertexNormals = normal && floatsOf(normal, 3);
  const measures = measuresOf(topology);
  const { normals, cosines } = measures;
  const kinds = new Uint8Array(topology.twins.length);
  const junctionKind = faces ? Edge.sharp : Edge.crease;
  for (const edge of measures.unpaired) kinds[edge] = topology.twins[edge] === BORDER ? Edge.border : junctionKind;
  if (faces) {
    const brep = brepOf(geometry);
    if (brep) return { kinds, brepEdges: markBrepEdges(topology, kinds, cosines, floatsOf(faces, 1), brep) };
    markFaceBorders(topology, kinds, floatsOf(faces, 1), vertexNormals);
    return { kinds };
  }
  const shapes = judgeShells(topology, measures);
  const { organic, smooth, likeCad, scans } = shapes;
  // A skin is no CAD export, though its limbs may be capsules.
  const fitted = geometry.hasAttribute('skinIndex') ? undefined : fittedFacesOf(topology, measures);
  for (const shell of fitted ? blendedShellsOf(topology, fitted) : []) smooth[shell] = scans[shell] = 0;
  // A skin that is curved all over is a creature, however few its facets are, unless its author gave it hard edges.
  const isSkin = geometry.hasAttribute('skinIndex') && (!normal || geometry.userData.hasMadeNormals === true);
  const isRound = (edge: number): boolean =>
    (isSkin && organic[topology.shells[triangleOf(edge)]] === 1 && isConvex(topology, normals, edge)) ||
    isShadedSmoothly(topology, vertexNormals, edge);
  markCreases(topology, kinds, cosines, isRound, creaseAngleDeg);
  const tidies = creaseAngleDeg >= DEFAULT_CREASE_ANGLE_DEG && kinds.includes(Edge.crease);
  const creaseRad = (creaseAngleDeg * Math.PI) / 180;
  const smoothFolds = tidies && organic.includes(1) ? keepRidges(topology, kinds, cosines, shapes, creaseRad) : [];
  if (fitted) markFittedFaces(topology, kinds, cosines, fitted, creaseAngleDeg);
  if (tidies) dropStrayCreases(topology, kinds, cosines, creaseRad, fitted);
  const folds = smooth.includes(0) ? gentleFolds({ ...topology, cosines, normals }, creaseAngleDeg) : [];
  for (const edge of folds) {
    if (!isRound(edge) && !smooth[topology.shells[triangleOf(edge)]])
      kinds[edge] = kinds[topology.twins[edge]] = Edge.crease;
  }
  if (smoothFolds.length === 0) return { kinds, smooth, likeCad, scans };
  const exactKinds = kinds.slice();
  for (const edge of smoothFolds) exactKinds[edge] = exactKinds[topology.twins[edge]] = Edge.crease;
  return { kinds, exactKinds, smooth, likeCad, scans };
}

/** A section's cut face is bounded however gently it meets the surface, and also where it is flush with a shoulder. */
function markCapRims({ attributes }: BufferGeometry, { twins, sourceCorners }: Topology, kinds: Uint8Array): void {
  const caps = attributes[CAP].array;
  const kind = attributes[CAD_FACE] ? Edge.sharp : Edge.crease;
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] >= 0 && caps[sourceCorners[edge]] !== caps[sourceCorners[twins[edge]]]) kinds[edge] = kind;
  }
}

function markCreases(
  topology: Topology,
  kinds: Uint8Array,
  cosines: Float32Array,
  isRound: (edge: number) => boolean,
  creaseAngleDeg: number,
): void {
  // The margin keeps the 30 degree facets of a twelve-sided shaft from being creases by rounding alone.
  const cosineOf = (degrees: number): number => (degrees >= 180 ? -2 : Math.cos(((degrees + 0.05) * Math.PI) / 180));
  const creaseCos = cosineOf(creaseAngleDeg);
  // Whoever lowers the angle asks for more lines, whatever the shading.
  const smoothCreaseCos =
    creaseAngleDeg < DEFAULT_CREASE_ANGLE_DEG ? creaseCos : Math.min(creaseCos, cosineOf(SMOOTH_CREASE_ANGLE_DEG));
  const { twins } = topology;
  for (let edge = 0; edge < twins.length; edge++) {
    const cosine = cosines[edge];
    if (cosine >= creaseCos) continue;
    const twin = twins[edge];
    if (twin < edge || (cosine >= smoothCreaseCos && isRound(edge))) continue;
    kinds[edge] = kinds[twin] = Edge.crease;
  }
}

/** Whether the far corner of the triangle across the edge lies below this one's plane. */
function isConvex({ positions, triangles, twins }: Topology, normals: Float32Array, edge: number): boolean {
  const own = normals.subarray(3 * triangleOf(edge));
  const heightOf = (corner: number): number =>
    own[0] * positions[3 * triangles[corner]] +
    own[1] * positions[3 * triangles[corner] + 1] +
    own[2] * positions[3 * triangles[corner] + 2];
  return heightOf(previousCorner(twins[edge])) < heightOf(edge);
}

function isShadedSmoothly(topology: Topology, normals: Float32Array | undefined, edge: number): boolean {
  if (!normals) return false;
  const twin = topology.twins[edge];
  return sameNormal(topology, normals, edge, nextCorner(twin)) && sameNormal(topology, normals, nextCorner(edge), twin);
}

function sameNormal(
  { triangles, sourceCorners }: Topology,
  normals: Float32Array,
  corner: number,
  other: number,
): boolean {
  const a = sourceCorners[corner];
  const b = sourceCorners[other];
  const lengths = Math.sqrt(dot(normals, a, a) * dot(normals, b, b));
  return dot(normals, a, b) > SAME_NORMAL_COS * lengths && triangles[corner] === triangles[other];
}

function dot(vectors: Float32Array, a: number, b: number): number {
  return (
    vectors[3 * a] * vectors[3 * b] + vectors[3 * a + 1] * vectors[3 * b + 1] + vectors[3 * a + 2] * vectors[3 * b + 2]
  );
}
