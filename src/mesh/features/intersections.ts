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
  /** Called when the shells are piled into each other. Gives 1 for each triangle that can be left out. */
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
  const { order, starts } = sortByKey(soup.shells, soup.shellCount);
  const tree = new BoxTree(triangleBoxes(soup, order));
  const rootShells: number[] = [];
  for (let shell = 0; shell < soup.shellCount; shell++) {
    const count = starts[shell + 1] - starts[shell];
    if (count > 0 && !soup.isScrap(shell, count)) rootShells[tree.addNode(starts[shell], starts[shell + 1])] = shell;
  }
  const rootBoxes = tree.boxesOfNodes(rootShells.length);
  const girths = rootShells.map((_, root) =>
    [0, 1, 2].reduce((sum, axis) => sum + rootBoxes[6 * root + axis + 3] - rootBoxes[6 * root + axis], 0),
  );
  const isLeftOut = soup.thinOut && isPile(rootBoxes, order.length) && soup.thinOut();
  if (isLeftOut) {
    // One more shell takes them.
    const { shellCount } = soup;
    const shells = soup.shells.map((shell, triangle) => (isLeftOut[triangle] ? shellCount : shell));
    const isScrap: ShellSoup['isScrap'] = (shell, count) => shell === shellCount || soup.isScrap(shell, count);
    return yield* findIntersections(
      { ...soup, shells, shellCount: shellCount + 1, isScrap, thinOut: undefined },
      visit,
    );
  }
  const shellTree = new BoxTree(rootBoxes);
  const top = shellTree.addNode(0, rootShells.length);
  const rootPairs: number[] = [];
  shellTree.pairs(top, top, (a, b) => (girths[a] <= girths[b] ? rootPairs.push(a, b) : rootPairs.push(b, a)));
  const crossing = new TriangleCrossing(soup);
  const test = (a: number, b: number): void => {
    if (crossing.find(order[a], order[b])) visit(crossing.ends, order[a], order[b]);
  };
  for (let at = 0; at < rootPairs.length; at += 2) {
    tree.pairs(rootPairs[at], rootPairs[at + 1], test);
    if (at % 128 === 0) yield at / rootPairs.length;
  }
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
