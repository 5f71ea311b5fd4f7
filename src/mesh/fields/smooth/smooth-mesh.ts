import { DisjointSets } from '../../disjoint-sets.js';
import { Edge } from '../../features/edge.js';
import { BORDER, nextCorner, triangleOf, unpairedEdges } from '../../topology/half-edges.js';
import type { Topology } from '../../topology/topology.js';
import { clusterVertices } from './clusters.js';
import { gaussianBlur, type Neighbours, neighboursOf } from './neighbours.js';
import { refine, refinedPositions } from './refine.js';

/** The deviation of the Gaussian that smooths the normals, in spacings. Longer edges carry next to nothing across. */
const NORMAL_BLUR = 1.2;
/** Round a vertex whose triangles stray from their mean by this much, edges are halved down to this many spacings. */
const BENT_COS = Math.cos((12 * Math.PI) / 180);
const LONGEST = 2;
/** In typical edges of the mesh. Any finer, and its facets would show as features. */
const LEAST_SPACING = 0.25;
/** Bounds the memory, should a few huge triangles lie among many small ones. */
const MOST_ADDED = 2 ** 20;
const MOST_ADDED_EACH = 4;

/**
 * A surface as it looks when nothing finer than a given length counts: its vertices are that far apart at least, and its
 * normals are smoothed over as much. It carries fields, and may have folded or doubled triangles. It is open at creases.
 * Long edges are divided where the surface bends, so that the edges of a decimated scan stay where they are.
 */
export interface SmoothMesh extends Neighbours {
  /** That length. It is more than was asked for where the mesh is coarse. */
  spacing: number;
  positions: Float32Array;
  triangles: Uint32Array;
  /** Of unit length, on the side that the topology is wound to. */
  normals: Float32Array;
}

export interface SmoothMeshOptions {
  /** In the units of the positions. */
  spacing: number;
  /** The topology's vertices in some pose. Default: at rest. */
  positions?: Float32Array | Float64Array;
  /** For each half-edge, its `Edge`. Nothing is smoothed across a crease or a sharp edge. */
  kinds?: Uint8Array;
  /** For each shell, 1 to take it. Default: all. */
  shells?: Uint8Array;
  /** For each vertex, 1 to take the triangles round it. Default: all. */
  near?: Uint8Array;
}

export function smoothMeshOf(topology: Topology, options: SmoothMeshOptions): SmoothMesh {
  const { kinds, positions: posed = topology.positions } = options;
  const split = splitAtCreases(topology, kinds);
  const taken = takeTriangles(topology, split.corners, options);
  let rest = withCopies(topology.positions, split.copies);
  let sums = sumTriangles(rest, taken);
  const spacing = Math.max(options.spacing, LEAST_SPACING * typicalEdge(sums, taken.length / 3));
  const marks = markBent(sums);
  // The two sides of a crack then have vertices near enough to fall into one cluster.
  if (topology.isNonWatertight)
    for (const edge of unpairedEdges(topology.twins, BORDER)) marks[split.corners[edge]] = 1;
  const refinement = refine(
    rest,
    taken,
    marks,
    LONGEST * spacing,
    Math.min(MOST_ADDED, MOST_ADDED_EACH * taken.length),
  );
  const { corners } = refinement;
  if (refinement.parents.length > 0) {
    rest = refinedPositions(rest, refinement);
    sums = sumTriangles(rest, corners);
  }
  const isPinned = new Uint8Array(rest.length / 3);
  isPinned.fill(1, topology.sourceVertices.length, topology.sourceVertices.length + split.copies.length);
  // Clusters are those of the rest pose, so that they do not flicker as a skin moves.
  const { clusterOf, count } = clusterVertices(rest, sums.normals, isPinned, spacing);
  const points = posed === topology.positions ? rest : refinedPositions(withCopies(posed, split.copies), refinement);
  const { positions, normals } = meansOf(
    points,
    points === rest ? sums : sumTriangles(points, corners),
    clusterOf,
    count,
  );
  const triangles = collapse(corners, clusterOf);
  const neighbours = neighboursOf(triangles, count);
  return {
    ...neighbours,
    spacing,
    positions,
    triangles,
    normals: normalise(gaussianBlur(neighbours, positions, NORMAL_BLUR * spacing, normals)),
  };
}

function takeTriangles(
  { triangles, shells: shellOf }: Topology,
  corners: Uint32Array,
  { shells, near }: SmoothMeshOptions,
): Uint32Array {
  const taken = new Uint32Array(corners.length);
  let length = 0;
  for (let at = 0; at < corners.length; at += 3) {
    if (shells && !shells[shellOf[triangleOf(at)]]) continue;
    if (near && !(near[triangles[at]] | near[triangles[at + 1]] | near[triangles[at + 2]])) continue;
    for (let k = 0; k < 3; k++) taken[length++] = corners[at + k];
  }
  return taken.subarray(0, length);
}

function withCopies(positions: ArrayLike<number>, copies: readonly number[]): Float32Array {
  const all = new Float32Array(positions.length + 3 * copies.length);
  all.set(positions);
  for (const [k, source] of copies.entries()) all.copyWithin(positions.length + 3 * k, 3 * source, 3 * source + 3);
  return all;
}

/** The side of an equilateral triangle of the mean area. Each triangle is in `areas` thrice, at twice its area. */
const typicalEdge = ({ areas }: Sums, count: number): number =>
  Math.sqrt(areas.reduce((sum, area) => sum + area, 0) / 6 / count / (Math.sqrt(3) / 4)) || 0;

/** The more a vertex's triangles differ, the shorter is the sum of their normals. */
function markBent({ normals: n, areas }: Sums): Uint8Array {
  const marks = new Uint8Array(areas.length);
  for (let vertex = 0, at = 0; at < n.length; vertex++, at += 3) {
    marks[vertex] = Number(n[at] ** 2 + n[at + 1] ** 2 + n[at + 2] ** 2 < (BENT_COS * areas[vertex]) ** 2);
  }
  return marks;
}

/** Gives a vertex on a crease one copy for each side. `copies` has the original of each. */
function splitAtCreases(
  { triangles, twins, sourceVertices }: Topology,
  kinds?: Uint8Array,
): { corners: Uint32Array; copies: number[] } {
  if (!kinds?.includes(Edge.crease) && !kinds?.includes(Edge.sharp)) return { corners: triangles, copies: [] };
  const vertexCount = sourceVertices.length;
  const isHard = (edge: number): boolean => kinds[edge] === Edge.crease || kinds[edge] === Edge.sharp;
  const isOnCrease = new Uint8Array(vertexCount);
  for (let edge = 0; edge < twins.length; edge++) {
    if (isHard(edge) && twins[edge] >= 0) isOnCrease[triangles[edge]] = 1;
  }
  const fans = new DisjointSets(triangles.length);
  for (let edge = 0; edge < twins.length; edge++) {
    if (!isOnCrease[triangles[edge]] || twins[edge] < 0 || isHard(edge)) continue;
    if (triangles[nextCorner(twins[edge])] === triangles[edge]) fans.join(edge, nextCorner(twins[edge]));
  }
  const corners = triangles.slice();
  const copies: number[] = [];
  for (let corner = 0; corner < corners.length; corner++) {
    if (!isOnCrease[triangles[corner]]) continue;
    const leader = fans.leaderOf(corner);
    corners[corner] = leader === corner ? vertexCount + copies.push(triangles[corner]) - 1 : corners[leader];
  }
  return { corners, copies };
}

/** Over each vertex's triangles, both as twice the area. */
interface Sums {
  normals: Float32Array;
  areas: Float32Array;
}

function sumTriangles(p: Float32Array, corners: Uint32Array): Sums {
  const normals = new Float32Array(p.length);
  const areas = new Float32Array(p.length / 3);
  for (let at = 0; at < corners.length; at += 3) {
    const a = 3 * corners[at];
    const b = 3 * corners[at + 1];
    const c = 3 * corners[at + 2];
    const x = (p[b + 1] - p[a + 1]) * (p[c + 2] - p[a + 2]) - (p[b + 2] - p[a + 2]) * (p[c + 1] - p[a + 1]);
    const y = (p[b + 2] - p[a + 2]) * (p[c] - p[a]) - (p[b] - p[a]) * (p[c + 2] - p[a + 2]);
    const z = (p[b] - p[a]) * (p[c + 1] - p[a + 1]) - (p[b + 1] - p[a + 1]) * (p[c] - p[a]);
    const area = Math.sqrt(x * x + y * y + z * z);
    for (let k = 0; k < 3 && area < Infinity; k++) {
      const vertex = corners[at + k];
      normals[3 * vertex] += x;
      normals[3 * vertex + 1] += y;
      normals[3 * vertex + 2] += z;
      areas[vertex] += area;
    }
  }
  return { normals, areas };
}

function meansOf(
  points: Float32Array,
  sums: Sums,
  clusterOf: Int32Array,
  count: number,
): Pick<SmoothMesh, 'positions' | 'normals'> {
  const positions = new Float32Array(3 * count);
  const normals = new Float32Array(3 * count);
  const areas = new Float32Array(count);
  for (let vertex = 0; vertex < clusterOf.length; vertex++) {
    const cluster = clusterOf[vertex];
    if (cluster < 0) continue;
    areas[cluster] += sums.areas[vertex];
    const share = sums.areas[vertex] / areas[cluster] || 0;
    for (let axis = 0; axis < 3; axis++) {
      positions[3 * cluster + axis] += share * (points[3 * vertex + axis] - positions[3 * cluster + axis]);
      normals[3 * cluster + axis] += sums.normals[3 * vertex + axis];
    }
  }
  return { positions, normals: normalise(normals) };
}

/** The triangles whose corners lie in three clusters. */
function collapse(corners: Uint32Array, clusterOf: Int32Array): Uint32Array {
  const triangles = new Uint32Array(corners.length);
  let length = 0;
  for (let at = 0; at < corners.length; at += 3) {
    const a = clusterOf[corners[at]];
    const b = clusterOf[corners[at + 1]];
    const c = clusterOf[corners[at + 2]];
    if ((a | b | c) < 0 || a === b || b === c || c === a) continue;
    triangles[length++] = a;
    triangles[length++] = b;
    triangles[length++] = c;
  }
  return triangles.slice(0, length);
}

function normalise(vectors: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const length = Math.sqrt(vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2) || 1;
    for (let axis = 0; axis < 3; axis++) vectors[at + axis] /= length;
  }
  return vectors;
}
