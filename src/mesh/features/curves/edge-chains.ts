/** No curve runs through the hub of a fan, and going all round it for each of its edges would take long. */
export const MOST_EDGES_AT_VERTEX = 256;

/** Numbered edges between the vertices of `positions`. End `2e` is the start of edge `e`, and `2e + 1` its end. */
export interface EdgeGraph {
  positions: Float32Array;
  vertexOf(end: number): number;
  /** The ends at the same vertex, which may include this one. */
  endsAt(end: number): readonly number[];
}

/** Edge `edges[k]` joins `vertices[k]` and `vertices[k + 1]`. A closed chain repeats its first vertex. */
export interface EdgeChain {
  edges: number[];
  vertices: number[];
}

/**
 * Goes both ways from an edge, for as long as two are each other's straightest way on and turn by less than the limit. Each
 * edge of a chain gives the very same one, so what is fitted to it does not depend on which edge was seen first.
 */
export function chainThrough(graph: EdgeGraph, edge: number, leastCos: number): EdgeChain {
  let isClosed = false;
  const farEndsFrom = (first: number): number[] => {
    const ends = [first];
    for (let end = first; ; end ^= 1, ends.push(end)) {
      const around = graph.endsAt(end);
      if (around.length >= MOST_EDGES_AT_VERTEX) return ends;
      const next = straightest(graph, end, around, leastCos);
      if (next < 0 || straightest(graph, next, around, leastCos) !== end) return ends;
      isClosed = next >> 1 === edge;
      if (isClosed) return ends;
      end = next;
    }
  };
  const reversed = (ends: number[]): number[] => ends.map((end) => end ^ 1).reverse();
  const ahead = farEndsFrom(2 * edge + 1);
  let ends = isClosed ? ahead : reversed(farEndsFrom(2 * edge).slice(1)).concat(ahead);
  // It runs the way of its least edge, and if it is closed it starts there.
  const least = ends.reduce((a, b) => Math.min(a, b));
  if (least % 2 === 0) ends = reversed(ends);
  const start = isClosed ? ends.indexOf(least | 1) : 0;
  ends = ends.slice(start).concat(ends.slice(0, start));
  return { edges: ends.map((end) => end >> 1), vertices: [ends[0] ^ 1, ...ends].map((end) => graph.vertexOf(end)) };
}

function straightest(
  { positions, vertexOf }: EdgeGraph,
  end: number,
  around: readonly number[],
  leastCos: number,
): number {
  const via = 3 * vertexOf(end);
  const from = 3 * vertexOf(end ^ 1);
  const x = positions[via] - positions[from];
  const y = positions[via + 1] - positions[from + 1];
  const z = positions[via + 2] - positions[from + 2];
  let best = -1;
  let bestCos = leastCos;
  for (const other of around) {
    const to = 3 * vertexOf(other ^ 1);
    const u = positions[to] - positions[via];
    const v = positions[to + 1] - positions[via + 1];
    const w = positions[to + 2] - positions[via + 2];
    const cosine = (x * u + y * v + z * w) / Math.sqrt((x * x + y * y + z * z) * (u * u + v * v + w * w));
    if (!(cosine > bestCos)) continue;
    best = other;
    bestCos = cosine;
  }
  return best;
}
