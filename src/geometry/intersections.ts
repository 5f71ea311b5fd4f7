import { BoxTree } from './box-tree.js';

/** Triangles of many shells in one space. */
export interface ShellSoup {
  positions: Float64Array;
  triangles: Uint32Array;
  /** For each triangle, a number below `shellCount`. */
  shells: Uint32Array;
  shellCount: number;
  /** Whether a shell with this many triangles is left out. */
  isScrap: (shell: number, triangleCount: number) => boolean;
}

/** `ends` holds x, y, z twice and is reused. The smaller shell comes first: the peg, not the slab. */
export type VisitIntersection = (ends: Float64Array, smallerShell: number, largerShell: number) => void;

// Two tessellations of one surface cross each other again and again at small angles, and none of that is a line.
// Surfaces that face each other are a fit, such as a pin in its bore, whose facets may be coarse.
const FLUSH_COS = Math.cos((20 * Math.PI) / 180);
const FIT_COS = -Math.cos((32 * Math.PI) / 180);
/** A vertex this near a plane, as a share of the triangle's size, counts as just above it. */
const ON_PLANE = 1e-9;

/** Finds the segments along which triangles of different shells cross. Yields the share that is done. */
export function* findIntersections(soup: ShellSoup, visit: VisitIntersection): Generator<number> {
  if (soup.shellCount < 2 || soup.shells.length === 0) return;
  const { order, starts } = sortByShell(soup);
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
  const shellTree = new BoxTree(rootBoxes);
  const top = shellTree.addNode(0, rootShells.length);
  const rootPairs: number[] = [];
  shellTree.pairs(top, top, (a, b) => (girths[a] <= girths[b] ? rootPairs.push(a, b) : rootPairs.push(b, a)));
  const crossing = new TriangleCrossing(soup);
  const test = (a: number, b: number): void => {
    if (crossing.find(order[a], order[b])) visit(crossing.ends, soup.shells[order[a]], soup.shells[order[b]]);
  };
  for (let at = 0; at < rootPairs.length; at += 2) {
    tree.pairs(rootPairs[at], rootPairs[at + 1], test);
    if (at % 128 === 0) yield at / rootPairs.length;
  }
}

function sortByShell({ shells, shellCount }: ShellSoup): { order: Uint32Array; starts: Uint32Array } {
  const starts = new Uint32Array(shellCount + 1);
  for (let triangle = 0; triangle < shells.length; triangle++) starts[shells[triangle]]++;
  for (let shell = 0; shell < shellCount; shell++) starts[shell + 1] += starts[shell];
  const order = new Uint32Array(shells.length);
  for (let triangle = shells.length - 1; triangle >= 0; triangle--) order[--starts[shells[triangle]]] = triangle;
  return { order, starts };
}

/** Measured from one of the vertices, so that 32 bits suffice far from the origin. */
function triangleBoxes({ positions, triangles }: ShellSoup, order: Uint32Array): Float32Array {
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

/** Each triangle meets the other's plane in a chord. Both chords lie on one line, and their overlap is the answer. */
class TriangleCrossing {
  readonly ends = new Float64Array(6);
  private readonly normals = new Float64Array(6);
  private readonly heights = new Float64Array(6);
  private readonly chords = new Float64Array(12);

  constructor(private readonly soup: ShellSoup) {}

  find(first: number, second: number): boolean {
    if (!this.straddles(first, second, 0) || !this.straddles(second, first, 3)) return false;
    const { normals: n, chords, ends } = this;
    const squares = (n[0] * n[0] + n[1] * n[1] + n[2] * n[2]) * (n[3] * n[3] + n[4] * n[4] + n[5] * n[5]);
    const cosine = (n[0] * n[3] + n[1] * n[4] + n[2] * n[5]) / Math.sqrt(squares);
    if (cosine > FLUSH_COS || cosine < FIT_COS) return false;
    this.cut(first, 0);
    this.cut(second, 3);
    const dx = chords[3] - chords[0];
    const dy = chords[4] - chords[1];
    const dz = chords[5] - chords[2];
    const squared = dx * dx + dy * dy + dz * dz;
    const p = ((chords[6] - chords[0]) * dx + (chords[7] - chords[1]) * dy + (chords[8] - chords[2]) * dz) / squared;
    const q = ((chords[9] - chords[0]) * dx + (chords[10] - chords[1]) * dy + (chords[11] - chords[2]) * dz) / squared;
    const from = Math.max(0, Math.min(p, q));
    const to = Math.min(1, Math.max(p, q));
    if (!(to > from)) return false;
    for (let axis = 0; axis < 3; axis++) {
      ends[axis] = chords[axis] + from * (chords[axis + 3] - chords[axis]);
      ends[axis + 3] = chords[axis] + to * (chords[axis + 3] - chords[axis]);
    }
    return true;
  }

  /** Whether `triangle` has corners on both sides of the plane of `other`. Keeps that plane's normal and their heights. */
  private straddles(triangle: number, other: number, slot: number): boolean {
    const { positions, triangles } = this.soup;
    const a = 3 * triangles[3 * other];
    const b = 3 * triangles[3 * other + 1];
    const c = 3 * triangles[3 * other + 2];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const lift = ON_PLANE * (Math.abs(nx) + Math.abs(ny) + Math.abs(nz)) * (Math.abs(ux) + Math.abs(uy) + Math.abs(uz));
    let below = 0;
    for (let k = 0; k < 3; k++) {
      const p = 3 * triangles[3 * triangle + k];
      const height =
        nx * (positions[p] - positions[a]) +
        ny * (positions[p + 1] - positions[a + 1]) +
        nz * (positions[p + 2] - positions[a + 2]) +
        lift;
      this.heights[slot + k] = height;
      if (height < 0) below++;
    }
    this.normals[slot] = nx;
    this.normals[slot + 1] = ny;
    this.normals[slot + 2] = nz;
    return below === 1 || below === 2;
  }

  private cut(triangle: number, slot: number): void {
    const { positions, triangles } = this.soup;
    let at = 2 * slot;
    for (let k = 0; k < 3; k++) {
      const from = this.heights[slot + k];
      const to = this.heights[slot + ((k + 1) % 3)];
      if (from < 0 === to < 0) continue;
      const a = 3 * triangles[3 * triangle + k];
      const b = 3 * triangles[3 * triangle + ((k + 1) % 3)];
      for (let axis = 0; axis < 3; axis++) {
        this.chords[at++] = positions[a + axis] + (from / (from - to)) * (positions[b + axis] - positions[a + axis]);
      }
    }
  }
}
