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

/** For each half-edge, the other one between the same two vertices, whichever way it runs. */
export function pairHalfEdges(triangles: Uint32Array, vertexCount: number): Int32Array {
  // Half-edges are listed under their lesser vertex. Within a list, the greater vertex tells them apart.
  const heads = new Int32Array(vertexCount).fill(-1);
  const twins = new Int32Array(triangles.length);
  listHalfEdges(triangles, heads, twins);
  pairListed(triangles, heads, twins);
  return twins;
}

/** Until a half-edge is paired, its entry in `links` leads to the next of its list. */
function listHalfEdges(triangles: Uint32Array, heads: Int32Array, links: Int32Array): void {
  for (let edge = 0; edge < triangles.length; edge += 3) {
    for (let k = 0; k < 3; k++) {
      const lesser = Math.min(triangles[edge + k], triangles[k === 2 ? edge : edge + k + 1]);
      links[edge + k] = heads[lesser];
      heads[lesser] = edge + k;
    }
  }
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
