import { Edge } from './edge.js';
import { nextCorner } from './half-edges.js';
import type { Topology } from './topology.js';

/** In a mesh of fewer triangles, every edge is there by design. */
const LEAST_TRIANGLES = 300;
/** A run of more edges than this is a real edge that fades away. */
const LONGEST_STRAY = 4;
/** The bend, in crease angles, below which a run is stray: by whether it has one loose end or two. */
const MILD = [1.45, 2.4];

/**
 * Where a rounded surface is coarsely meshed, an edge here and there bends by a little more than the crease angle.
 * Takes out such short, mild runs of creases that lead nowhere. Borders and junctions must be marked already.
 */
export function dropStrayCreases(
  { triangles, twins, sourceVertices }: Topology,
  kinds: Uint8Array,
  cosines: Float32Array,
  creaseRad: number,
): void {
  if (triangles.length < 3 * LEAST_TRIANGLES) return;
  const lineCounts = new Uint32Array(sourceVertices.length);
  /** The sum of the creases at each vertex: with one, that one; with two, either gives the other. */
  const creaseSums = new Float64Array(sourceVertices.length);
  const creases: number[] = [];
  for (let edge = 0; edge < kinds.length; edge++) {
    if (kinds[edge] === Edge.smooth || twins[edge] > edge) continue;
    const isCrease = kinds[edge] === Edge.crease && twins[edge] >= 0;
    if (isCrease) creases.push(edge);
    for (let end = 0; end < 2; end++) {
      const vertex = triangles[end === 0 ? edge : nextCorner(edge)];
      // Any other line anchors a crease, as two more creases would.
      lineCounts[vertex] += isCrease ? 1 : 2;
      creaseSums[vertex] += edge;
    }
  }
  for (const first of creases) {
    let vertex = lineCounts[triangles[first]] === 1 ? triangles[first] : triangles[nextCorner(first)];
    if (lineCounts[vertex] !== 1) continue;
    const run: number[] = [];
    for (let edge = first; run.length <= LONGEST_STRAY; edge = creaseSums[vertex] - edge) {
      run.push(edge);
      vertex = triangles[edge] === vertex ? triangles[nextCorner(edge)] : triangles[edge];
      if (lineCounts[vertex] !== 2) break;
    }
    if (run.length > LONGEST_STRAY) continue;
    const bend = run.reduce((sum, edge) => sum + Math.acos(Math.max(-1, cosines[edge])), 0) / run.length;
    if (bend >= MILD[Number(lineCounts[vertex] === 1)] * creaseRad) continue;
    for (const edge of run) kinds[edge] = kinds[twins[edge]] = Edge.smooth;
  }
}
