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

/** Joins the vertices whose coordinates are equal. `corners` becomes the result's `sourceCorners`. */
export function weld(
  source: Float32Array,
  corners: Uint32Array,
  firstTriangle: number,
  moveTogether?: MoveTogether,
): WeldedMesh {
  let least = source.length;
  let greatest = -1;
  for (let corner = 0; corner < corners.length; corner++) {
    if (corners[corner] < least) least = corners[corner];
    if (corners[corner] > greatest) greatest = corners[corner];
  }
  // An index past the attribute's end reads as NaN below, and its triangle is dropped later.
  const span = Math.max(0, Math.min(greatest, source.length / 3) - least + 1);
  const capacity = Math.min(span, corners.length) + 1;
  const positions = new Float32Array(3 * capacity);
  const bits = new Int32Array(positions.buffer);
  const sourceVertices = new Uint32Array(capacity);
  const triangles = new Uint32Array(corners.length);
  const weldedPlusOne = new Uint32Array(span);
  const shift = Math.clz32(capacity) - (capacity < 2 ** 20 ? 1 : 0);
  const table = new Uint32Array(2 ** (32 - shift));
  const mask = table.length - 1;
  let count = 0;
  for (let corner = 0; corner < corners.length; corner++) {
    const vertex = Math.min(corners[corner], least + span - 1);
    if (weldedPlusOne[vertex - least] === 0) {
      const at = 3 * count;
      // Adding zero turns -0 into 0, so that equal numbers have equal bits.
      positions[at] = source[3 * vertex] + 0;
      positions[at + 1] = source[3 * vertex + 1] + 0;
      positions[at + 2] = source[3 * vertex + 2] + 0;
      let slot = hashOfThree(bits[at], bits[at + 1], bits[at + 2]) >>> shift;
      for (; table[slot] !== 0; slot = (slot + 1) & mask) {
        const other = 3 * (table[slot] - 1);
        if (bits[other] !== bits[at] || bits[other + 1] !== bits[at + 1] || bits[other + 2] !== bits[at + 2]) continue;
        if (!moveTogether || moveTogether(vertex, sourceVertices[table[slot] - 1])) break;
      }
      if (table[slot] === 0) {
        sourceVertices[count] = vertex;
        table[slot] = ++count;
      }
      weldedPlusOne[vertex - least] = table[slot];
    }
    triangles[corner] = weldedPlusOne[vertex - least] - 1;
  }
  const sourceTriangles = new Uint32Array(corners.length / 3);
  for (let triangle = 0; triangle < sourceTriangles.length; triangle++) {
    sourceTriangles[triangle] = firstTriangle + triangle;
  }
  return {
    positions: positions.slice(0, 3 * count),
    sourceVertices: sourceVertices.slice(0, count),
    triangles,
    sourceCorners: corners,
    sourceTriangles,
  };
}

/** Its high bits are the well mixed ones. */
export function hashOfThree(a: number, b: number, c: number): number {
  let hash = Math.imul(a ^ (a >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13) ^ b ^ (b >>> 15), 0xc2b2ae35);
  return Math.imul(hash ^ (hash >>> 16) ^ c ^ (c >>> 15), 0x9e3779b1);
}

/** Takes out the marked triangles, in place. */
export function removeTriangles(mesh: WeldedMesh, marked: Uint8Array): void {
  const { triangles, sourceCorners, sourceTriangles } = mesh;
  let kept = marked.indexOf(1);
  if (kept < 0) return;
  for (let triangle = kept; triangle < marked.length; triangle++) {
    if (marked[triangle]) continue;
    for (let k = 0; k < 3; k++) {
      triangles[3 * kept + k] = triangles[3 * triangle + k];
      sourceCorners[3 * kept + k] = sourceCorners[3 * triangle + k];
    }
    sourceTriangles[kept++] = sourceTriangles[triangle];
  }
  mesh.triangles = triangles.subarray(0, 3 * kept);
  mesh.sourceCorners = sourceCorners.subarray(0, 3 * kept);
  mesh.sourceTriangles = sourceTriangles.subarray(0, kept);
}
