import { nextCorner, previousCorner } from '../../mesh/topology/half-edges.js';

const MOST_SAMPLES = 768;
const GOLDEN = 0.6180339887498949;

/**
 * Where two projections overlap, the overlap is bounded by their rims. So points just inside the rims find a narrow
 * shoulder or lip that an even spread would miss. Every other one is chosen by length, and the rest by count, which
 * favours small features. Each is x, y, and the unit vector into its face.
 */
export function outlineSamples(
  points: Float64Array,
  triangles: Uint32Array,
  twins: Int32Array,
  sides: Int8Array,
): Float64Array {
  const edges: number[] = [];
  const ends: number[] = [];
  let total = 0;
  for (let edge = 0; edge < twins.length; edge++) {
    const side = sides[Math.floor(edge / 3)];
    if (side === 0 || (twins[edge] >= 0 && sides[Math.floor(twins[edge] / 3)] === side)) continue;
    const from = 3 * triangles[edge];
    const to = 3 * triangles[nextCorner(edge)];
    total += Math.sqrt((points[to] - points[from]) ** 2 + (points[to + 1] - points[from + 1]) ** 2);
    edges.push(edge);
    ends.push(total);
  }
  const samples = new Float64Array(4 * Math.min(MOST_SAMPLES, 6 * edges.length));
  for (let sample = 0; 4 * sample < samples.length; sample++) {
    const share = (((sample >> 1) + 0.5) * GOLDEN) % 1;
    const edge = edges[sample % 2 ? Math.floor(share * edges.length) : firstAbove(ends, share * total)];
    const from = 3 * triangles[edge];
    const to = 3 * triangles[nextCorner(edge)];
    const apex = 3 * triangles[previousCorner(edge)];
    const dx = points[to] - points[from];
    const dy = points[to + 1] - points[from + 1];
    const along = 0.1 + 0.8 * ((sample * Math.SQRT2) % 1);
    const side = Math.sign(dx * (points[apex + 1] - points[from + 1]) - dy * (points[apex] - points[from]));
    const inward = side / Math.sqrt(dx * dx + dy * dy);
    samples[4 * sample] = points[from] + along * dx;
    samples[4 * sample + 1] = points[from + 1] + along * dy;
    samples[4 * sample + 2] = -dy * inward;
    samples[4 * sample + 3] = dx * inward;
  }
  return samples;
}

function firstAbove(rising: number[], value: number): number {
  let [low, high] = [0, rising.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] > value) high = middle;
    else low = middle + 1;
  }
  return low;
}
