import { Matrix4, type Object3D } from 'three';

/** Gives an object the place that a matrix states. One that shears or flattens is kept as the matrix itself. */
export function placeBy(object: Object3D, parentFromObject: Matrix4): void {
  const { position, quaternion, scale } = object;
  parentFromObject.decompose(position, quaternion, scale);
  const rebuilt = new Matrix4().compose(position, quaternion.normalize(), scale).elements;
  const tolerance = 1e-4 * parentFromObject.getMaxScaleOnAxis();
  if (parentFromObject.elements.every((value, at) => Math.abs(value - rebuilt[at]) <= tolerance)) return;
  object.matrix.copy(parentFromObject);
  object.matrixAutoUpdate = false;
}
