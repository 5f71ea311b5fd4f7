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

/** Replaces each vertex's value by the mean of it and its neighbours', `passes` times. */
export function blur({ starts, others }: Neighbours, values: Float32Array, passes: number): Float32Array {
  let source = values.slice();
  let target = new Float32Array(values.length);
  for (let pass = 0; pass < passes; pass++) {
    for (let vertex = 0, at = 0; vertex < source.length; vertex++) {
      const end = starts[vertex + 1];
      const count = 1 + end - at;
      let sum = source[vertex];
      for (; at < end; at++) sum += source[others[at]];
      target[vertex] = sum / count;
    }
    [source, target] = [target, source];
  }
  return source;
}

/** Likewise, once, for three or six values at each vertex. A neighbour is weighed by a Gaussian of its distance. */
export function gaussianBlur(
  { starts, others }: Neighbours,
  p: Float32Array,
  deviation: number,
  values: Float32Array,
): Float32Array {
  const size = values.length === p.length ? 3 : 6;
  const blurred = new Float32Array(values.length);
  const falloff = -1 / (2 * deviation * deviation);
  for (let vertex = 0, a = 0; a < p.length; vertex++, a += 3) {
    const own = size * vertex;
    let total = 1;
    let x = values[own];
    let y = values[own + 1];
    let z = values[own + 2];
    let u = size === 6 ? values[own + 3] : 0;
    let v = size === 6 ? values[own + 4] : 0;
    let w = size === 6 ? values[own + 5] : 0;
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
      const b = 3 * others[at];
      const other = size * others[at];
      const weight = Math.exp(falloff * ((p[b] - p[a]) ** 2 + (p[b + 1] - p[a + 1]) ** 2 + (p[b + 2] - p[a + 2]) ** 2));
      total += weight;
      x += weight * values[other];
      y += weight * values[other + 1];
      z += weight * values[other + 2];
      if (size === 3) continue;
      u += weight * values[other + 3];
      v += weight * values[other + 4];
      w += weight * values[other + 5];
    }
    blurred[own] = x / total;
    blurred[own + 1] = y / total;
    blurred[own + 2] = z / total;
    if (size === 3) continue;
    blurred[own + 3] = u / total;
    blurred[own + 4] = v / total;
    blurred[own + 5] = w / total;
  }
  return blurred;
}
