import { Vector3 } from 'three';
import { LeastSquares } from './least-squares.js';
import type { Primitive } from './primitive.js';

const UNKNOWNS = { plane: 0, sphere: 4, cylinder: 5, cone: 6, torus: 7 };
const MOST_STEPS = 6;
/** More vertices add nothing to a fit of so few unknowns. */
const MOST_VERTICES = 48;

const system = new LeastSquares(UNKNOWNS.torus, MOST_VERTICES);
const [u, v] = [new Vector3(), new Vector3()];

/** Fits a primitive that is already near to its vertices, by Gauss-Newton steps. Gives the largest distance that is left. */
export function refine(primitive: Primitive, positions: Float32Array, vertices: number[], tolerance: number): number {
  for (let step = 0, before = Infinity; step < MOST_STEPS; step++) {
    const misfit = linearise(primitive, positions, vertices);
    // The first step may overshoot. After it, a fit that is going to be exact converges quadratically.
    if (step > 0 && (misfit < 0.1 * tolerance || (step > 1 && !(misfit < 0.5 * before)))) break;
    before = misfit;
    move(primitive, system.solve());
  }
  return misfitOf(primitive, positions, vertices);
}

export function misfitOf(primitive: Primitive, positions: Float32Array, vertices: number[]): number {
  let misfit = 0;
  for (let k = 0; k < vertices.length; k++)
    misfit = Math.max(misfit, Math.abs(primitive.measure(positions, vertices[k])));
  return misfit;
}

/** The unknowns are the offset, two shifts and two tilts of the axis, and those of the profile. Gives the misfit. */
function linearise(primitive: Primitive, positions: Float32Array, vertices: number[]): number {
  const { type, axis, outward } = primitive;
  const { row } = system;
  const isAlongX = Math.abs(axis.x) > 0.6;
  u.set(isAlongX ? 0 : 1, isAlongX ? 1 : 0, 0)
    .cross(axis)
    .normalize();
  v.crossVectors(axis, u);
  system.start(UNKNOWNS[type]);
  const count = Math.min(vertices.length, MOST_VERTICES);
  let misfit = 0;
  for (let k = 0; k < count; k++) {
    const distance = primitive.measure(positions, vertices[Math.round((k * (vertices.length - 1)) / (count - 1))]);
    const { radial, axial, normalRadial, normalAxial } = primitive;
    const moment = axial * normalRadial - radial * normalAxial;
    const alongU = outward.dot(u);
    const alongV = outward.dot(v);
    row[0] = 1;
    row[1] = normalRadial * alongU;
    row[2] = normalRadial * alongV;
    row[3] = type === 'sphere' ? normalAxial : moment * alongU;
    row[4] = moment * alongV;
    row[5] = type === 'cone' ? moment : normalAxial;
    row[6] = normalRadial;
    system.add(distance);
    misfit = Math.max(misfit, Math.abs(distance));
  }
  return misfit;
}

function move(primitive: Primitive, change: Float64Array): void {
  const { type, origin, axis } = primitive;
  primitive.offset += change[0];
  origin.addScaledVector(u, change[1]).addScaledVector(v, change[2]);
  if (type === 'sphere') {
    origin.addScaledVector(axis, change[3]);
    return;
  }
  if (type === 'cone') primitive.slant += change[5];
  if (type === 'torus') {
    origin.addScaledVector(axis, change[5]);
    primitive.ringRadius += change[6];
  }
  axis.addScaledVector(u, change[3]).addScaledVector(v, change[4]).normalize();
}
