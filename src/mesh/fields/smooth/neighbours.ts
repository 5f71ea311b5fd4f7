import { sortByKey } from '../../counting.js';
import { nextCorner } from '../../topology/half-edges.js';

/** Vertex `v` has the neighbours `others[starts[v]]` up to `others[starts[v + 1]]`: one for each of its triangles. */
export interface Neighbours {
  starts: Uint32Array;
  others: Uint32Array;
}

export function neighboursOf(triangles: Uint32Array, vertexCount: number): Neighbours {
  const { order, starts } = sortByKey(triangles, vertexCount);
  for (let at = 0; at < order.length; at++) order[at] = triangles[nextCorner(order[at])];
  return { starts, others: order };
}

/**
 * Replaces each vertex's values, `size` of them, by a mean with its neighbours', `passes` times. `weights` has one for
 * each of `others`, beside the vertex's own weight of 1. Default: 1 each.
 */
export function blur(
  { starts, others }: Neighbours,
  values: Float32Array,
  size: number,
  passes: number,
  weights?: Float32Array,
): Float32Array {
  let source = values;
  for (let pass = 0; pass < passes; pass++) {
    const target = source.slice();
    for (let vertex = 0; vertex + 1 < starts.length; vertex++) {
      const own = size * vertex;
      let total = 1;
      for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
        const weight = weights ? weights[at] : 1;
        const other = size * others[at];
        total += weight;
        for (let k = 0; k < size; k++) target[own + k] += weight * source[other + k];
      }
      for (let k = 0; k < size; k++) target[own + k] /= total;
    }
    source = target;
  }
  return source;
}

/** For `blur`, by the distance between the two vertices. */
export function gaussianWeights({ starts, others }: Neighbours, p: Float32Array, deviation: number): Float32Array {
  const weights = new Float32Array(others.length);
  for (let a = 0; a < p.length; a += 3) {
    for (let at = starts[a / 3]; at < starts[a / 3 + 1]; at++) {
      const b = 3 * others[at];
      const square = (p[b] - p[a]) ** 2 + (p[b + 1] - p[a + 1]) ** 2 + (p[b + 2] - p[a + 2]) ** 2;
      weights[at] = Math.exp(-square / (2 * deviation * deviation));
    }
  }
  return weights;
}
