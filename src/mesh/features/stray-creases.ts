import { nextCorner, triangleOf } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';
import { Edge } from './edge.js';
import type { Segmentation } from './faces/segmentation.js';

/** In a mesh of fewer triangles, every edge is there by design. */
const LEAST_TRIANGLES = 300;
/** A run of more edges than this is a real edge that fades away. */
const LONGEST_STRAY = 4;
/** The bend, in crease angles, below which a run is stray: by whether it has one loose end or two. */
const MILD = [1.45, 2.4];

/**
 * Where a rounded surface is coarsely meshed, an edge here and there bends by a little more than the crease angle.
 * Takes out such short, mild runs of creases that lead nowhere. Borders and junctions must be marked already.
 * A tangent edge is somewhere to lead to only for a crease that bounds a curved, fitted face, as the mitre of two fillets does.
 */
export function dropStrayCreases(
  { triangles, twins, sourceVertices }: Topology,
  kinds: Uint8Array,
  cosines: Float32Array,
  creaseRad: number,
  fitted?: Segmentation,
): void {
  if (triangles.length < 3 * LEAST_TRIANGLES) return;
  const lineCounts = new Int32Array(sourceVertices.length);
  /** The exclusive or of the lines at each vertex: of two, either gives the other. */
  const links = new Int32Array(sourceVertices.length);
  countLines(triangles, twins, kinds, lineCounts, links);
  const onTangents = new Set<number>();
  for (let edge = kinds.indexOf(Edge.tangent); edge >= 0; edge = kinds.indexOf(Edge.tangent, edge + 1)) {
    onTangents.add(triangles[edge]);
  }
  const isCurved = (edge: number): boolean =>
    (fitted?.primitives[fitted.faceOfTriangle[triangleOf(edge)]]?.type ?? 'plane') !== 'plane';
  const isAnchored = (edge: number): boolean =>
    (onTangents.has(triangles[edge]) || onTangents.has(triangles[nextCorner(edge)])) &&
    (isCurved(edge) || isCurved(twins[edge]));
  for (const first of looseCreases(lineCounts, links)) {
    let vertex = lineCounts[triangles[first]] === 1 ? triangles[first] : triangles[nextCorner(first)];
    const run: number[] = [];
    for (let edge = first; run.length <= LONGEST_STRAY; edge = links[vertex] ^ edge) {
      run.push(edge);
      vertex = triangles[edge] === vertex ? triangles[nextCorner(edge)] : triangles[edge];
      if (lineCounts[vertex] !== 2) break;
    }
    if (run.length > LONGEST_STRAY || run.some(isAnchored)) continue;
    const bend = run.reduce((sum, edge) => sum + Math.acos(Math.max(-1, cosines[edge])), 0) / run.length;
    if (bend >= MILD[Number(lineCounts[vertex] === 1)] * creaseRad) continue;
    for (const edge of run) kinds[edge] = kinds[twins[edge]] = Edge.smooth;
  }
}

function countLines(
  triangles: Uint32Array,
  twins: Int32Array,
  kinds: Uint8Array,
  lineCounts: Int32Array,
  links: Int32Array,
): void {
  for (let edge = 0; edge < kinds.length; edge++) {
    if (kinds[edge] === Edge.smooth || kinds[edge] === Edge.tangent || twins[edge] > edge) continue;
    // Any other line anchors a crease, as two more creases would.
    const weight = twins[edge] >= 0 && kinds[edge] === Edge.crease ? 1 : 2;
    const start = triangles[edge];
    const end = triangles[nextCorner(edge)];
    lineCounts[start] += weight;
    lineCounts[end] += weight;
    links[start] ^= edge;
    links[end] ^= edge;
  }
}

/** A crease that is loose at both ends comes twice. */
function looseCreases(lineCounts: Int32Array, links: Int32Array): number[] {
  const creases: number[] = [];
  for (let at = lineCounts.indexOf(1); at >= 0; at = lineCounts.indexOf(1, at + 1)) creases.push(links[at]);
  return creases;
}
