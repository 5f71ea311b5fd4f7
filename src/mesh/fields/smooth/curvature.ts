import { gaussianBlur } from './neighbours.js';
import type { SmoothMesh } from './smooth-mesh.js';

/** Holds at zero what a vertex's edges tell nothing about, as a share of their weight. */
const DAMPING = 0.01;

/** The deviation of the Gaussian that weighs a neighbour, in spacings. */
const CURVATURE_BLUR = 2;

/** At each vertex of a smooth mesh. */
export interface Curvatures {
  /** The two principal curvatures, the greater in magnitude first. Convex is positive. */
  values: Float32Array;
  /** The unit direction of the first, of either sign. That of the second is the normal's cross product with it. */
  directions: Float32Array;
}

/**
 * The shape operator S takes a step along the surface to the change in the normal. It is fitted to each vertex's edges
 * (after Rusinkiewicz 2004), and then blurred as a tensor in space, which needs no common frame.
 */
export function curvaturesOf(mesh: SmoothMesh): Curvatures {
  const { normals } = mesh;
  const tensors = gaussianBlur(mesh, mesh.positions, CURVATURE_BLUR * mesh.spacing, fitTensors(mesh));
  const values = new Float32Array((2 * normals.length) / 3);
  const directions = new Float32Array(normals.length);
  const frame = new Float64Array(6);
  for (let vertex = 0; vertex < normals.length / 3; vertex++) {
    setTangents(frame, normals, 3 * vertex);
    const uu = between(tensors, 6 * vertex, frame, 0, 0);
    const uv = between(tensors, 6 * vertex, frame, 0, 3);
    const vv = between(tensors, 6 * vertex, frame, 3, 3);
    const mean = (uu + vv) / 2;
    const spread = (mean < 0 ? -1 : 1) * Math.sqrt((uu - mean) ** 2 + uv * uv);
    const first = mean + spread;
    // Either row of S - first is square to the direction; the longer is the more exact.
    const isByU = Math.abs(first - uu) > Math.abs(first - vv);
    const u = isByU ? uv : first - vv || Number(spread === 0);
    const v = isByU ? first - uu : uv;
    const length = Math.sqrt(u * u + v * v);
    values[2 * vertex] = first;
    values[2 * vertex + 1] = mean - spread;
    for (let axis = 0; axis < 3; axis++)
      directions[3 * vertex + axis] = (u * frame[axis] + v * frame[3 + axis]) / length;
  }
  return { values, directions };
}

/** xx, yy, zz, xy, yz and zx at each vertex. */
function fitTensors({ positions: p, normals: n, starts, others }: SmoothMesh): Float32Array {
  const tensors = new Float32Array(2 * p.length);
  const f = new Float64Array(6);
  for (let vertex = 0, a = 0; a < p.length; vertex++, a += 3) {
    setTangents(f, n, a);
    // The normal equations, for S = [e f; f g] and steps (u, v) that turn the normal by (du, dv).
    let uu = 0;
    let uv = 0;
    let vv = 0;
    let forE = 0;
    let forF = 0;
    let forG = 0;
    for (let at = starts[vertex]; at < starts[vertex + 1]; at++) {
      const b = 3 * others[at];
      const x = p[b] - p[a];
      const y = p[b + 1] - p[a + 1];
      const z = p[b + 2] - p[a + 2];
      const u = x * f[0] + y * f[1] + z * f[2];
      const v = x * f[3] + y * f[4] + z * f[5];
      const du = n[b] * f[0] + n[b + 1] * f[1] + n[b + 2] * f[2];
      const dv = n[b] * f[3] + n[b + 1] * f[4] + n[b + 2] * f[5];
      const weight = 1 / Math.sqrt(x * x + y * y + z * z);
      if (weight === Infinity) continue;
      uu += weight * u * u;
      uv += weight * u * v;
      vv += weight * v * v;
      forE += weight * u * du;
      forF += weight * (v * du + u * dv);
      forG += weight * v * dv;
    }
    const damping = DAMPING * (uu + vv);
    if (!(damping > 0)) continue;
    uu += damping;
    vv += damping;
    const mixed = (forF - (uv * forE) / uu - (uv * forG) / vv) / (uu + vv - (uv * uv) / uu - (uv * uv) / vv);
    const e = (forE - uv * mixed) / uu;
    const g = (forG - uv * mixed) / vv;
    for (let i = 0, j = 1; i < 3; i++, j = i === 2 ? 0 : i + 1) {
      const byU = e * f[i] + mixed * f[3 + i];
      const byV = mixed * f[i] + g * f[3 + i];
      tensors[2 * a + i] = byU * f[i] + byV * f[3 + i];
      tensors[2 * a + 3 + i] = byU * f[j] + byV * f[3 + j];
    }
  }
  return tensors;
}

/** Two unit tangents, without branches (Duff et al. 2017). */
function setTangents(frame: Float64Array, normals: Float32Array, at: number): void {
  const x = normals[at];
  const y = normals[at + 1];
  const sign = normals[at + 2] < 0 ? -1 : 1;
  const k = -1 / (sign + normals[at + 2]);
  frame[0] = 1 + sign * x * x * k;
  frame[1] = sign * x * y * k;
  frame[2] = -sign * x;
  frame[3] = x * y * k;
  frame[4] = sign + y * y * k;
  frame[5] = -y;
}

/** aᵀ T b, for the tensor that starts at `at` and the vectors of `f` that start at `a` and `b`. */
function between(t: Float32Array, at: number, f: Float64Array, a: number, b: number): number {
  return (
    f[a] * (t[at] * f[b] + t[at + 3] * f[b + 1] + t[at + 5] * f[b + 2]) +
    f[a + 1] * (t[at + 3] * f[b] + t[at + 1] * f[b + 1] + t[at + 4] * f[b + 2]) +
    f[a + 2] * (t[at + 5] * f[b] + t[at + 4] * f[b + 1] + t[at + 2] * f[b + 2])
  );
}
