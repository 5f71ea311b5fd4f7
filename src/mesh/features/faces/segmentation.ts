import { Vector3 } from 'three';
import { grouped } from '../../grouped.js';
import { triangleOf } from '../../topology/half-edges.js';
import type { Topology } from '../../topology/topology.js';
import { blendBorders } from './borders/blend-borders.js';
import { Joint } from './borders/joint.js';
import { Joints } from './borders/joints.js';
import { Trial } from './borders/trial.js';
import { FaceNumbers } from './face-numbers.js';
import { Facets, trianglesOfLargeFlats } from './facets.js';
import { fitPrimitives } from './fit/fit-primitives.js';
import { Primitive } from './fit/primitive.js';
import { settle } from './fit/settle.js';
import { isSoft, type MeasuredMesh } from './measured-mesh.js';
import { type Piece, Pieces } from './pieces.js';

/** A mesh's faces, and how they meet. */
export interface Segmentation {
  faceOfTriangle: Uint32Array;
  /** Of each face. A free-form one has none. */
  primitives: (Primitive | undefined)[];
  /** For each half-edge with no crease, its `Joint`. A border that fades out has one face on both sides. */
  joints: Uint8Array;
}

/** As a share of the mesh's size: the side of a square as large as the least of the larger planes. */
const LARGER_PLANE = 0.01;

/** Of a border, about this many edges are asked. If this share of their length is smooth, it is too unsure for a line. */
const VOTERS = 12;
const MOST_SMOOTH = 0.2;

const cache = new WeakMap<Topology, Segmentation>();

/** It is shared, so leave it unchanged. */
export function segmentationOf(topology: Topology, mesh: MeasuredMesh): Segmentation {
  const segmentation = cache.get(topology) ?? segment(mesh);
  cache.set(topology, segmentation);
  return segmentation;
}

function segment(mesh: MeasuredMesh): Segmentation {
  const facets = new Facets(mesh);
  const pieces = fitPrimitives(mesh, facets);
  settle(mesh, facets, pieces);
  addPlanes(mesh, facets, pieces, 0);
  const judge = releaseFalsePieces(mesh, pieces);
  const faces = facesOf(mesh, pieces, judge, blendBorders(mesh, pieces.owners));
  faces.complete();
  return markOutlines(mesh, pieces, judge, faces);
}

/**
 * Finds only the larger planes, for a mesh whose other faces are too inexact to be fitted. Triangles that do not run on
 * into any of them get a face that is not in `primitives`.
 */
export function segmentPlanes(mesh: MeasuredMesh): Segmentation {
  const leastArea = (LARGER_PLANE * mesh.size) ** 2;
  const pieces = new Pieces(mesh);
  addPlanes(mesh, new Facets(mesh, trianglesOfLargeFlats(mesh, leastArea)), pieces, leastArea);
  const judge = releaseFalsePieces(mesh, pieces);
  return markOutlines(mesh, pieces, judge, facesOf(mesh, pieces, judge, []));
}

function facesOf(mesh: MeasuredMesh, pieces: Pieces, judge: Joints, freeBorders: number[]): FaceNumbers {
  const joints = new Uint8Array(mesh.twins.length);
  for (const edge of freeBorders) joints[edge] = joints[mesh.twins[edge]] = Joint.tangent;
  joinPlanes(mesh, pieces, judge);
  return new FaceNumbers(mesh, pieces, joints);
}

/** Each free facet may be a plane face, but a lone triangle only if it runs on into no other. */
function addPlanes(mesh: MeasuredMesh, facets: Facets, pieces: Pieces, leastArea: number): void {
  const { positions, triangles, twins, normals, areas } = mesh;
  const [origin, axis] = [new Vector3(), new Vector3()];
  const isLoose = (facet: number): boolean => pieces.owners[facet] < 0 && facets.isOneTriangle(facet);
  const runsOn = (edge: number): boolean => isSoft(mesh, edge) && isLoose(facets.at(twins[edge]));
  for (let facet = 0; facet < facets.of.length; facet++) {
    if (facets.of[facet] !== facet || pieces.owners[facet] >= 0) continue;
    let area = 0;
    for (let triangle = facet; triangle >= 0; triangle = facets.next[triangle]) area += areas[triangle];
    if (area < leastArea) continue;
    if (facets.isOneTriangle(facet) && (runsOn(3 * facet) || runsOn(3 * facet + 1) || runsOn(3 * facet + 2))) continue;
    origin.fromArray(positions, 3 * triangles[3 * facet]);
    pieces.add(
      new Primitive('plane', origin, axis.fromArray(normals, 3 * facet).normalize()),
      facets.trianglesOf([facet]),
    );
  }
}

/** Frees each piece that is refuted, or is in doubt and runs on into a free triangle. Its neighbours are tried again. */
function releaseFalsePieces(mesh: MeasuredMesh, pieces: Pieces): Joints {
  const { twins } = mesh;
  const joints = new Joints(mesh, pieces);
  const trial = new Trial(mesh, pieces, joints);
  const isInDoubt = new Uint8Array(pieces.all.length);
  // Small ones go first, so that the large ones beside them are seldom tried twice.
  const queue = new Set(pieces.all.toSorted((a, b) => a.triangles.length - b.triangles.length));
  for (const piece of queue) {
    queue.delete(piece);
    const outline = pieces.softOutlineOf(piece);
    const verdict = isInDoubt[piece.number] ? 'open' : trial.verdictOn(piece, outline);
    isInDoubt[piece.number] = Number(verdict === 'open');
    if (verdict === 'proven' || (verdict === 'open' && outline.every((edge) => pieces.at(twins[edge])))) continue;
    pieces.release(piece);
    for (const edge of outline) {
      const next = pieces.at(twins[edge]);
      if (next) queue.add(next);
    }
  }
  return joints;
}

/** Rounding, or an inexact edge, can break a plane into several facets. */
function joinPlanes({ twins }: MeasuredMesh, pieces: Pieces, judge: Joints): void {
  for (const piece of pieces.all) {
    if (piece.primitive.type !== 'plane') continue;
    for (const edge of pieces.softOutlineOf(piece)) {
      const next = pieces.at(twins[edge]);
      if (next?.primitive.type !== 'plane' || next.triangles.length < piece.triangles.length) continue;
      if (judge.at(edge, piece) !== Joint.smooth) continue;
      pieces.extend(next, pieces.release(piece));
      break;
    }
  }
}

/** Each border gets one joint for all its length, so that no line has gaps. */
function markOutlines(
  { twins, lengths }: MeasuredMesh,
  pieces: Pieces,
  judge: Joints,
  faces: FaceNumbers,
): Segmentation {
  const { faceOfTriangle, primitives, joints } = faces;
  for (const piece of pieces.all) {
    const unmarked = pieces.softOutlineOf(piece).filter((edge) => !joints[edge]);
    for (const border of grouped(unmarked, (edge) => faces.of(triangleOf(twins[edge]))).values()) {
      const joint = voteOn(border, lengths, piece, judge);
      for (const edge of border) joints[edge] = joints[twins[edge]] = joint;
    }
  }
  return { faceOfTriangle, primitives, joints };
}

function voteOn(border: number[], lengths: Float32Array, piece: Piece, judge: Joints): Joint {
  const votes = [0, 0, 0, 0];
  border.sort((a, b) => lengths[b] - lengths[a]);
  for (let k = 0; k < border.length; k += Math.ceil(border.length / VOTERS))
    votes[judge.at(border[k], piece)] += lengths[border[k]];
  const [, smooth, tangent, sharp] = votes;
  if (smooth >= MOST_SMOOTH * (smooth + tangent + sharp)) return Joint.smooth;
  return sharp > tangent ? Joint.sharp : Joint.tangent;
}
