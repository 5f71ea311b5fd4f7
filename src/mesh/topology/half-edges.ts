import { grouped } from '../grouped.js';

// Half-edge `h` belongs to triangle `h / 3` and runs from corner `h` to corner `nextCorner(h)`.

/** In place of a twin: no other triangle has this edge. */
export const BORDER = -1;
/** In place of a twin: three or more triangles have this edge. */
export const JUNCTION = -2;

export function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

/** Also the corner that faces half-edge `corner`. */
export function previousCorner(corner: number): number {
  return corner % 3 === 0 ? corner + 2 : corner - 1;
}

export function triangleOf(corner: number): number {
  return (corner / 3) | 0;
}

/** The half-edges that have `mark` in place of a twin. */
export function unpairedEdges(twins: Int32Array, mark: typeof BORDER | typeof JUNCTION): Uint32Array {
  const first = twins.indexOf(mark);
  if (first < 0) return new Uint32Array();
  const edges = new Uint32Array(twins.length - first);
  return edges.subarray(0, listMarked(twins, mark, first, edges));
}

/** The half-edges along each edge that has more than two. */
export function junctionsOf(triangles: Uint32Array, twins: Int32Array): Iterable<number[]> {
  return grouped(unpairedEdges(twins, JUNCTION), (edge) => {
    const a = triangles[edge];
    const b = triangles[nextCorner(edge)];
    return Math.min(a, b) * 2 ** 26 + Math.max(a, b);
  }).values();
}

function listMarked(twins: Int32Array, mark: number, first: number, edges: Uint32Array): number {
  let count = 0;
  for (let edge = first; edge < twins.length; edge++) if (twins[edge] === mark) edges[count++] = edge;
  return count;
}

/** For each half-edge, the other one between the same two vertices, whichever way it runs. */
export function pairHalfEdges(triangles: Uint32Array, vertexCount: number): Int32Array {
  const twins = new Int32Array(triangles.length);
  pairAgain(triangles, twins, new Uint8Array(vertexCount).fill(1));
  return twins;
}

/** Renews `twins` after a change. All corners of the changed triangles, as they were and as they are, must be stale. */
export function pairAgain(triangles: Uint32Array, twins: Int32Array, isStale: Uint8Array): void {
  // Half-edges are listed under their lesser vertex. Within a list, the greater vertex tells them apart.
  const heads = new Int32Array(isStale.length).fill(-1);
  listHalfEdges(triangles, isStale, heads, twins);
  pairListed(triangles, heads, twins);
}

export function markCorners(triangles: Uint32Array, triangle: number, isStale: Uint8Array): void {
  isStale[triangles[3 * triangle]] = isStale[triangles[3 * triangle + 1]] = isStale[triangles[3 * triangle + 2]] = 1;
}

/** Until a half-edge is paired, its entry in `links` leads to the next of its list. */
function listHalfEdges(triangles: Uint32Array, isStale: Uint8Array, heads: Int32Array, links: Int32Array): void {
  for (let first = 0; first < triangles.length; first += 3) {
    const a = triangles[first];
    const b = triangles[first + 1];
    const c = triangles[first + 2];
    if (isStale[a] & isStale[b]) listUnder(Math.min(a, b), first, heads, links);
    if (isStale[b] & isStale[c]) listUnder(Math.min(b, c), first + 1, heads, links);
    if (isStale[c] & isStale[a]) listUnder(Math.min(c, a), first + 2, heads, links);
  }
}

function listUnder(vertex: number, edge: number, heads: Int32Array, links: Int32Array): void {
  links[edge] = heads[vertex];
  heads[vertex] = edge;
}

function pairListed(triangles: Uint32Array, heads: Int32Array, twins: Int32Array): void {
  const vertexCount = heads.length;
  const seenFrom = new Int32Array(vertexCount).fill(-1);
  const firstSeen = new Int32Array(vertexCount);
  for (let lesser = 0; lesser < vertexCount; lesser++) {
    for (let edge = heads[lesser], following = 0; edge >= 0; edge = following) {
      following = twins[edge];
      const greater = triangles[edge] === lesser ? triangles[nextCorner(edge)] : triangles[edge];
      if (seenFrom[greater] !== lesser) {
        seenFrom[greater] = lesser;
        firstSeen[greater] = edge;
        twins[edge] = BORDER;
        continue;
      }
      const first = firstSeen[greater];
      if (twins[first] === BORDER) {
        twins[first] = edge;
        twins[edge] = first;
      } else {
        if (twins[first] >= 0) twins[twins[first]] = JUNCTION;
        twins[first] = JUNCTION;
        twins[edge] = JUNCTION;
      }
    }
  }
}
