import { hashOfThree } from '../../topology/weld.js';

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
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * most + 2)));
  // Each halving adds a triangle on either side, or more at a junction.
  const refined = new Uint32Array(corners.length + 9 * most);
  let added = 0;
  let length = 0;
  let room = 3 * most;

  const excessOf = (a: number, b: number): number =>
    isMarked[a] | isMarked[b]
      ? (p[3 * a] - p[3 * b]) ** 2 +
        (p[3 * a + 1] - p[3 * b + 1]) ** 2 +
        (p[3 * a + 2] - p[3 * b + 2]) ** 2 -
        longest ** 2
      : 0;
  const middleOf = (a: number, b: number): number => {
    let slot = hashOfThree(a, b, 0) & (slots.length - 1);
    for (; slots[slot] > 0; slot = (slot + 1) & (slots.length - 1)) {
      if (parents[2 * slots[slot] - 2] === a && parents[2 * slots[slot] - 1] === b) return first + slots[slot] - 1;
    }
    parents[2 * added] = a;
    parents[2 * added + 1] = b;
    const middle = first + added++;
    slots[slot] = added;
    for (let axis = 0; axis < 3; axis++) p[3 * middle + axis] = (p[3 * a + axis] + p[3 * b + axis]) / 2;
    isMarked[middle] = isMarked[a] & isMarked[b];
    return middle;
  };
  const halve = (a: number, b: number, c: number): void => {
    const middle = middleOf(Math.min(a, b), Math.max(a, b));
    room--;
    add(a, middle, c);
    add(middle, b, c);
  };
  const add = (a: number, b: number, c: number): void => {
    const ab = excessOf(a, b);
    const bc = excessOf(b, c);
    const ca = excessOf(c, a);
    const greatest = Math.max(ab, bc, ca);
    if (!(greatest > 0) || added === most || room === 0) {
      refined[length++] = a;
      refined[length++] = b;
      refined[length++] = c;
    } else if (greatest === ab) halve(a, b, c);
    else if (greatest === bc) halve(b, c, a);
    else halve(c, a, b);
  };
  for (let at = 0; at < corners.length; at += 3) add(corners[at], corners[at + 1], corners[at + 2]);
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
