import { hashOfThree } from '../../topology/weld.js';

/** A vertex this near the latest seed, in radii, has no nearer one, since seeds are a radius apart. */
const SURELY_NEAREST = 0.5;

export interface Clusters {
  /** For each vertex, or -1 for one with no normal. */
  clusterOf: Int32Array;
  count: number;
}

/**
 * Gathers vertices round seeds that are at least `radius` apart (Poisson-disk sampling). It goes by nearness and not by
 * edges, so it closes cracks; the two sides of a sheet stay apart by their normals. A pinned vertex stays alone.
 */
export function clusterVertices(
  positions: ArrayLike<number>,
  normals: Float32Array,
  isPinned: Uint8Array,
  radius: number,
): Clusters {
  const vertexCount = normals.length / 3;
  const seeds = new Seeds(positions, normals, radius);
  const clusterOf = new Int32Array(vertexCount).fill(-1);
  const isSettled = new Uint8Array(vertexCount);
  let count = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    if (!(normals[3 * vertex] || normals[3 * vertex + 1] || normals[3 * vertex + 2])) {
      isSettled[vertex] = 1;
      continue;
    }
    const seed = isPinned[vertex] ? -1 : seeds.nearest(vertex);
    clusterOf[vertex] = seed < 0 ? count++ : clusterOf[seed];
    isSettled[vertex] = Number(seed < 0 || seeds.isSure);
    if (seed < 0 && !isPinned[vertex]) seeds.add(vertex);
  }
  // A later seed may be the nearer.
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    if (!isSettled[vertex]) clusterOf[vertex] = clusterOf[seeds.nearest(vertex)];
  }
  return { clusterOf, count };
}

/** A hashed grid whose cells are two radii wide, so that a search takes eight of them. */
class Seeds {
  /** Whether the last answer of `nearest` holds whatever seeds are added. */
  isSure = false;
  private readonly heads: Int32Array;
  private readonly links: Int32Array;
  private latest = -1;

  constructor(
    private readonly positions: ArrayLike<number>,
    private readonly normals: Float32Array,
    private readonly radius: number,
  ) {
    this.links = new Int32Array(normals.length / 3);
    this.heads = new Int32Array(2 ** Math.ceil(Math.log2(this.links.length + 1))).fill(-1);
  }

  add(vertex: number): void {
    const slot = this.slotAt(this.cellOf(vertex, 0, 0), this.cellOf(vertex, 1, 0), this.cellOf(vertex, 2, 0));
    this.links[vertex] = this.heads[slot];
    this.heads[slot] = this.latest = vertex;
  }

  /** Within the radius, or -1. */
  nearest(vertex: number): number {
    const { heads, links, radius } = this;
    const sure = (SURELY_NEAREST * radius) ** 2;
    this.isSure = true;
    if (this.latest >= 0 && this.squareBetween(vertex, this.latest) < sure) return this.latest;
    const x = this.cellOf(vertex, 0, 0.5);
    const y = this.cellOf(vertex, 1, 0.5);
    const z = this.cellOf(vertex, 2, 0.5);
    let nearest = -1;
    let least = radius * radius;
    for (let k = 0; k < 8 && least >= sure; k++) {
      for (
        let seed = heads[this.slotAt(x + (k & 1), y + ((k >> 1) & 1), z + (k >> 2))];
        seed >= 0;
        seed = links[seed]
      ) {
        const square = this.squareBetween(vertex, seed);
        if (square >= least) continue;
        least = square;
        nearest = seed;
      }
    }
    this.isSure = least < sure;
    if (nearest >= 0) this.latest = nearest;
    return nearest;
  }

  private cellOf(vertex: number, axis: number, shift: number): number {
    return Math.floor(this.positions[3 * vertex + axis] / (2 * this.radius) - shift) | 0;
  }

  private slotAt(x: number, y: number, z: number): number {
    return hashOfThree(x, y, z) & (this.heads.length - 1);
  }

  /** Of the distance; infinite if they face away from each other. */
  private squareBetween(a: number, b: number): number {
    const { positions: p, normals: n } = this;
    if (!(n[3 * a] * n[3 * b] + n[3 * a + 1] * n[3 * b + 1] + n[3 * a + 2] * n[3 * b + 2] > 0)) return Infinity;
    const x = p[3 * a] - p[3 * b];
    const y = p[3 * a + 1] - p[3 * b + 1];
    const z = p[3 * a + 2] - p[3 * b + 2];
    return x * x + y * y + z * z;
  }
}
