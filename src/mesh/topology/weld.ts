import { countUp } from '../counting.js';

/** Triangles over shared vertices. Corner `3t + k` is corner `k` of triangle `t`. */
export interface WeldedMesh {
  /** x, y, z of each welded vertex. */
  positions: Float32Array;
  /** For each welded vertex, one of the geometry's vertices that it stands for. */
  sourceVertices: Uint32Array;
  /** The welded vertex at each corner. */
  triangles: Uint32Array;
  /** The geometry's own vertex at each corner, by which to look up normals and other attributes. */
  sourceCorners: Uint32Array;
  /** For each triangle, the number of the geometry's triangle that it is, or is a piece of. */
  sourceTriangles: Uint32Array;
}

/** Whether two of the geometry's vertices, which coincide at rest, also do in every pose. */
export type MoveTogether = (a: number, b: number) => boolean;

/** A reader may have made a geometry of positions that came from here, and those need no second pass. */
const welded = new WeakSet<Float32Array>();

/** Joins the vertices whose coordinates are equal. `corners` becomes the result's `sourceCorners`. */
export function weld(
  source: Float32Array,
  corners: Uint32Array,
  firstTriangle: number,
  moveTogether?: MoveTogether,
): WeldedMesh {
  const sources = { sourceCorners: corners, sourceTriangles: countUp(firstTriangle, corners.length / 3) };
  if (welded.has(source) && corners.length >= source.length / 3) {
    return { positions: source, sourceVertices: countUp(0, source.length / 3), triangles: corners.slice(), ...sources };
  }
  const triangles = new Uint32Array(corners.length);
  const welder = new Welder(source, corners, moveTogether);
  welder.weldAll(corners, triangles);
  const positions = welder.positions.slice(0, 3 * welder.count);
  if (!moveTogether) welded.add(positions);
  return { positions, sourceVertices: welder.sourceVertices.slice(0, welder.count), triangles, ...sources };
}

/** Vouches that no two of these vertices are equal. */
export function markWelded(positions: Float32Array): Float32Array {
  welded.add(positions);
  return positions;
}

class Welder {
  count = 0;
  readonly positions: Float32Array;
  readonly sourceVertices: Uint32Array;
  private readonly bits: Int32Array;
  /** Welded vertices plus one, by hash. */
  private readonly table: Uint32Array;
  private readonly shift: number;
  /** The same, by the geometry's vertex from `least` on: a batch's geometry holds many meshes. */
  private readonly known: Uint32Array;
  private readonly least: number;

  constructor(
    private readonly source: Float32Array,
    corners: Uint32Array,
    private readonly moveTogether?: MoveTogether,
  ) {
    this.least = leastOf(corners);
    this.known = new Uint32Array(Math.max(0, Math.min(greatestOf(corners), source.length / 3) - this.least) + 1);
    const capacity = Math.min(this.known.length, corners.length) + 1;
    this.positions = new Float32Array(3 * capacity);
    this.bits = new Int32Array(this.positions.buffer);
    this.sourceVertices = new Uint32Array(capacity);
    // A triangle soup has far fewer distinct vertices than corners, and a smaller table stays in the cache.
    this.shift = Math.clz32(capacity + (capacity >> (corners.length > 2 * capacity ? 1 : 4)));
    this.table = new Uint32Array(2 ** (32 - this.shift));
  }

  weldAll(corners: Uint32Array, triangles: Uint32Array): void {
    const { known, least } = this;
    for (let corner = 0; corner < corners.length; corner++) {
      // An index past the attribute's end reads as NaN, and its triangle is dropped later.
      const offset = Math.min(corners[corner] - least, known.length - 1);
      if (known[offset] === 0) known[offset] = this.find(least + offset);
      triangles[corner] = known[offset] - 1;
    }
  }

  private find(vertex: number): number {
    const { source, positions, bits, table, sourceVertices, moveTogether } = this;
    const at = 3 * this.count;
    // Adding zero turns -0 into 0, so that equal numbers have equal bits.
    positions[at] = source[3 * vertex] + 0;
    positions[at + 1] = source[3 * vertex + 1] + 0;
    positions[at + 2] = source[3 * vertex + 2] + 0;
    let slot = hashOfThree(bits[at], bits[at + 1], bits[at + 2]) >>> this.shift;
    for (; table[slot] !== 0; slot = (slot + 1) & (table.length - 1)) {
      const other = 3 * (table[slot] - 1);
      if (bits[other] !== bits[at] || bits[other + 1] !== bits[at + 1] || bits[other + 2] !== bits[at + 2]) continue;
      if (!moveTogether || moveTogether(vertex, sourceVertices[table[slot] - 1])) return table[slot];
    }
    sourceVertices[this.count] = vertex;
    table[slot] = ++this.count;
    return this.count;
  }
}

function greatestOf(values: Uint32Array): number {
  let greatest = 0;
  for (let k = 0; k < values.length; k++) if (values[k] > greatest) greatest = values[k];
  return greatest;
}

function leastOf(values: Uint32Array): number {
  let least = values[0] ?? 0;
  for (let k = 1; k < values.length; k++) if (values[k] < least) least = values[k];
  return least;
}

/** Its high bits are the well mixed ones. */
export function hashOfThree(a: number, b: number, c: number): number {
  let hash = Math.imul(a ^ (a >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13) ^ b ^ (b >>> 15), 0xc2b2ae35);
  return Math.imul(hash ^ (hash >>> 16) ^ c ^ (c >>> 15), 0x9e3779b1);
}
