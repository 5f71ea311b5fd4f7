import { BoxTree } from './box-tree.js';
import { BORDER, nextCorner } from './half-edges.js';
import type { MoveTogether, WeldedMesh } from './weld.js';

/** A crack is much narrower than the edges along it; anything else is fine detail. */
const CRACK_PER_EDGE = 0.2;

/**
 * Joins the border vertices that lie within the tolerance of each other, or within the wider one where no other vertex
 * could be meant. Tells whether there were any.
 */
export function closeCracks(
  mesh: WeldedMesh,
  twins: Int32Array,
  tolerance: number,
  moveTogether?: MoveTogether,
  widerTolerance = 0,
): boolean {
  const { triangles, sourceVertices } = mesh;
  const { vertices, tree, longest, shortest } = borderVertices(mesh, twins, Math.max(tolerance, widerTolerance));
  const joined = Uint32Array.from(sourceVertices.keys());
  const leaderOf = (start: number): number => {
    let vertex = start;
    while (joined[vertex] !== vertex) vertex = joined[vertex] = joined[joined[vertex]];
    return vertex;
  };
  let found = false;
  tree.pairs(0, 0, (first, second) => {
    const a = leaderOf(vertices[first]);
    const b = leaderOf(vertices[second]);
    const narrow = Math.min(tolerance, CRACK_PER_EDGE * Math.min(longest[a], longest[b]));
    const wide = Math.min(widerTolerance, Math.min(shortest[a], shortest[b]) / 2);
    if (a === b || distance(mesh, a, b) > Math.max(narrow, wide)) return;
    if (moveTogether && !moveTogether(sourceVertices[a], sourceVertices[b])) return;
    joined[Math.max(a, b)] = Math.min(a, b);
    found = true;
  });
  if (found) for (let corner = 0; corner < triangles.length; corner++) triangles[corner] = leaderOf(triangles[corner]);
  return found;
}

/** Splits each border edge at the border vertices that lie on it. Tells whether there were any. */
export function splitAtTJunctions(mesh: WeldedMesh, twins: Int32Array, tolerance: number): boolean {
  const stops = findStops(mesh, twins, tolerance);
  if (stops.size === 0) return false;
  const added: number[] = [];
  const addedSources: number[] = [];
  const addedOrigins: number[] = [];
  for (const first of new Set([...stops.keys()].map((edge) => edge - (edge % 3)))) {
    const sides = [0, 1, 2].map((k) => stops.get(first + k) ?? []);
    const corners = [0, 1, 2].map((k) => ({
      vertex: mesh.triangles[first + k],
      source: mesh.sourceCorners[first + k],
    }));
    for (const [piece, triangle] of fanOut(corners, sides).entries()) {
      const vertices = triangle.map((corner) => corner.vertex);
      const sources = triangle.map((corner) => corner.source);
      if (piece === 0) {
        mesh.triangles.set(vertices, first);
        mesh.sourceCorners.set(sources, first);
      } else {
        added.push(...vertices);
        addedSources.push(...sources);
        addedOrigins.push(mesh.sourceTriangles[first / 3]);
      }
    }
  }
  mesh.triangles = appended(mesh.triangles, added);
  mesh.sourceCorners = appended(mesh.sourceCorners, addedSources);
  mesh.sourceTriangles = appended(mesh.sourceTriangles, addedOrigins);
  return true;
}

interface Corner {
  vertex: number;
  source: number;
}

/** Cuts a triangle from the stops on one side to the facing corner, and then its two outer pieces likewise. */
export function fanOut<T>(corners: T[], sides: T[][]): T[][] {
  const side = sides.findIndex((stops) => stops.length > 0);
  if (side < 0) return [corners];
  const apex = corners[(side + 2) % 3];
  const base = [corners[side], ...sides[side], corners[(side + 1) % 3]];
  return base.slice(1).flatMap((end, k) => {
    const after = k === base.length - 2 ? sides[(side + 1) % 3] : [];
    const before = k === 0 ? sides[(side + 2) % 3] : [];
    return fanOut([base[k], end, apex], [[], after, before]);
  });
}

/** For each border half-edge that has any, the vertices on it in order. They borrow the nearer end's attributes. */
function findStops(mesh: WeldedMesh, twins: Int32Array, tolerance: number): Map<number, Corner[]> {
  const { positions, triangles, sourceCorners } = mesh;
  const { vertices, tree, longest } = borderVertices(mesh, twins, 2 * tolerance);
  const stops = new Map<number, Corner[]>();
  const from = new Float64Array(3);
  const along = new Float64Array(3);
  const found: { vertex: number; share: number }[] = [];
  let edge = 0;
  let length = 0;
  const crosses = (boxes: Float32Array, at: number): boolean => {
    let enter = 0;
    let leave = 1;
    for (let axis = 0; axis < 3; axis++) {
      const low = (boxes[at + axis] - from[axis]) / along[axis];
      const high = (boxes[at + axis + 3] - from[axis]) / along[axis];
      if (Math.min(low, high) > enter) enter = Math.min(low, high);
      if (Math.max(low, high) < leave) leave = Math.max(low, high);
    }
    return enter <= leave;
  };
  const check = (item: number): void => {
    const vertex = vertices[item];
    const x = positions[3 * vertex] - from[0];
    const y = positions[3 * vertex + 1] - from[1];
    const z = positions[3 * vertex + 2] - from[2];
    const share = (x * along[0] + y * along[1] + z * along[2]) / (length * length);
    const offSquared = (x - share * along[0]) ** 2 + (y - share * along[1]) ** 2 + (z - share * along[2]) ** 2;
    const limit = Math.min(tolerance, CRACK_PER_EDGE * Math.min(share * length, (1 - share) * length, longest[vertex]));
    if (!(limit > 1e-9 * length) || offSquared > limit * limit) return;
    if (vertex !== triangles[nextCorner(nextCorner(edge))]) found.push({ vertex, share });
  };
  for (edge = twins.indexOf(BORDER); edge >= 0; edge = twins.indexOf(BORDER, edge + 1)) {
    const end = nextCorner(edge);
    for (let axis = 0; axis < 3; axis++) {
      from[axis] = positions[3 * triangles[edge] + axis];
      along[axis] = positions[3 * triangles[end] + axis] - from[axis];
    }
    length = distance(mesh, triangles[edge], triangles[end]);
    tree.search(0, crosses, check);
    if (found.length === 0) continue;
    const ordered = found.splice(0).sort((a, b) => a.share - b.share);
    stops.set(
      edge,
      ordered.map(({ vertex, share }) => ({ vertex, source: sourceCorners[share < 0.5 ? edge : end] })),
    );
  }
  return stops;
}

/** The vertices on borders, a tree of cubes around them, and the longest and shortest border edge at each. */
function borderVertices(
  mesh: WeldedMesh,
  twins: Int32Array,
  side: number,
): { vertices: number[]; tree: BoxTree; longest: Float32Array; shortest: Float32Array } {
  const { positions, triangles } = mesh;
  const longest = new Float32Array(positions.length / 3);
  const shortest = new Float32Array(longest.length).fill(Infinity);
  const vertices: number[] = [];
  for (let edge = twins.indexOf(BORDER); edge >= 0; edge = twins.indexOf(BORDER, edge + 1)) {
    const a = triangles[edge];
    const b = triangles[nextCorner(edge)];
    if (longest[a] === 0) vertices.push(a);
    if (longest[b] === 0) vertices.push(b);
    const length = distance(mesh, a, b);
    longest[a] = Math.max(longest[a], length);
    longest[b] = Math.max(longest[b], length);
    shortest[a] = Math.min(shortest[a], length);
    shortest[b] = Math.min(shortest[b], length);
  }
  const boxes = new Float32Array(6 * vertices.length);
  for (let item = 0; item < vertices.length; item++) {
    const half = Math.min(side / 2, longest[vertices[item]] / 4);
    for (let axis = 0; axis < 3; axis++) {
      boxes[6 * item + axis] = positions[3 * vertices[item] + axis] - half;
      boxes[6 * item + axis + 3] = positions[3 * vertices[item] + axis] + half;
    }
  }
  const tree = new BoxTree(boxes);
  tree.addNode(0, vertices.length);
  return { vertices, tree, longest, shortest };
}

/** Between two welded vertices. */
export function distance({ positions }: WeldedMesh, a: number, b: number): number {
  const x = positions[3 * a] - positions[3 * b];
  const y = positions[3 * a + 1] - positions[3 * b + 1];
  const z = positions[3 * a + 2] - positions[3 * b + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

function appended(array: Uint32Array, more: number[]): Uint32Array {
  const whole = new Uint32Array(array.length + more.length);
  whole.set(array);
  whole.set(more, array.length);
  return whole;
}
