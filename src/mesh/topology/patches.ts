import { Box3, Line3, type Matrix4, Vector3 } from 'three';
import { BoxTree } from '../box-tree.js';
import { DisjointSets } from '../disjoint-sets.js';
import { BORDER, nextCorner, previousCorner, triangleOf, unpairedEdges } from './half-edges.js';
import type { Topology } from './topology.js';

/** Faces that were tessellated apart leave gaps up to the sag of a chord: this share of its length, or of the face's size. */
const SAG_PER_EDGE = 0.1;
const SAG_PER_PATCH = 0.03;
/** Borders that differ only by rounding or quantisation lie within this share of the size of all the patches. */
const ROUNDING = 1e-4;
const ALONG_COS = 0.8;
/** Faces that meet at less than this lie on each other, and belong to two solids. */
const FLUSH_RAD = 0.05;
/** A patch joins a neighbour that does not choose it in turn, if it runs along it for this share of its border. */
const ONE_WAY_SHARE = 0.2;

/** Patches with this closure are a solid, though a small face may be missing. */
export const SOLID_CLOSURE = 0.9;

/** An edge on the border of a patch, running anticlockwise round it. */
export interface BorderEdge {
  patch: number;
  line: Line3;
  /** The third corner of its triangle. */
  apex: Vector3;
}

export interface PatchSet {
  patches: number[];
  /** The share of their borders that runs along another of them: 1 for a solid. */
  closure: number;
}

export function borderEdgesOf(
  { positions, triangles, twins }: Topology,
  patchOf: (triangle: number) => number,
  matrix: Matrix4,
): BorderEdge[] {
  const isMirrored = matrix.determinant() < 0;
  return Array.from(unpairedEdges(twins, BORDER), (edge) => {
    const [from, to, apex] = [edge, nextCorner(edge), previousCorner(edge)].map((corner) =>
      new Vector3().fromArray(positions, 3 * triangles[corner]).applyMatrix4(matrix),
    );
    return { patch: patchOf(triangleOf(edge)), line: isMirrored ? new Line3(to, from) : new Line3(from, to), apex };
  });
}

/** Sorts open patches into the surfaces that they make, by which borders run along each other. They need share no vertex. */
export function connectPatches(edges: BorderEdge[], patchCount: number): PatchSet[] {
  const mates = matesOf(edges, patchCount);
  const perimeters = new Float64Array(patchCount);
  const shared = new Map<number, number>();
  for (const [edge, { patch, line }] of edges.entries()) {
    perimeters[patch] += line.distance();
    const key = mates[edge] && patch * patchCount + mates[edge].patch;
    if (key !== undefined) shared.set(key, (shared.get(key) ?? 0) + line.distance());
  }
  const joined = new DisjointSets(patchCount);
  for (const [key, length] of shared) {
    const [own, other] = [Math.floor(key / patchCount), key % patchCount];
    if (shared.has(other * patchCount + own) || length > ONE_WAY_SHARE * perimeters[own]) joined.join(own, other);
  }
  const { setOf, count } = joined.numbered();
  const sets = Array.from({ length: count }, () => ({ patches: [] as number[], border: 0, closed: 0 }));
  for (const [patch, set] of setOf.entries()) {
    sets[set].patches.push(patch);
    sets[set].border += perimeters[patch];
  }
  for (const [key, length] of shared) {
    const set = setOf[key % patchCount];
    if (set === setOf[Math.floor(key / patchCount)]) sets[set].closed += length;
  }
  return sets.map(({ patches, border, closed }) => ({ patches, closure: closed / border || 0 }));
}

/** For each edge, the one that its surface goes on across. */
function matesOf(edges: BorderEdge[], patchCount: number): (BorderEdge | undefined)[] {
  const boxes = Array.from({ length: patchCount }, () => new Box3());
  for (const { patch, line } of edges) boxes[patch].expandByPoint(line.start).expandByPoint(line.end);
  const sizeOf = ({ min, max }: Box3): number => min.distanceTo(max);
  const rounding = ROUNDING * sizeOf(boxes.reduce((all, box) => all.union(box), new Box3()));
  const exact = edges.map(({ line }) => Math.min(rounding, line.distance() / 4));
  const reach = edges.map(
    ({ patch, line }, edge) =>
      exact[edge] + Math.min(SAG_PER_EDGE * line.distance(), SAG_PER_PATCH * sizeOf(boxes[patch])),
  );
  const bounds = new Float32Array(6 * edges.length);
  const box = new Box3();
  for (const [edge, { line }] of edges.entries()) {
    box.makeEmpty().expandByPoint(line.start).expandByPoint(line.end).expandByScalar(reach[edge]);
    box.min.toArray(bounds, 6 * edge);
    box.max.toArray(bounds, 6 * edge + 3);
  }

  const mates: (BorderEdge | undefined)[] = edges.map(() => undefined);
  const ranks = new Float64Array(edges.length).fill(Infinity);
  const directions = edges.map(({ line }) => line.delta(new Vector3()).normalize());
  const [middle, foot] = [new Vector3(), new Vector3()];
  const consider = (own: number, other: number, cos: number): void => {
    const share = edges[other].line.closestPointToPointParameter(edges[own].line.getCenter(middle), false);
    if (!(Math.abs(share - 0.5) < 0.501)) return;
    const gap = edges[other].line.at(share, foot).distanceTo(middle);
    const isExact = gap <= exact[own];
    if (!isExact && (edges[own].patch === edges[other].patch || gap > Math.max(reach[own], reach[other]))) return;
    // Exact mates come first, then those wound alike. Where solids touch, the mate is the next face through the material.
    const rank = (isExact ? 0 : 20) + (cos < 0 ? interiorAngle(edges[own], edges[other]) : 10);
    if (rank < ranks[own]) [ranks[own], mates[own]] = [rank, edges[other]];
  };
  const tree = new BoxTree(bounds);
  const root = tree.addNode(0, edges.length);
  tree.pairs(root, root, (a, b) => {
    const cos = directions[a].dot(directions[b]);
    if (Math.abs(cos) < ALONG_COS) return;
    consider(a, b, cos);
    consider(b, a, cos);
  });
  return mates;
}

const [along, inward, onward] = [new Vector3(), new Vector3(), new Vector3()];

/** From the first edge's triangle, through the material behind it, to the second's: up to a full turn. */
function interiorAngle(own: BorderEdge, other: BorderEdge): number {
  onward.subVectors(other.apex, other.line.start).projectOnPlane(other.line.delta(along));
  inward.subVectors(own.apex, own.line.start).projectOnPlane(own.line.delta(along)).normalize();
  const normal = along.normalize().cross(inward);
  const angle = Math.atan2(-onward.dot(normal), onward.dot(inward));
  return angle < FLUSH_RAD ? angle + 2 * Math.PI : angle;
}
