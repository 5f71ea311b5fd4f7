/** Numbered edges between the vertices of `positions`. End `2k` is the start of `edges[k]`, and `2k + 1` its end. */
export interface EdgeList {
  positions: Float32Array;
  /** In rising order. */
  edges: readonly number[];
  vertexOf: Uint32Array;
}

/** Edge `edges[k]` joins `vertices[k]` and `vertices[k + 1]`. A closed chain repeats its first vertex. */
export interface EdgeChain {
  edges: number[];
  vertices: number[];
}

/** No curve runs through the hub of a fan, and trying all pairs there would take long. */
const MOST_TRIED = 16;

/** Links edges end to end wherever two are each other's straightest way on, and turn by less than the limit. */
export function chainEdges({ positions, edges, vertexOf }: EdgeList, mostTurnRad: number): EdgeChain[] {
  const straightest = straightestWays(positions, vertexOf, Math.cos(mostTurnRad));
  const partnerOf = (end: number): number => (straightest[straightest[end]] === end ? straightest[end] : -1);
  const isTaken = new Uint8Array(edges.length);
  const chains: EdgeChain[] = [];
  for (const takesLoops of [false, true]) {
    for (let first = 0; first < vertexOf.length; first++) {
      if (isTaken[first >> 1] || straightest[first ^ 1] < 0 || (!takesLoops && partnerOf(first) >= 0)) continue;
      const chain: EdgeChain = { edges: [], vertices: [vertexOf[first]] };
      for (let end = first; end >= 0 && !isTaken[end >> 1]; end = partnerOf(end ^ 1)) {
        isTaken[end >> 1] = 1;
        chain.edges.push(edges[end >> 1]);
        chain.vertices.push(vertexOf[end ^ 1]);
      }
      chains.push(chain);
    }
  }
  return chains;
}

/** For each end, the end at its vertex that leads on most nearly straight, or -1. */
function straightestWays(positions: Float32Array, vertexOf: Uint32Array, leastCos: number): Int32Array {
  const directions = new Float32Array(3 * vertexOf.length);
  const latestAt = new Int32Array(positions.length / 3).fill(-1);
  const earlier = new Int32Array(vertexOf.length);
  const straightest = new Int32Array(vertexOf.length).fill(-1);
  const cosines = new Float32Array(vertexOf.length).fill(leastCos);
  for (let end = 0; end < vertexOf.length; end++) {
    const from = 3 * vertexOf[end];
    const to = 3 * vertexOf[end ^ 1];
    const x = positions[to] - positions[from];
    const y = positions[to + 1] - positions[from + 1];
    const z = positions[to + 2] - positions[from + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    directions[3 * end] = x / length;
    directions[3 * end + 1] = y / length;
    directions[3 * end + 2] = z / length;
    earlier[end] = latestAt[vertexOf[end]];
    latestAt[vertexOf[end]] = end;
    for (let other = earlier[end], tried = 0; other >= 0 && tried < MOST_TRIED; other = earlier[other], tried++) {
      const cosine =
        -(x * directions[3 * other] + y * directions[3 * other + 1] + z * directions[3 * other + 2]) / length;
      if (cosine > cosines[end]) {
        cosines[end] = cosine;
        straightest[end] = other;
      }
      if (cosine > cosines[other]) {
        cosines[other] = cosine;
        straightest[other] = end;
      }
    }
  }
  return straightest;
}
