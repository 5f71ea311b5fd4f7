import type { Curvatures } from '../../mesh/fields/smooth/curvature.js';
import { blur } from '../../mesh/fields/smooth/neighbours.js';
import type { SmoothMesh } from '../../mesh/fields/smooth/smooth-mesh.js';
import { SMOOTH } from './thresholds.js';
import { type Crossing, ZeroSet } from './zero-set.js';

const LIMITS = SMOOTH.ridges;

/** How fast the normal turns on screen, where it does so fastest. */
interface ApparentCurvature {
  magnitudes: Float32Array;
  /** The unit step along the surface that way, of either sign. */
  directions: Float32Array;
  /** The surface's own curvature that way; positive where it bulges toward the eye. */
  bends: Float32Array;
  /** The magnitude of its greater principal curvature. */
  tightest: Float32Array;
}

export interface RidgeOptions {
  /** In the mesh's units. */
  clearCurvature: number;
  /** Above 1, fewer lines are clear. */
  demand: number;
  /** What a bulge's curvature is divided by, and what `clearCurvature` is multiplied by for one. */
  convex: number;
  convexTightness: number;
  /** The share of the mean curvature that is added to `clearCurvature`, so that a busy shape shows only its strong lines. */
  roughness: number;
}

export interface Ridges {
  chains: Crossing[][];
  /** At each vertex; 1 is just clear. */
  strengths: Float32Array;
}

/**
 * Apparent ridges (Judd et al. 2007): where the view-dependent curvature is greatest along its own direction. They take in
 * creases, rounded edges and the folds that are nearly contours.
 */
export function traceRidges(
  mesh: SmoothMesh,
  curvatures: Curvatures,
  toEye: Float32Array,
  { clearCurvature, demand, convex, convexTightness, roughness }: RidgeOptions,
): Ridges {
  const apparent = apparentCurvatureOf(mesh, curvatures, toEye, convex);
  const { magnitudes, bends, tightest } = apparent;
  const surround = blur(mesh, tightest, LIMITS.surroundBlurs);
  const busyness = roughness * meanOverArea(mesh, tightest);
  // Against its surroundings, so that a soft feature of a smooth face counts, and a rod or a rough hide does not.
  // A bulge gains nothing by being foreshortened, as it has a contour beside it.
  const strengths = new Float32Array(bends.length);
  for (let vertex = 0; vertex < bends.length; vertex++) {
    const bend = bends[vertex];
    const least = clearCurvature * (bend > 0 ? convexTightness : 1) + busyness + LIMITS.prominence * surround[vertex];
    strengths[vertex] = (bend > 0 ? bend : Math.sqrt(-bend * magnitudes[vertex])) / (demand * least);
  }
  return { chains: traceMaxima(mesh, apparent, strengths), strengths };
}

function meanOverArea({ positions: p, starts, others }: SmoothMesh, values: Float32Array): number {
  let sum = 0;
  let total = 0;
  for (let a = 0, vertex = 0; a < p.length; a += 3, vertex++) {
    if (starts[vertex] === starts[vertex + 1]) continue;
    // The square of any one edge will do for the area, among so many.
    const b = 3 * others[starts[vertex]];
    const area = (p[b] - p[a]) ** 2 + (p[b + 1] - p[a + 1]) ** 2 + (p[b + 2] - p[a + 2]) ** 2;
    sum += area * values[vertex];
    total += area;
  }
  return sum / total || 0;
}

/** The greater singular value of S P⁻¹, where P takes the tangent plane to the screen, in the principal frame. */
function apparentCurvatureOf(
  { normals: n }: SmoothMesh,
  { values, directions: d }: Curvatures,
  toEye: Float32Array,
  convex: number,
): ApparentCurvature {
  const magnitudes = new Float32Array(n.length / 3);
  const bends = new Float32Array(n.length / 3);
  const tightest = new Float32Array(n.length / 3);
  const directions = new Float32Array(n.length);
  const least = LIMITS.mostForeshortening ** -2;
  for (let at = 0, vertex = 0; at < n.length; at += 3, vertex++) {
    const ex = n[at + 1] * d[at + 2] - n[at + 2] * d[at + 1];
    const ey = n[at + 2] * d[at] - n[at] * d[at + 2];
    const ez = n[at] * d[at + 1] - n[at + 1] * d[at];
    const facing = n[at] * toEye[at] + n[at + 1] * toEye[at + 1] + n[at + 2] * toEye[at + 2];
    const u = d[at] * toEye[at] + d[at + 1] * toEye[at + 1] + d[at + 2] * toEye[at + 2];
    const v = ex * toEye[at] + ey * toEye[at + 1] + ez * toEye[at + 2];
    // P⁻¹ stretches along (u, v) by the secant of the slope.
    const stretch = (1 / Math.sqrt(least + (1 - least) * facing * facing) - 1) / (u * u + v * v + 1e-12);
    const puu = 1 + stretch * u * u;
    const puv = stretch * u * v;
    const pvv = 1 + stretch * v * v;
    // With bulges played down, a groove round a limb is found, though the limb is the more curved.
    const first = values[2 * vertex] / (values[2 * vertex] > 0 ? convex : 1);
    const second = values[2 * vertex + 1] / (values[2 * vertex + 1] > 0 ? convex : 1);
    tightest[vertex] = Math.max(Math.abs(first), Math.abs(second));
    const uu = (first * puu) ** 2 + (second * puv) ** 2;
    const uv = first * first * puu * puv + second * second * puv * pvv;
    const vv = (first * puv) ** 2 + (second * pvv) ** 2;
    const greatest = (uu + vv) / 2 + Math.sqrt(((uu - vv) / 2) ** 2 + uv * uv);
    const screenU = uu > vv ? greatest - vv : uv;
    const screenV = uu > vv ? uv : greatest - uu;
    const alongU = puu * screenU + puv * screenV;
    const alongV = puv * screenU + pvv * screenV;
    const square = alongU * alongU + alongV * alongV || 1;
    const length = Math.sqrt(square);
    magnitudes[vertex] = Math.sqrt(greatest);
    bends[vertex] = ((facing < 0 ? -1 : 1) * (first * alongU * alongU + second * alongV * alongV)) / square;
    directions[at] = (alongU * d[at] + alongV * ex) / length;
    directions[at + 1] = (alongU * d[at + 1] + alongV * ey) / length;
    directions[at + 2] = (alongU * d[at + 2] + alongV * ez) / length;
  }
  return { magnitudes, directions, bends, tightest };
}

/** The zeros of the magnitude's slope along its direction, where that falls (Ohtake et al. 2004). */
function traceMaxima(mesh: SmoothMesh, apparent: ApparentCurvature, strengths: Float32Array): Crossing[][] {
  const { triangles, positions: p } = mesh;
  const { directions: d, bends } = apparent;
  const slopes = slopesOf(mesh, apparent);
  const zeros = new ZeroSet(strengths.length);
  const found = [0, 0, 0];
  for (let at = 0; at < triangles.length; at += 3) {
    if (Math.max(strengths[triangles[at]], strengths[triangles[at + 1]], strengths[triangles[at + 2]]) < LIMITS.faint)
      continue;
    let count = 0;
    let fall = 0;
    for (let k = 0; k < 3; k++) {
      const from = triangles[at + k];
      const to = triangles[at + ((k + 1) % 3)];
      const a = 3 * from;
      const b = 3 * to;
      const sign = d[a] * d[b] + d[a + 1] * d[b + 1] + d[a + 2] * d[b + 2] < 0 ? -1 : 1;
      const slope = sign * slopes[to];
      if (slopes[from] > 0 === slope > 0 || bends[from] > 0 !== bends[to] > 0) continue;
      found[count++] = zeros.crossing(from, to, slopes[from], slope);
      for (let axis = 0; axis < 3; axis++) {
        fall += (slopes[from] - slope) * (d[a + axis] + sign * d[b + axis]) * (p[b + axis] - p[a + axis]);
      }
    }
    if (count === 2 && fall > 0) zeros.link(found[0], found[1]);
  }
  return zeros.chains();
}

/** By least squares over each vertex's edges, along and across its direction. */
function slopesOf(
  { positions: p, normals: n, starts, others }: SmoothMesh,
  { magnitudes, directions: d }: ApparentCurvature,
): Float32Array {
  const slopes = new Float32Array(magnitudes.length);
  for (let a = 0, vertex = 0; a < p.length; a += 3, vertex++) {
    const ex = n[a + 1] * d[a + 2] - n[a + 2] * d[a + 1];
    const ey = n[a + 2] * d[a] - n[a] * d[a + 2];
    const ez = n[a] * d[a + 1] - n[a + 1] * d[a];
    let uu = 0;
    let uv = 0;
    let vv = 0;
    let riseU = 0;
    let riseV = 0;
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
      const b = 3 * others[at];
      const x = p[b] - p[a];
      const y = p[b + 1] - p[a + 1];
      const z = p[b + 2] - p[a + 2];
      const u = x * d[a] + y * d[a + 1] + z * d[a + 2];
      const v = x * ex + y * ey + z * ez;
      const weight = 1 / (x * x + y * y + z * z);
      const rise = magnitudes[others[at]] - magnitudes[vertex];
      uu += weight * u * u;
      uv += weight * u * v;
      vv += weight * v * v;
      riseU += weight * u * rise;
      riseV += weight * v * rise;
    }
    slopes[vertex] = (riseU * vv - riseV * uv) / (uu * vv - uv * uv + 1e-3) || 0;
  }
  return slopes;
}
