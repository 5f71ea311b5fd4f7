import { TriangleSides } from '../measure/triangle-sides.js';
import { triangleOf } from './half-edges.js';
import type { WeldedMesh } from './weld.js';

export interface Shells {
  /** For each triangle, its shell: a set of triangles that hang together by paired edges. */
  shells: Uint32Array;
  /** For each shell, 1 when it has no border or junction and so has an inside. */
  closedShells: Uint8Array;
}

const sides = new TriangleSides();

/**
 * Finds the shells and winds the triangles of each the same way, in place: a closed one faces outwards (also when it
 * lines a cavity), and an open one the way that most of its triangles did.
 */
export function orientShells(mesh: WeldedMesh, twins: Int32Array): Shells {
  const { triangles } = mesh;
  const count = triangles.length / 3;
  const shells = new Uint32Array(count);
  /** 0 until reached; then 1, or -1 for a triangle wound against its shell's first. */
  const windings = new Int8Array(count);
  const stack = new Uint32Array(count);
  const closed: number[] = [];
  const apexes: number[] = [];
  for (let seed = windings.indexOf(0); seed >= 0; seed = windings.indexOf(0, seed + 1)) {
    windings[seed] = 1;
    stack[0] = seed;
    closed.push(flood(triangles, twins, stack, windings, shells, closed.length));
    apexes.push(triangles[3 * seed]);
  }
  const closedShells = Uint8Array.from(closed);
  const votes = new Float64Array(closed.length);
  countVotes(mesh, { shells, closedShells }, Uint32Array.from(apexes), windings, votes);
  flipLosers(mesh, twins, shells, windings, votes);
  return { shells, closedShells };
}

/** Gives `shell` and a winding to all that hangs together with the one triangle on the stack. Gives 1 if that is closed. */
function flood(
  triangles: Uint32Array,
  twins: Int32Array,
  stack: Uint32Array,
  windings: Int8Array,
  shells: Uint32Array,
  shell: number,
): number {
  let isClosed = 1;
  for (let height = 1; height > 0; ) {
    const triangle = stack[--height];
    shells[triangle] = shell;
    const winding = windings[triangle];
    const against = 0 - winding;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const twin = twins[edge];
      if (twin < 0) {
        isClosed = 0;
        continue;
      }
      const neighbour = triangleOf(twin);
      const wanted = triangles[twin] === triangles[edge] ? against : winding;
      if (windings[neighbour] === 0) {
        windings[neighbour] = wanted;
        stack[height++] = neighbour;
      } else if (windings[neighbour] !== wanted) isClosed = 0;
    }
  }
  return isClosed;
}

/** A triangle of an open shell has one vote for its winding. In a closed one, it votes with the volume of its cone. */
function countVotes(
  { positions, triangles }: WeldedMesh,
  { shells, closedShells }: Shells,
  apexes: Uint32Array,
  windings: Int8Array,
  votes: Float64Array,
): void {
  for (let triangle = 0; triangle < shells.length; triangle++) {
    const shell = shells[triangle];
    const apex = 3 * apexes[shell];
    const { x, y, z, nx, ny, nz } = sides.read(positions, triangles, triangle);
    const volume = (x - positions[apex]) * nx + (y - positions[apex + 1]) * ny + (z - positions[apex + 2]) * nz;
    votes[shell] += windings[triangle] * (closedShells[shell] ? volume : 1);
  }
}

function flipLosers(
  mesh: WeldedMesh,
  twins: Int32Array,
  shells: Uint32Array,
  windings: Int8Array,
  votes: Float64Array,
): void {
  for (let triangle = 0; triangle < shells.length; triangle++) {
    if (windings[triangle] < 0 !== votes[shells[triangle]] < 0) flip(mesh, twins, 3 * triangle);
  }
}

/** Swapping the last two corners makes the first and last half-edges change places. */
function flip({ triangles, sourceCorners }: WeldedMesh, twins: Int32Array, first: number): void {
  swap(triangles, first + 1, first + 2);
  swap(sourceCorners, first + 1, first + 2);
  swap(twins, first, first + 2);
  if (twins[first] >= 0) twins[twins[first]] = first;
  if (twins[first + 2] >= 0) twins[twins[first + 2]] = first + 2;
}

function swap(array: Uint32Array | Int32Array, a: number, b: number): void {
  const value = array[a];
  array[a] = array[b];
  array[b] = value;
}
