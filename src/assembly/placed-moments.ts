import { type BufferGeometry, Matrix3, type Matrix4 } from 'three';
import { type Moments, momentsOf } from '../mesh/measure/moments.js';
import { cornersOf, floatsOf } from '../mesh/read-attribute.js';

const atRest = new WeakMap<BufferGeometry, Moments>();

/** The moments of a geometry, turned and scaled by a matrix but not moved. Copies of one geometry share the work. */
export function placedMoments(geometry: BufferGeometry, matrix: Matrix4): Moments {
  const measure = (linear: Matrix3): Moments =>
    momentsOf(floatsOf(geometry.attributes.position, 3), cornersOf(geometry), linear);
  const linear = new Matrix3().setFromMatrix4(matrix);
  if (!isSimilarity(linear, 1e-5)) return measure(linear);
  const transposed = linear.clone().transpose();
  const [squareScale] = transposed.clone().multiply(linear).elements;
  const rest = atRest.get(geometry) ?? measure(new Matrix3());
  atRest.set(geometry, rest);
  return {
    area: rest.area * squareScale,
    centroid: rest.centroid.clone().applyMatrix3(linear),
    spread: linear.clone().multiply(rest.spread).multiply(transposed),
    facing: linear
      .clone()
      .multiply(rest.facing)
      .multiply(transposed)
      .multiplyScalar(1 / squareScale),
    skew: rest.skew.clone().applyMatrix3(linear).multiplyScalar(squareScale),
  };
}

/** Whether a matrix only turns, mirrors and scales evenly, to within this share of its square scale. */
export function isSimilarity(linear: Matrix3, tolerance: number): boolean {
  const { elements: metric } = linear.clone().transpose().multiply(linear);
  return metric.every((value, at) => Math.abs(value - (at % 4 === 0 ? metric[0] : 0)) < tolerance * metric[0]);
}
