import { AnimationClip, type Bone, type Object3D, Skeleton, type SkinnedMesh, type SpotLight } from 'three';
import { trackTarget } from './animation/tracks.js';
import type { Model } from './model.js';

/** New objects, skeletons and clips. Geometry, materials and textures are shared: replace them, never change them. */
export function cloneModel(model: Model): Model {
  const copies = new Map<string, Object3D>();
  function copyTree(object: Object3D): Object3D {
    const copy = object.clone(false);
    copies.set(object.uuid, copy);
    for (const child of object.children) copy.add(copyTree(child));
    return copy;
  }
  const root = copyTree(model.root);
  const copyOf = (object: Object3D): Object3D => copies.get(object.uuid) ?? object;
  model.root.traverse((object) => {
    const { skeleton, target } = object as SkinnedMesh & SpotLight;
    const copy = copyOf(object) as SkinnedMesh & SpotLight;
    if (skeleton) copy.skeleton = new Skeleton(skeleton.bones.map(copyOf) as Bone[], skeleton.boneInverses);
    if (target) copy.target = copyOf(target);
  });
  const clips = model.clips.map(({ name, duration, tracks }) => {
    const retargeted = tracks.map((track) => {
      const { uuid, property } = trackTarget(track);
      return Object.assign(track.clone(), { name: `${copies.get(uuid)?.uuid ?? uuid}.${property}` });
    });
    return new AnimationClip(name, duration, retargeted);
  });
  return { ...model, root, clips, warnings: [...model.warnings] };
}
