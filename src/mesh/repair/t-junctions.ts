import { BoxTree } from '../box-tree.js';
import { distance } from '../measure/extent.js';
import { BORDER, nextCorner, unpairedEdges } from '../topology/half-edges.js';
import type { WeldedMesh } from '../topology/weld.js';
import { borderVertices, CRACK_PER_EDGE } from './cracks.js';
import { isNonWatertight } from './non-watertight.js';

/** When a sample of a great many border edges has next to no T-junctions, the rest are real holes and are not searched. */
const MANY_EDGES = 5000;
const SAMPLES = 200;
const LEAST_SAMPLED = 8;
/** Slabs lie across each axis, and their numbers repeat after this many. */
const SLABS = 256;
const SLAB_IN_TOLERANCES = 200;

/** Splits each border edge at the border vertices that lie on it. If there were any, tells for each vertex whether a piece has it. */
export function splitAtTJunctions(mesh: WeldedMesh, twins: Int32Array, tolerance: number): Uint8Array | undefined {
  const stops = findStops(mesh, twins, tolerance);
  if (stops.size === 0) return undefined;
  const isStale = new Uint8Array(mesh.sourceVertices.length);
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
      for (const vertex of vertices) isStale[vertex] = 1;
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
  return isStale;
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
  const borders = unpairedEdges(twins, BORDER);
  const { vertices, longest } = borderVertices(mesh, borders);
  if (borders.length > MANY_EDGES && isNonWatertight(mesh, twins)) {
    const sample = Uint32Array.from({ length: SAMPLES }, (_, k) => borders[Math.floor((k * borders.length) / SAMPLES)]);
    const near = verticesAbout(mesh, sample, vertices, tolerance);
    if (stopsOn(mesh, sample, near, longest, tolerance).size < LEAST_SAMPLED) return new Map();
  }
  return stopsOn(mesh, borders, vertices, longest, tolerance);
}

/** Leaves out most of the vertices that lie far from all of a few edges: each edge is a bit, set in the slabs that it reaches into. */
function verticesAbout(
  { positions, triangles }: WeldedMesh,
  edges: Uint32Array,
  vertices: number[],
  tolerance: number,
): number[] {
  const perSlab = 1 / (SLAB_IN_TOLERANCES * tolerance);
  const slabs = new Int32Array(3 * SLABS);
  for (const [k, edge] of edges.entries()) {
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * triangles[edge] + axis];
      const b = positions[3 * triangles[nextCorner(edge)] + axis];
      const first = Math.floor((Math.min(a, b) - tolerance) * perSlab);
      const count = Math.min(SLABS, Math.floor((Math.max(a, b) + tolerance) * perSlab) - first + 1);
      for (let slab = 0; slab < count; slab++) slabs[axis * SLABS + ((first + slab) & (SLABS - 1))] |= 1 << (k % 32);
    }
  }
  const edgesAt = (vertex: number, axis: number): number =>
    slabs[axis * SLABS + (Math.floor(positions[3 * vertex + axis] * perSlab) & (SLABS - 1))];
  return vertices.filter((vertex) => edgesAt(vertex, 0) & edgesAt(vertex, 1) & edgesAt(vertex, 2));
}

function stopsOn(
  mesh: WeldedMesh,
  borders: Uint32Array,
  vertices: number[],
  longest: Float32Array,
  tolerance: number,
): Map<number, Corner[]> {
  const { positions, triangles, sourceCorners } = mesh;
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
    length = distance(positions, triangles[edge], triangles[end]);
    tree.search(0, crosses, check);
    if (found.length === 0) return;
    const ordered = found.splice(0).sort((a, b) => a.share - b.share);
    stops.set(
      edge,
      ordered.map(({ vertex, share }) => ({ vertex, source: sourceCorners[share < 0.5 ? edge : end] })),
    );
  };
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
