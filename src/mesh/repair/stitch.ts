import { BufferAttribute, BufferGeometry, Matrix3, type Matrix4, Vector3 } from 'three';
import { extentOf } from '../measure/extent.js';
import { cornersOf, floatsOf } from '../read-attribute.js';
import { BORDER, unpairedEdges } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';
import { WIDE_CRACK } from './repair.js';

/** One of the meshes that an exporter may have cut a surface into, to stay under 65,536 vertices each. */
export interface Piece {
  geometry: BufferGeometry;
  topology: Topology;
  worldFromLocal: Matrix4;
}

/** A geometry in the space of the first of its pieces. */
export interface Stitched {
  pieces: number[];
  geometry: BufferGeometry;
}

const SAMPLES = 24;
/** Two pieces belong together when this many samples of the smaller's border lie on the larger's. */
const LEAST_MATCHES = 4;

const cache = new WeakMap<Topology, { topologies: Topology[]; matrices: Matrix4[]; stitched: Stitched[] }>();

/** Finds the sets of pieces that share open borders, and makes one geometry of each set. The largest must come first. */
export function stitch(pieces: Piece[]): Stitched[] {
  const firstFromWorld = pieces[0].worldFromLocal.clone().invert();
  const matrices = pieces.map(({ worldFromLocal }) => firstFromWorld.clone().multiply(worldFromLocal));
  const topologies = pieces.map(({ topology }) => topology);
  const known = cache.get(topologies[0]);
  const isSame = (topology: Topology, k: number): boolean =>
    topology === topologies[k] &&
    matrices[k].elements.every((value, at) => Math.abs(value - (known?.matrices[k].elements[at] ?? 0)) < 1e-7);
  if (known?.topologies.length === pieces.length && known.topologies.every(isSame)) return known.stitched;
  const borders = topologies.map((topology, k) => borderPoints(topology, matrices[k]));
  const tolerances = borders.map((points) => WIDE_CRACK * extentOf(points).size);
  const sets: number[][] = [];
  for (let piece = 0; piece < pieces.length; piece++) {
    const set = sets.find((members) =>
      members.some((other) => meet(borders[piece], borders[other], tolerances[other])),
    );
    if (set) set.push(piece);
    else sets.push([piece]);
  }
  const stitched = sets
    .filter((set) => set.length > 1)
    .map((set) => ({ pieces: set, geometry: merge(set.map((piece) => pieces[piece])) }));
  cache.set(topologies[0], { topologies, matrices, stitched });
  return stitched;
}

function borderPoints({ positions, triangles, twins }: Topology, matrix: Matrix4): Float32Array {
  const points: number[] = [];
  const point = new Vector3();
  for (const edge of unpairedEdges(twins, BORDER)) {
    point
      .fromArray(positions, 3 * triangles[edge])
      .applyMatrix4(matrix)
      .toArray(points, points.length);
  }
  return Float32Array.from(points);
}

function meet(smaller: Float32Array, larger: Float32Array, tolerance: number): boolean {
  let matches = 0;
  for (let sample = 0; sample < SAMPLES && matches < LEAST_MATCHES; sample++) {
    const from = 3 * Math.floor((sample * smaller.length) / 3 / SAMPLES);
    const [x, y, z] = smaller.subarray(from, from + 3);
    for (let at = 0; at < larger.length; at += 3) {
      if (Math.abs(larger[at] - x) > tolerance) continue;
      if (Math.abs(larger[at + 1] - y) > tolerance || Math.abs(larger[at + 2] - z) > tolerance) continue;
      matches++;
      break;
    }
  }
  return matches >= LEAST_MATCHES;
}

function merge(pieces: Piece[]): BufferGeometry {
  const vertexCount = pieces.reduce((sum, { geometry }) => sum + geometry.attributes.position.count, 0);
  const positions = new Float32Array(3 * vertexCount);
  const normals = new Float32Array(3 * vertexCount);
  const colors = pieces.some(({ geometry }) => geometry.attributes.color) && new Float32Array(3 * vertexCount).fill(1);
  const indices: Uint32Array[] = [];
  const firstFromWorld = pieces[0].worldFromLocal.clone().invert();
  let firstVertex = 0;

  for (const { geometry, worldFromLocal } of pieces) {
    const { position, normal, color } = geometry.attributes;
    const matrix = firstFromWorld.clone().multiply(worldFromLocal);
    const copy = (source: Float32Array, target: Float32Array): BufferAttribute => {
      target.set(source, 3 * firstVertex);
      return new BufferAttribute(target.subarray(3 * firstVertex, 3 * (firstVertex + position.count)), 3);
    };
    const placed = copy(floatsOf(position, 3), positions);
    const turned = normal && copy(floatsOf(normal, 3), normals);
    if (colors && color) copy(floatsOf(color, 3), colors);
    if (firstVertex > 0) {
      placed.applyMatrix4(matrix);
      turned?.applyNormalMatrix(new Matrix3().getNormalMatrix(matrix));
    }
    // The geometry's own triangles, since a repaired corner may borrow the attributes of a vertex elsewhere.
    indices.push(cornersOf(geometry, geometry.drawRange).map((vertex) => firstVertex + vertex));
    firstVertex += position.count;
  }
  const index = new Uint32Array(indices.reduce((sum, { length }) => sum + length, 0));
  indices.reduce((at, corners) => {
    index.set(corners, at);
    return at + corners.length;
  }, 0);
  const merged = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setIndex(new BufferAttribute(index, 1));
  return colors ? merged.setAttribute('color', new BufferAttribute(colors, 3)) : merged;
}
