import { type BufferGeometry, Vector3 } from 'three';
import { CAD_FACE } from '../../mesh/attributes.js';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { Edge } from '../../mesh/features/edge.js';
import type { EdgeKinds } from '../../mesh/features/edge-kinds.js';
import { cornerAngle } from '../../mesh/fields/normals.js';
import { surfaceNormals } from '../../mesh/fields/surface-normals.js';
import type { Placement } from '../../mesh/placements.js';
import { floatsOf } from '../../mesh/read-attribute.js';
import { nextCorner, triangleOf } from '../../mesh/topology/half-edges.js';
import type { MeshSource } from '../project/gather.js';

/** A surface cut along all of its drawn edges, so that shade lines stop there and a plane stays flat up to its rim. */
export interface SmoothPatches {
  /** For each triangle. */
  patchOf: Uint32Array;
  /** For each corner, its place in `normals`. */
  vertexOf: Uint32Array;
  /** In the mesh's own space. Zero at a cone's tip. */
  normals: Float32Array;
  /** Whether it is modelled or scanned, so that only its broad form can guide a line. */
  isOrganic: boolean;
}

/** A vertex whose angles miss a full turn by more than this is coarser than any CAD export of a round. */
const LUMP_RAD = 0.3;
const LEAST_LUMPY_SHARE = 0.3;

const cache = new WeakMap<EdgeKinds, { positions: Placement['positions']; patches: SmoothPatches }>();

export function smoothPatchesOf(
  { geometry, placement }: MeshSource,
  edges: EdgeKinds,
  isSmooth: boolean,
): SmoothPatches {
  const { topology, positions } = placement;
  const known = cache.get(edges);
  if (known?.positions === positions) return known.patches;
  const { triangles, twins } = topology;
  const [corners, faces] = [new DisjointSets(triangles.length), new DisjointSets(triangles.length / 3)];
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = twins[edge];
    if (twin < edge || edges.kinds[edge] !== Edge.smooth || triangles[twin] === triangles[edge]) continue;
    corners.join(edge, nextCorner(twin));
    corners.join(twin, nextCorner(edge));
    faces.join(triangleOf(edge), triangleOf(twin));
  }
  const { setOf: vertexOf, count: vertexCount } = corners.numbered();
  const split = new Float64Array(3 * vertexCount);
  for (let corner = 0; corner < triangles.length; corner++) {
    for (let axis = 0; axis < 3; axis++) split[3 * vertexOf[corner] + axis] = positions[3 * triangles[corner] + axis];
  }
  const { setOf: patchOf } = faces.numbered();
  const isOrganic =
    isSmooth ||
    (!geometry.hasAttribute(CAD_FACE) &&
      isLumpy(split, vertexOf, patchOf, (edge) => edges.kinds[edge] !== Edge.smooth));
  // The vertices of a scan or a character lie on no exact surface, and fitting one would only sharpen their noise.
  const normals =
    trueNormals(geometry, placement, vertexOf, vertexCount) ??
    (isOrganic ? meanNormals : surfaceNormals)(split, vertexOf);
  const patches = { patchOf, vertexOf, normals, isOrganic };
  cache.set(edges, { positions, patches });
  return patches;
}

/** Whether much of the mesh lies in patches with such vertices inside them, as a low-polygon character does. */
function isLumpy(
  positions: Float64Array,
  corners: Uint32Array,
  patchOf: Uint32Array,
  isRim: (edge: number) => boolean,
): boolean {
  const angles = new Float32Array(positions.length / 3);
  for (const [corner, vertex] of corners.entries()) {
    angles[vertex] += isRim(corner) ? Number.NaN : cornerAngle(positions, corners, corner);
  }
  const lumpy = new Set<number>();
  for (const [corner, vertex] of corners.entries()) {
    if (Math.abs(angles[vertex] - 2 * Math.PI) > LUMP_RAD) lumpy.add(patchOf[triangleOf(corner)]);
  }
  return patchOf.filter((patch) => lumpy.has(patch)).length > LEAST_LUMPY_SHARE * patchOf.length;
}

/** Those of a CAD model at rest, which come from its exact surfaces. */
function trueNormals(
  { attributes }: BufferGeometry,
  { topology, positions }: Placement,
  vertexOf: Uint32Array,
  count: number,
): Float32Array | undefined {
  if (!attributes.normal || !attributes[CAD_FACE] || positions !== topology.positions) return undefined;
  const [normals, given] = [new Float32Array(3 * count), floatsOf(attributes.normal, 3)];
  for (let corner = 0; corner < vertexOf.length; corner++) {
    for (let axis = 0; axis < 3; axis++)
      normals[3 * vertexOf[corner] + axis] = given[3 * topology.sourceCorners[corner] + axis];
  }
  return normals;
}

function meanNormals(positions: Float64Array, corners: Uint32Array): Float32Array {
  const normals = new Float32Array(positions.length);
  const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
  for (let first = 0; first < corners.length; first += 3) {
    a.fromArray(positions, 3 * corners[first]);
    b.fromArray(positions, 3 * corners[first + 1]).sub(a);
    b.cross(c.fromArray(positions, 3 * corners[first + 2]).sub(a));
    for (let corner = first; corner < first + 3; corner++) {
      a.fromArray(normals, 3 * corners[corner])
        .add(b)
        .toArray(normals, 3 * corners[corner]);
    }
  }
  for (let at = 0; at < normals.length; at += 3) a.fromArray(normals, at).normalize().toArray(normals, at);
  return normals;
}
