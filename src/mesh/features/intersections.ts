import { BoxTree, overlap } from '../box-tree.js';
import { sortByKey } from '../counting.js';
import { TriangleCrossing, type TriangleSoup } from './triangle-crossing.js';

/** Triangles of many shells in one space. */
export interface ShellSoup extends TriangleSoup {
  /** For each triangle, a number below `shellCount`. */
  shells: Uint32Array;
  shellCount: number;
  /** Whether a shell with this many triangles is left out. */
  isScrap: (shell: number, triangleCount: number) => boolean;
  /** 1 for each triangle that counts toward the size of its shell, but is not searched. */
  isHidden?: Uint8Array;
  /** Called when the shells are piled into each other. Gives a new `isHidden`. */
  thinOut?: () => Uint8Array | undefined;
}

/** `ends` holds x, y, z twice and is reused. The triangle of the smaller shell comes first: the peg, not the slab. */
export type VisitIntersection = (ends: Float64Array, first: number, second: number) => void;

/** Shells are a pile when the box of each meets this many others on average, and one for every so many of its triangles. */
const PILE = 32;
const TRIANGLES_PER_MEETING = 8;
const SAMPLES = 12;

/** Finds the segments along which triangles of different shells cross. Yields the share that is done. */
export function* findIntersections(soup: ShellSoup, visit: VisitIntersection): Generator<number> {
  if (soup.shellCount < 2 || soup.shells.length === 0) return;
  const { girths, counts } = measureShells(soup);
  const { order, starts } = sortByKey(searchedShells(soup, counts), soup.shellCount + 1);
  const searched = order.subarray(0, starts[soup.shellCount]);
  const tree = new BoxTree(triangleBoxes(soup, searched));
  const rootShells: number[] = [];
  for (let shell = 0; shell < soup.shellCount; shell++) {
    if (starts[shell + 1] > starts[shell]) rootShells[tree.addNode(starts[shell], starts[shell + 1])] = shell;
  }
  if (rootShells.length < 2) return;
  const rootBoxes = tree.boxesOfNodes(rootShells.length);
  const isHidden = soup.thinOut && isPile(rootBoxes, searched.length) && soup.thinOut();
  if (isHidden) return yield* findIntersections({ ...soup, isHidden, thinOut: undefined }, visit);
  const shellTree = new BoxTree(rootBoxes);
  const top = shellTree.addNode(0, rootShells.length);
  const rootPairs: number[] = [];
  shellTree.pairs(top, top, (a, b) =>
    girths[rootShells[a]] <= girths[rootShells[b]] ? rootPairs.push(a, b) : rootPairs.push(b, a),
  );
  const crossing = new TriangleCrossing(soup);
  const test = (a: number, b: number): void => {
    if (crossing.find(order[a], order[b])) visit(crossing.ends, order[a], order[b]);
  };
  for (let at = 0; at < rootPairs.length; at += 2) {
    tree.pairs(rootPairs[at], rootPairs[at + 1], test);
    if (at % 128 === 0) yield at / rootPairs.length;
  }
}

/** Each shell's number of triangles, and the sum of the sides of its box. */
function measureShells({ positions, triangles, shells, shellCount }: ShellSoup): {
  girths: Float32Array;
  counts: Uint32Array;
} {
  const counts = new Uint32Array(shellCount);
  const least = new Float64Array(3 * shellCount).fill(Infinity);
  const greatest = new Float64Array(3 * shellCount).fill(-Infinity);
  const lastShellAt = new Int32Array(positions.length / 3).fill(-1);
  for (let triangle = 0; triangle < shells.length; triangle++) {
    const shell = shells[triangle];
    counts[shell]++;
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const vertex = triangles[corner];
      if (lastShellAt[vertex] === shell) continue;
      lastShellAt[vertex] = shell;
      for (let axis = 0; axis < 3; axis++) {
        least[3 * shell + axis] = Math.min(least[3 * shell + axis], positions[3 * vertex + axis]);
        greatest[3 * shell + axis] = Math.max(greatest[3 * shell + axis], positions[3 * vertex + axis]);
      }
    }
  }
  const girths = new Float32Array(shellCount);
  for (let at = 0; at < least.length; at++) girths[Math.floor(at / 3)] += greatest[at] - least[at];
  return { girths, counts };
}

/** For each triangle its shell, or `shellCount` if it is left out. */
function searchedShells({ shells, shellCount, isHidden, isScrap }: ShellSoup, counts: Uint32Array): Uint32Array {
  const keyOfShell = counts.map((count, shell) => (isScrap(shell, count) ? shellCount : shell));
  const keys = new Uint32Array(shells.length);
  for (let triangle = 0; triangle < shells.length; triangle++) {
    keys[triangle] = isHidden?.[triangle] ? shellCount : keyOfShell[shells[triangle]];
  }
  return keys;
}

function isPile(boxes: Float32Array, triangleCount: number): boolean {
  const count = boxes.length / 6;
  return count > PILE && meanMeetings(boxes) > Math.max(PILE, triangleCount / count / TRIANGLES_PER_MEETING);
}

/** How many boxes each one meets. Judged by a sample, since the pairs may be too many to count. */
export function meanMeetings(boxes: Float32Array): number {
  let meetings = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const own = 6 * Math.floor(((sample + 0.5) * boxes.length) / 6 / SAMPLES);
    for (let other = 0; other < boxes.length; other += 6) if (overlap(boxes, own, boxes, other)) meetings++;
  }
  return meetings / SAMPLES;
}

/** Measured from one of the vertices, so that 32 bits suffice far from the origin. */
export function triangleBoxes({ positions, triangles }: TriangleSoup, order: Uint32Array): Float32Array {
  const boxes = new Float32Array(6 * order.length);
  const origin = 3 * triangles[0];
  for (let slot = 0; slot < order.length; slot++) {
    const first = 3 * order[slot];
    for (let axis = 0; axis < 3; axis++) {
      const a = positions[3 * triangles[first] + axis];
      const b = positions[3 * triangles[first + 1] + axis];
      const c = positions[3 * triangles[first + 2] + axis];
      boxes[6 * slot + axis] = Math.min(a, b, c) - positions[origin + axis];
      boxes[6 * slot + axis + 3] = Math.max(a, b, c) - positions[origin + axis];
    }
  }
  return boxes;
}
