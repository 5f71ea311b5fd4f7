import { triangleOf } from './half-edges.js';
import type { WeldedMesh } from './weld.js';

export interface Shells {
  /** For each triangle, its shell: a set of triangles that hang together by paired edges. */
  shells: Uint32Array;
  /** For each shell, 1 when it has no border or junction and so has an inside. */
  closedShells: Uint8Array;
}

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
  const votes: number[] = [];
  for (let seed = 0; seed < count; seed++) {
    if (windings[seed] !== 0) continue;
    windings[seed] = 1;
    stack[0] = seed;
    let isClosed = 1;
    let vote = 0;
    let volume = 0;
    for (let height = 1; height > 0; ) {
      const triangle = stack[--height];
      const winding = windings[triangle];
      shells[triangle] = closed.length;
      vote += winding;
      if (isClosed) volume += winding * coneVolume(mesh, triangle, triangles[3 * seed]);
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const twin = twins[edge];
        if (twin < 0) {
          isClosed = 0;
          continue;
        }
        const neighbour = triangleOf(twin);
        const wanted = triangles[twin] === triangles[edge] ? -winding : winding;
        if (windings[neighbour] === 0) {
          windings[neighbour] = wanted;
          stack[height++] = neighbour;
        } else if (windings[neighbour] !== wanted) isClosed = 0;
      }
    }
    closed.push(isClosed);
    votes.push((isClosed ? volume : vote) < 0 ? -1 : 1);
  }
  for (let triangle = 0; triangle < count; triangle++) {
    if (windings[triangle] !== votes[shells[triangle]]) flip(mesh, twins, 3 * triangle);
  }
  return { shells, closedShells: Uint8Array.from(closed) };
}

/** Six times the signed volume between a triangle and a vertex. */
function coneVolume({ positions, triangles }: WeldedMesh, triangle: number, apex: number): number {
  const a = 3 * triangles[3 * triangle];
  const b = 3 * triangles[3 * triangle + 1];
  const c = 3 * triangles[3 * triangle + 2];
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  return (
    (positions[a] - positions[3 * apex]) * (uy * vz - uz * vy) +
    (positions[a + 1] - positions[3 * apex + 1]) * (uz * vx - ux * vz) +
    (positions[a + 2] - positions[3 * apex + 2]) * (ux * vy - uy * vx)
  );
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
