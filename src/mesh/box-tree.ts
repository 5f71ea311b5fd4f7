import { countUp } from './counting.js';

const LEAF_ITEMS = 6;
const SPLIT_SAMPLES = 16;

/**
 * A hierarchy over boxes of six numbers: the least x, y, z, then the greatest. A node is split only when a search
 * reaches it, so regions that nothing comes near cost nothing. Several roots may share one tree.
 */
export class BoxTree {
  private readonly items: Uint32Array;
  private readonly nodeBoxes: Float32Array;
  /** For each node: its first item, the end of its items, and its first child or 0. */
  private readonly nodes: Uint32Array;
  private nodeCount = 0;

  /** Takes over `boxes` and reorders them. Items keep the numbers that they had. */
  constructor(private readonly boxes: Float32Array) {
    const count = boxes.length / 6;
    this.items = countUp(0, count);
    this.nodeBoxes = new Float32Array(12 * count + 6);
    this.nodes = new Uint32Array(6 * count + 3);
  }

  /** Makes a node over a range of items. The ranges of roots must not overlap. */
  addNode(start: number, end: number): number {
    const node = this.nodeCount++;
    this.nodes[3 * node] = start;
    this.nodes[3 * node + 1] = end;
    enclose(this.boxes, start, end, this.nodeBoxes, 6 * node);
    return node;
  }

  /** A copy of the boxes of the first nodes made. */
  boxesOfNodes(count: number): Float32Array {
    return this.nodeBoxes.slice(0, 6 * count);
  }

  /** Visits the items of every leaf whose box, which starts at `at`, passes the test. */
  search(node: number, test: (boxes: Float32Array, at: number) => boolean, visit: (item: number) => void): void {
    if (!test(this.nodeBoxes, 6 * node)) return;
    if (this.isLeaf(node)) {
      for (let slot = this.nodes[3 * node]; slot < this.nodes[3 * node + 1]; slot++) visit(this.items[slot]);
      return;
    }
    const child = this.childOf(node);
    this.search(child, test, visit);
    this.search(child + 1, test, visit);
  }

  /** Visits each pair of overlapping items, one under each node. The nodes may be the same. */
  pairs(first: number, second: number, visit: (a: number, b: number) => void): void {
    const { nodeBoxes } = this;
    if (!overlap(nodeBoxes, 6 * first, nodeBoxes, 6 * second)) return;
    const firstIsLeaf = this.isLeaf(first);
    const secondIsLeaf = this.isLeaf(second);
    if (firstIsLeaf && secondIsLeaf) {
      this.leafPairs(first, second, visit);
    } else if (first === second) {
      const child = this.childOf(first);
      this.pairs(child, child, visit);
      this.pairs(child, child + 1, visit);
      this.pairs(child + 1, child + 1, visit);
    } else if (secondIsLeaf || (!firstIsLeaf && girth(nodeBoxes, 6 * first) > girth(nodeBoxes, 6 * second))) {
      const child = this.childOf(first);
      this.pairs(child, second, visit);
      this.pairs(child + 1, second, visit);
    } else {
      const child = this.childOf(second);
      this.pairs(first, child, visit);
      this.pairs(first, child + 1, visit);
    }
  }

  private leafPairs(first: number, second: number, visit: (a: number, b: number) => void): void {
    const { boxes, nodes, items } = this;
    const end = nodes[3 * second + 1];
    for (let a = nodes[3 * first]; a < nodes[3 * first + 1]; a++) {
      if (!overlap(boxes, 6 * a, this.nodeBoxes, 6 * second)) continue;
      for (let b = first === second ? a + 1 : nodes[3 * second]; b < end; b++) {
        if (overlap(boxes, 6 * a, boxes, 6 * b)) visit(items[a], items[b]);
      }
    }
  }

  private isLeaf(node: number): boolean {
    return this.nodes[3 * node + 1] - this.nodes[3 * node] <= LEAF_ITEMS;
  }

  private childOf(node: number): number {
    const { nodes } = this;
    if (nodes[3 * node + 2] === 0) {
      const start = nodes[3 * node];
      const end = nodes[3 * node + 1];
      const middle = this.partition(start, end);
      nodes[3 * node + 2] = this.addNode(start, middle);
      this.addNode(middle, end);
    }
    return nodes[3 * node + 2];
  }

  /** Splits at the mean of the centres, along the axis on which they vary most. */
  private partition(start: number, end: number): number {
    const { boxes, items } = this;
    const step = Math.ceil((end - start) / SPLIT_SAMPLES);
    const samples = Math.ceil((end - start) / step);
    let splitAxis = 0;
    let splitAt = 0;
    let widest = -1;
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      let squares = 0;
      for (let slot = start; slot < end; slot += step) {
        const centre = boxes[6 * slot + axis] + boxes[6 * slot + axis + 3];
        sum += centre;
        squares += centre * centre;
      }
      const spread = squares - (sum * sum) / samples;
      if (spread > widest) {
        widest = spread;
        splitAxis = axis;
        splitAt = sum / samples;
      }
    }
    const middle = moveLesserFirst(boxes, items, start, end, splitAxis, splitAt);
    return middle === start || middle === end ? (start + end) >>> 1 : middle;
  }
}

function enclose(boxes: Float32Array, start: number, end: number, target: Float32Array, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let greatest = -Infinity;
    for (let from = 6 * start + axis; from < 6 * end; from += 6) {
      if (boxes[from] < least) least = boxes[from];
      if (boxes[from + 3] > greatest) greatest = boxes[from + 3];
    }
    target[at + axis] = least;
    target[at + axis + 3] = greatest;
  }
}

/** Gives where the items whose doubled centre is not below `splitAt` begin. */
function moveLesserFirst(
  boxes: Float32Array,
  items: Uint32Array,
  start: number,
  end: number,
  axis: number,
  splitAt: number,
): number {
  let low = start;
  let high = end - 1;
  while (true) {
    while (low <= high && boxes[6 * low + axis] + boxes[6 * low + axis + 3] < splitAt) low++;
    while (low <= high && !(boxes[6 * high + axis] + boxes[6 * high + axis + 3] < splitAt)) high--;
    if (low >= high) return low;
    const item = items[low];
    items[low] = items[high];
    items[high] = item;
    for (let k = 0; k < 6; k++) {
      const value = boxes[6 * low + k];
      boxes[6 * low + k] = boxes[6 * high + k];
      boxes[6 * high + k] = value;
    }
  }
}

export function overlap(a: Float32Array, i: number, b: Float32Array, j: number): boolean {
  return (
    a[i] <= b[j + 3] &&
    b[j] <= a[i + 3] &&
    a[i + 1] <= b[j + 4] &&
    b[j + 1] <= a[i + 4] &&
    a[i + 2] <= b[j + 5] &&
    b[j + 2] <= a[i + 5]
  );
}

function girth(boxes: Float32Array, at: number): number {
  return boxes[at + 3] - boxes[at] + boxes[at + 4] - boxes[at + 1] + boxes[at + 5] - boxes[at + 2];
}
