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
  positions: Float32Array,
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

/** Odd steps of the hash along y and z. Cells that are neighbours along x are so in memory too. */
const ROW = 0x9e37;
const LAYER = 0x3779b1;

/** A hashed grid whose cells are two radii wide, so that a search takes eight of them. */
class Seeds {
  /** Whether the last answer of `nearest` holds whatever seeds are added. */
  isSure = false;
  private readonly heads: Int32Array;
  private readonly links: Int32Array;
  private readonly cellsPerUnit: number;
  private latest = -1;

  constructor(
    private readonly positions: Float32Array,
    private readonly normals: Float32Array,
    private readonly radius: number,
  ) {
    this.links = new Int32Array(normals.length / 3);
    this.heads = new Int32Array(2 ** Math.ceil(Math.log2(this.links.length + 1))).fill(-1);
    this.cellsPerUnit = 1 / (2 * radius);
  }

  add(vertex: number): void {
    const slot = this.hashOf(vertex, 0) & (this.heads.length - 1);
    this.links[vertex] = this.heads[slot];
    this.heads[slot] = this.latest = vertex;
  }

  /** Of those within the radius that face the vertex's way, or -1. */
  nearest(vertex: number): number {
    const { heads, links, radius, latest, positions: p } = this;
    const sure = (SURELY_NEAREST * radius) ** 2;
    const x = p[3 * vertex];
    const y = p[3 * vertex + 1];
    const z = p[3 * vertex + 2];
    this.isSure = true;
    const isAtLatest = latest >= 0 && squareTo(p, latest, x, y, z) < sure;
    if (isAtLatest && this.faceAlike(vertex, latest)) return latest;
    const corner = this.hashOf(vertex, 0.5);
    let nearest = -1;
    let least = radius * radius;
    for (let k = 0; k < 8 && least >= sure; k++) {
      const slot = (corner + (k & 1) + ROW * ((k >> 1) & 1) + LAYER * (k >> 2)) & (heads.length - 1);
      for (let seed = heads[slot]; seed >= 0; seed = links[seed]) {
        const square = squareTo(p, seed, x, y, z);
        if (!(square < least && this.faceAlike(vertex, seed))) continue;
        least = square;
        nearest = seed;
      }
    }
    this.isSure = least < sure;
    if (nearest >= 0) this.latest = nearest;
    return nearest;
  }

  /** Of the cell in which the vertex lies once it is moved back by `shift` cells along each axis. */
  private hashOf(vertex: number, shift: number): number {
    const { positions: p, cellsPerUnit } = this;
    const x = Math.floor(p[3 * vertex] * cellsPerUnit - shift) | 0;
    const y = Math.floor(p[3 * vertex + 1] * cellsPerUnit - shift) | 0;
    const z = Math.floor(p[3 * vertex + 2] * cellsPerUnit - shift) | 0;
    return (x + Math.imul(y, ROW) + Math.imul(z, LAYER)) | 0;
  }

  private faceAlike(a: number, b: number): boolean {
    const { normals: n } = this;
    return n[3 * a] * n[3 * b] + n[3 * a + 1] * n[3 * b + 1] + n[3 * a + 2] * n[3 * b + 2] > 0;
  }
}

const squareTo = (p: Float32Array, vertex: number, x: number, y: number, z: number): number =>
  (p[3 * vertex] - x) ** 2 + (p[3 * vertex + 1] - y) ** 2 + (p[3 * vertex + 2] - z) ** 2;
