import { Bone, Group, Matrix4, type Object3D } from 'three';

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

/**
 * A file's node with what it draws: the mesh itself where that is all that it holds, else a group. A mesh never has
 * children, so that hiding or moving one part leaves the others alone.
 */
export function nodeObject(name: string, drawn: Object3D[], holdsMore: boolean, isJoint = false): Object3D {
  if (drawn.length === 1 && !holdsMore && !isJoint) return drawn[0];
  const holder = isJoint ? new Bone() : new Group();
  holder.name = name;
  for (const own of drawn) holder.add(own);
  return holder;
}
