import { DisjointSets } from '../disjoint-sets.js';
import { distance } from '../measure/extent.js';
import { BORDER, markCorners, nextCorner, triangleOf, unpairedEdges } from '../topology/half-edges.js';
import { hashOfThree, type MoveTogether, type WeldedMesh } from '../topology/weld.js';

/** A crack is much narrower than the edges along it; anything else is fine detail. */
export const CRACK_PER_EDGE = 0.2;
const CELL_IN_RADII = 6;
const SAMPLES = 32;

/**
 * Joins the border vertices that lie within the tolerance of each other, or within the wider one where no other vertex
 * could be meant. If there were any, tells for each vertex whether a triangle at it has changed.
 */
export function closeCracks(
  mesh: WeldedMesh,
  twins: Int32Array,
  tolerance: number,
  moveTogether?: MoveTogether,
  widerTolerance = 0,
): Uint8Array | undefined {
  const { triangles, sourceVertices } = mesh;
  const { vertices, longest, shortest } = borderVertices(mesh, unpairedEdges(twins, BORDER));
  const joined = new DisjointSets(sourceVertices.length);
  let found = false;
  // One stray vertex far away widens the tolerance until all others would share a cell.
  const usualEdge = Float32Array.from(
    { length: SAMPLES },
    (_, k) => longest[vertices[Math.floor((k * vertices.length) / SAMPLES)]],
  ).sort()[SAMPLES - 2];
  const radius = Math.min(Math.max(tolerance, widerTolerance), usualEdge);
  if (!(radius > 0)) return undefined;
  nearPairs(mesh.positions, vertices, radius, (first, second) => {
    const a = joined.leaderOf(first);
    const b = joined.leaderOf(second);
    const narrow = Math.min(tolerance, CRACK_PER_EDGE * Math.min(longest[a], longest[b]));
    const wide = Math.min(widerTolerance, Math.min(shortest[a], shortest[b]) / 2);
    if (a === b || distance(mesh.positions, a, b) > Math.max(narrow, wide)) return;
    if (moveTogether && !moveTogether(sourceVertices[a], sourceVertices[b])) return;
    joined.join(a, b);
    found = true;
  });
  return found ? moveCorners(triangles, joined.leaders()) : undefined;
}

function moveCorners(triangles: Uint32Array, leaders: Uint32Array): Uint8Array {
  const isStale = new Uint8Array(leaders.length);
  for (let corner = 0; corner < triangles.length; corner++) {
    const leader = leaders[triangles[corner]];
    if (leader === triangles[corner]) continue;
    markCorners(triangles, triangleOf(corner), isStale);
    triangles[corner] = leader;
    isStale[leader] = 1;
  }
  return isStale;
}

/** Visits at least every pair of the vertices that lie within `radius` of each other. */
function nearPairs(
  positions: Float32Array,
  vertices: number[],
  radius: number,
  visit: (a: number, b: number) => void,
): void {
  const perCell = 1 / (CELL_IN_RADII * radius);
  const margin = 1 / CELL_IN_RADII;
  const shift = Math.clz32(vertices.length + 1) - 1;
  const heads = new Int32Array(2 ** (32 - shift)).fill(-1);
  const links = new Int32Array(vertices.length);
  for (let item = 0; item < vertices.length; item++) {
    const x = positions[3 * vertices[item]] * perCell;
    const y = positions[3 * vertices[item] + 1] * perCell;
    const z = positions[3 * vertices[item] + 2] * perCell;
    // Beyond this, whole numbers can no longer be counted.
    if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < 2 ** 50)) continue;
    for (let i = Math.floor(x - margin); i <= x + margin; i++) {
      for (let j = Math.floor(y - margin); j <= y + margin; j++) {
        for (let k = Math.floor(z - margin); k <= z + margin; k++) {
          for (let other = heads[hashOfThree(i, j, k) >>> shift]; other >= 0; other = links[other])
            visit(vertices[other], vertices[item]);
        }
      }
    }
    const slot = hashOfThree(Math.floor(x), Math.floor(y), Math.floor(z)) >>> shift;
    links[item] = heads[slot];
    heads[slot] = item;
  }
}

/** The vertices on borders, and the longest and shortest border edge at each. */
export function borderVertices(
  mesh: WeldedMesh,
  borders: Uint32Array,
): { vertices: number[]; longest: Float32Array; shortest: Float32Array } {
  const { positions, triangles } = mesh;
  const longest = new Float32Array(positions.length / 3);
  const shortest = new Float32Array(longest.length).fill(Infinity);
  const vertices: number[] = [];
  for (let k = 0; k < borders.length; k++) {
    const edge = borders[k];
    const a = triangles[edge];
    const b = triangles[nextCorner(edge)];
    if (longest[a] === 0) vertices.push(a);
    if (longest[b] === 0) vertices.push(b);
    const length = distance(mesh.positions, a, b);
    longest[a] = Math.max(longest[a], length);
    longest[b] = Math.max(longest[b], length);
    shortest[a] = Math.min(shortest[a], length);
    shortest[b] = Math.min(shortest[b], length);
  }
  return { vertices, longest, shortest };
}
