import { BoxTree } from './box-tree.js';
import { borderVertices, CRACK_PER_EDGE, distance } from './cracks.js';
import { BORDER, nextCorner } from './half-edges.js';
import { isRagged } from './ragged.js';
import type { WeldedMesh } from './weld.js';

/** When a sample of a great many border edges has next to no T-junctions, the rest are real holes and are not searched. */
const MANY_EDGES = 5000;
const SAMPLES = 200;
const LEAST_SAMPLED = 8;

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
  const { vertices, longest } = borderVertices(mesh, twins);
  const tree = treeOfCubes(positions, vertices, tolerance);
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
  const searchAlong = (border: number): void => {
    edge = border;
    const end = nextCorner(edge);
    for (let axis = 0; axis < 3; axis++) {
      from[axis] = positions[3 * triangles[edge] + axis];
      along[axis] = positions[3 * triangles[end] + axis] - from[axis];
    }
    length = distance(mesh, triangles[edge], triangles[end]);
    tree.search(0, crosses, check);
    if (found.length === 0) return;
    const ordered = found.splice(0).sort((a, b) => a.share - b.share);
    stops.set(
      edge,
      ordered.map(({ vertex, share }) => ({ vertex, source: sourceCorners[share < 0.5 ? edge : end] })),
    );
  };
  const borders: number[] = [];
  for (let at = twins.indexOf(BORDER); at >= 0; at = twins.indexOf(BORDER, at + 1)) borders.push(at);
  if (borders.length > MANY_EDGES && isRagged(mesh, twins)) {
    for (let sample = 0; sample < SAMPLES; sample++)
      searchAlong(borders[Math.floor((sample * borders.length) / SAMPLES)]);
    if (stops.size < LEAST_SAMPLED) return new Map();
  }
  for (const border of borders) searchAlong(border);
  return stops;
}

function appended(array: Uint32Array, more: number[]): Uint32Array {
  const whole = new Uint32Array(array.length + more.length);
  whole.set(array);
  whole.set(more, array.length);
  return whole;
}

function treeOfCubes(positions: Float32Array, vertices: number[], halfSide: number): BoxTree {
  const boxes = new Float32Array(6 * vertices.length);
  for (let item = 0; item < vertices.length; item++) {
    for (let axis = 0; axis < 3; axis++) {
      boxes[6 * item + axis] = positions[3 * vertices[item] + axis] - halfSide;
      boxes[6 * item + axis + 3] = positions[3 * vertices[item] + axis] + halfSide;
    }
  }
  const tree = new BoxTree(boxes);
  tree.addNode(0, vertices.length);
  return tree;
}
