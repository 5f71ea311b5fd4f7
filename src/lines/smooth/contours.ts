import type { Vector4 } from 'three';
import type { SmoothMesh } from '../../mesh/fields/smooth/smooth-mesh.js';
import { type Crossing, ZeroSet } from './zero-set.js';

/** The unit vector from each vertex to the eye, which is homogeneous. */
export function toEyeOf({ positions }: SmoothMesh, eye: Vector4): Float32Array {
  const toEye = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const x = eye.x - eye.w * positions[at];
    const y = eye.y - eye.w * positions[at + 1];
    const z = eye.z - eye.w * positions[at + 2];
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    toEye[at] = x / length;
    toEye[at + 1] = y / length;
    toEye[at + 2] = z / length;
  }
  return toEye;
}

/** n · v at each vertex. */
export function facingsOf({ normals: n }: SmoothMesh, v: Float32Array): Float32Array {
  const facings = new Float32Array(n.length / 3);
  for (let at = 0; at < n.length; at += 3)
    facings[at / 3] = n[at] * v[at] + n[at + 1] * v[at + 1] + n[at + 2] * v[at + 2];
  return facings;
}

/**
 * Where n · v, interpolated over the triangles, is zero (Hertzmann and Zorin 2000). Unlike the edges between front and
 * back faces, these curves never fork. They run with the front on their left, as seen from outside.
 */
export function traceContours({ triangles }: SmoothMesh, facings: Float32Array): Crossing[][] {
  const zeros = new ZeroSet(facings.length);
  for (let at = 0; at < triangles.length; at += 3) {
    let leaving = -1;
    let entering = -1;
    for (let k = 0; k < 3; k++) {
      const a = triangles[at + k];
      const b = triangles[at + ((k + 1) % 3)];
      if (facings[a] > 0 === facings[b] > 0) continue;
      const crossing = zeros.crossing(a, b, facings[a], facings[b]);
      if (facings[a] > 0) leaving = crossing;
      else entering = crossing;
    }
    if (leaving >= 0) zeros.link(leaving, entering);
  }
  return zeros.chains();
}
