import { type Bone, Matrix4, type Mesh, type Object3D, Skeleton, SkinnedMesh } from 'three';
import { damaged } from './faults.js';

/** A skinned mesh in the likeness of a plain one whose geometry has joints and weights. */
export function asSkinned({ name, geometry, material }: Mesh): SkinnedMesh {
  const mesh = new SkinnedMesh(geometry, material);
  mesh.name = name;
  mesh.normalizeSkinWeights();
  return mesh;
}

/** A vertex ends in the world at `joint.matrixWorld × jointFromMesh × position`, whatever the mesh's own place. */
export function bindSkin(mesh: SkinnedMesh, joints: Object3D[], jointsFromMesh: Matrix4[]): void {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  for (let at = 0; at < skinIndex.array.length; at++) {
    if (joints[skinIndex.array[at]]) continue;
    if (skinWeight.array[at] !== 0) throw damaged(`${mesh.name || 'a mesh'} is bound to a joint that does not exist`);
    skinIndex.array[at] = 0;
  }
  mesh.bind(new Skeleton(joints as Bone[], jointsFromMesh), new Matrix4());
  // Its bounds change with every pose.
  mesh.frustumCulled = false;
}
