import { type BufferGeometry, Matrix3, type Matrix4 } from 'three';
import { type Moments, momentsOf } from '../mesh/moments.js';
import { cornersOf, floatsOf } from '../mesh/read-attribute.js';

const atRest = new WeakMap<BufferGeometry, Moments>();

/** The moments of a geometry, turned and scaled by a matrix but not moved. Copies of one geometry share the work. */
export function placedMoments(geometry: BufferGeometry, matrix: Matrix4): Moments {
  const measure = (linear: Matrix3): Moments =>
    momentsOf(floatsOf(geometry.attributes.position, 3), cornersOf(geometry), linear);
  const linear = new Matrix3().setFromMatrix4(matrix);
  const transposed = linear.clone().transpose();
  const { elements: metric } = transposed.clone().multiply(linear);
  const squareScale = metric[0];
  const keepsShape = metric.every(
    (value, at) => Math.abs(value - (at % 4 === 0 ? squareScale : 0)) < 1e-5 * squareScale,
  );
  if (!keepsShape) return measure(linear);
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
