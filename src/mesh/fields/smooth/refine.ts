/** Triangles over vertices that are a mesh's own, followed by new ones. */
export interface Refinement {
  corners: Uint32Array;
  /** For each new vertex, the two earlier ones that it lies half way between. */
  parents: Uint32Array;
}

/**
 * Halves each edge that is longer than `longest` and has a marked end, again and again; its middle is marked if both ends
 * are. The rule asks nothing of the triangles, so neighbours agree. It stops after `most` new vertices.
 */
export function refine(
  positions: ArrayLike<number>,
  corners: Uint32Array,
  marks: Uint8Array,
  longest: number,
  most: number,
): Refinement {
  const first = marks.length;
  const p = new Float32Array(3 * (first + most));
  const isMarked = new Uint8Array(first + most);
  p.set(positions);
  isMarked.set(marks);
  const parents = new Uint32Array(2 * most);
  // The middles of the edges that end at a vertex from a lower one, as a linked list that ends with 0.
  const firstMiddles = new Uint32Array(first + most);
  const nextMiddles = new Uint32Array(most);
  // Each halving adds a triangle on either side, or more at a junction.
  const refined = new Uint32Array(corners.length + 9 * most);
  let added = 0;
  let length = 0;
  let room = 3 * most;

  /** The square of an edge's length, or 0 if neither end is marked. */
  const squareOf = (a: number, b: number): number =>
    isMarked[a] | isMarked[b]
      ? (p[3 * a] - p[3 * b]) ** 2 + (p[3 * a + 1] - p[3 * b + 1]) ** 2 + (p[3 * a + 2] - p[3 * b + 2]) ** 2
      : 0;
  const middleOf = (a: number, b: number): number => {
    for (let known = firstMiddles[b]; known > 0; known = nextMiddles[known - first]) {
      if (parents[2 * (known - first)] === a) return known;
    }
    parents[2 * added] = a;
    parents[2 * added + 1] = b;
    nextMiddles[added] = firstMiddles[b];
    const middle = first + added++;
    firstMiddles[b] = middle;
    for (let axis = 0; axis < 3; axis++) p[3 * middle + axis] = (p[3 * a + axis] + p[3 * b + axis]) / 2;
    isMarked[middle] = isMarked[a] & isMarked[b];
    return middle;
  };
  // Triangles that are yet to be looked at. Each level of halving leaves one.
  const pending: number[] = [];
  for (let at = 0; at < corners.length || pending.length > 0; ) {
    const isNew = pending.length === 0;
    let a = isNew ? corners[at++] : (pending.pop() as number);
    let b = isNew ? corners[at++] : (pending.pop() as number);
    let c = isNew ? corners[at++] : (pending.pop() as number);
    for (; added < most && room > 0; room--) {
      const ab = squareOf(a, b);
      const bc = squareOf(b, c);
      const greatest = Math.max(ab, bc, squareOf(c, a));
      if (!(greatest > longest * longest)) break;
      const from = greatest === ab ? a : greatest === bc ? b : c;
      const to = greatest === ab ? b : greatest === bc ? c : a;
      c = a + b + c - from - to;
      a = from;
      b = middleOf(Math.min(from, to), Math.max(from, to));
      pending.push(c, to, b);
    }
    refined[length++] = a;
    refined[length++] = b;
    refined[length++] = c;
  }
  return { corners: refined.subarray(0, length), parents: parents.subarray(0, 2 * added) };
}

/** The mesh's own positions in some pose, followed by those of the new vertices. */
export function refinedPositions(positions: ArrayLike<number>, { parents }: Refinement): Float32Array {
  const all = new Float32Array(positions.length + 1.5 * parents.length);
  all.set(positions);
  for (let at = positions.length, k = 0; k < parents.length; k += 2) {
    for (let axis = 0; axis < 3; axis++) all[at++] = (all[3 * parents[k] + axis] + all[3 * parents[k + 1] + axis]) / 2;
  }
  return all;
}
