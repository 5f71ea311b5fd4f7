import { Vector3 } from 'three';
import { grouped } from '../../grouped.js';
import { triangleOf } from '../../topology/half-edges.js';
import { blendBorders } from './borders/blend-borders.js';
import { Joint } from './borders/joint.js';
import { Joints } from './borders/joints.js';
import { Trial } from './borders/trial.js';
import { Facets } from './facets.js';
import { fitPrimitives } from './fit/fit-primitives.js';
import { Primitive } from './fit/primitive.js';
import { settle } from './fit/settle.js';
import { isSoft, type MeasuredMesh } from './measured-mesh.js';
import type { Piece, Pieces } from './pieces.js';

/** A mesh's faces, and how they meet. */
export interface Segmentation {
  faceOfTriangle: Uint32Array;
  /** Of each face. A free-form one has none. */
  primitives: (Primitive | undefined)[];
  /** For each half-edge with no crease, its `Joint`. A border that fades out has one face on both sides. */
  joints: Uint8Array;
}

export function segment(mesh: MeasuredMesh): Segmentation {
  const facets = new Facets(mesh);
  const pieces = fitPrimitives(mesh, facets);
  settle(mesh, facets, pieces);
  addPlanes(mesh, facets, pieces);
  const judge = new Joints(mesh, pieces);
  releaseFalsePieces(mesh, pieces, new Trial(mesh, pieces, judge));

  const joints = new Uint8Array(mesh.twins.length);
  for (const edge of blendBorders(mesh, pieces.owners)) joints[edge] = joints[mesh.twins[edge]] = Joint.tangent;
  const faces = numberFaces(mesh, pieces, joints);
  for (const piece of pieces.all)
    markOutline(mesh, piece, pieces.softOutlineOf(piece), faces.faceOfTriangle, judge, joints);
  return { ...faces, joints };
}

/** Each free facet may be a plane face, but a lone triangle only if it runs on into no other. */
function addPlanes(mesh: MeasuredMesh, facets: Facets, pieces: Pieces): void {
  const { positions, triangles, twins, normals } = mesh;
  const [origin, axis] = [new Vector3(), new Vector3()];
  const isLoose = (facet: number): boolean => pieces.owners[facet] < 0 && facets.isOneTriangle(facet);
  const runsOn = (edge: number): boolean => isSoft(mesh, edge) && isLoose(facets.at(twins[edge]));
  for (let facet = 0; facet < facets.of.length; facet++) {
    if (facets.of[facet] !== facet || pieces.owners[facet] >= 0) continue;
    if (facets.isOneTriangle(facet) && (runsOn(3 * facet) || runsOn(3 * facet + 1) || runsOn(3 * facet + 2))) continue;
    origin.fromArray(positions, 3 * triangles[3 * facet]);
    pieces.add(
      new Primitive('plane', origin, axis.fromArray(normals, 3 * facet).normalize()),
      facets.trianglesOf([facet]),
    );
  }
}

/** Frees each piece that is refuted, or is in doubt and runs on into a free triangle. Its neighbours are tried again. */
function releaseFalsePieces({ twins }: MeasuredMesh, pieces: Pieces, trial: Trial): void {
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
}

/** A face is a piece, or free triangles up to the nearest borders. */
function numberFaces(mesh: MeasuredMesh, { all, owners }: Pieces, joints: Uint8Array): Omit<Segmentation, 'joints'> {
  const faceOfTriangle = new Uint32Array(owners.length);
  const primitives: Segmentation['primitives'] = [];
  for (const { primitive, triangles } of all) {
    for (const triangle of triangles) faceOfTriangle[triangle] = primitives.length;
    if (triangles.length > 0) primitives.push(primitive);
  }
  const isReached = new Uint8Array(owners.length);
  for (let first = 0; first < owners.length; first++) {
    if (owners[first] >= 0 || isReached[first]) continue;
    isReached[first] = 1;
    for (const stack = [first]; stack.length > 0; ) {
      const triangle = stack.pop() as number;
      faceOfTriangle[triangle] = primitives.length;
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const next = triangleOf(mesh.twins[edge]);
        if (!isSoft(mesh, edge) || joints[edge] || owners[next] >= 0 || isReached[next]) continue;
        isReached[next] = 1;
        stack.push(next);
      }
    }
    primitives.push(undefined);
  }
  return { faceOfTriangle, primitives };
}

/** Of a border, about this many edges are asked. */
const VOTERS = 8;

/** Each border gets one joint, that of most of its length, so that no line has gaps. */
function markOutline(
  { twins, lengths }: MeasuredMesh,
  piece: Piece,
  outline: number[],
  faceOfTriangle: Uint32Array,
  judge: Joints,
  joints: Uint8Array,
): void {
  const unmarked = outline.filter((edge) => !joints[edge]);
  for (const border of grouped(unmarked, (edge) => faceOfTriangle[triangleOf(twins[edge])]).values()) {
    const votes = [0, 0, 0, 0];
    border.sort((a, b) => lengths[b] - lengths[a]);
    for (let k = 0; k < border.length; k += Math.ceil(border.length / VOTERS))
      votes[judge.at(border[k], piece)] += lengths[border[k]];
    const [, smooth, tangent, sharp] = votes;
    const joint = smooth >= tangent + sharp ? Joint.smooth : sharp > tangent ? Joint.sharp : Joint.tangent;
    for (const edge of border) joints[edge] = joints[twins[edge]] = joint;
  }
}
