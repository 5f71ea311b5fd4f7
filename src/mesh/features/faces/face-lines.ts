import { MathUtils } from 'three';
import { DEFAULT_CREASE_ANGLE_DEG } from '../../../spec/lines.js';
import { distance, extentOf } from '../../measure/extent.js';
import { triangleOf } from '../../topology/half-edges.js';
import type { Topology } from '../../topology/topology.js';
import { Edge } from '../edge.js';
import type { Measures } from '../measures.js';
import { Joint } from './borders/joint.js';
import { measureMesh } from './measured-mesh.js';
import { flatShareOf, isExact, isGridOrScan, LEAST_FLAT } from './screening.js';
import { type Segmentation, segmentationOf, segmentPlanes } from './segmentation.js';

/** A steeper edge that is no crease was left out on purpose, by a wide crease angle or by smooth shading. */
const STEEPEST_COS = Math.cos(35 * MathUtils.DEG2RAD);
/** As a share of the mesh's size, for all of a shell's tangent edges together. */
const LONG_TANGENTS = 0.5;
/** Faces that meet at less than this get the thin line of a tangent edge. */
const LEAST_CREASE_COS = Math.cos(4 * MathUtils.DEG2RAD);

/** The faces of a mesh, unless it is plainly no CAD export. */
export function fittedFacesOf(topology: Topology, measures: Measures): Segmentation | undefined {
  if (isGridOrScan(topology.twins, measures.areas)) return undefined;
  const mesh = measureMesh(topology, measures);
  const flatShare = flatShareOf(mesh);
  if (!(flatShare > LEAST_FLAT.exact)) return undefined;
  if (isExact(mesh)) return segmentationOf(topology, mesh);
  return flatShare > LEAST_FLAT.planar ? segmentPlanes(mesh) : undefined;
}

/** The shells that have long tangent edges, and so are from CAD however much of them is curved. */
export function blendedShellsOf({ positions, triangles, twins, shells }: Topology, { joints }: Segmentation): number[] {
  const lengths = new Map<number, number>();
  for (let edge = joints.indexOf(Joint.tangent); edge >= 0; edge = joints.indexOf(Joint.tangent, edge + 1)) {
    const shell = shells[triangleOf(edge)];
    if (edge < twins[edge])
      lengths.set(shell, (lengths.get(shell) ?? 0) + distance(positions, triangles[edge], triangles[twins[edge]]));
  }
  const least = lengths.size > 0 ? LONG_TANGENTS * extentOf(positions).size : 0;
  return [...lengths].filter(([, length]) => length > least).map(([shell]) => shell);
}

/** Gives a CAD export the lines that its faces had: one where two meet gently, and none within a fitted one. */
export function markFittedFaces(
  { twins }: Topology,
  kinds: Uint8Array,
  cosines: Float32Array,
  { faceOfTriangle, primitives, joints }: Segmentation,
  creaseAngleDeg: number,
): void {
  const markJoints = (joint: Joint): void => {
    for (let edge = joints.indexOf(joint); edge >= 0; edge = joints.indexOf(joint, edge + 1)) {
      if (kinds[edge] !== Edge.smooth || cosines[edge] < STEEPEST_COS) continue;
      kinds[edge] = joint === Joint.sharp && cosines[edge] < LEAST_CREASE_COS ? Edge.crease : Edge.tangent;
    }
  };
  markJoints(Joint.tangent);
  // In a mesh of planes alone, gentle folds may be the steps of a curve, and the crease angle decides on them.
  if (creaseAngleDeg <= DEFAULT_CREASE_ANGLE_DEG && primitives.some((own) => own && own.type !== 'plane'))
    markJoints(Joint.sharp);
  if (creaseAngleDeg < DEFAULT_CREASE_ANGLE_DEG) return;
  for (let triangle = 0; triangle < faceOfTriangle.length; triangle++) {
    const face = faceOfTriangle[triangle];
    if (face >= primitives.length || !primitives[face]) continue;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      if (twins[edge] >= 0 && face === faceOfTriangle[triangleOf(twins[edge])]) kinds[edge] = Edge.smooth;
    }
  }
}
