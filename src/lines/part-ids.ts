import type { Object3D } from 'three';

/**
 * What tells each object of a scene from the others, in a copy of the scene too. A stage gives its objects a
 * `userData.inkId`; any other object is known by its place in the order of `traverse`.
 */
export function partIdsOf(scene: Object3D): Map<Object3D, string> {
  const ids = new Map<Object3D, string>();
  scene.traverse((object) => ids.set(object, object.userData.inkId ?? String(ids.size)));
  return ids;
}

export function objectsById(scene: Object3D): Map<string, Object3D> {
  return new Map([...partIdsOf(scene)].map(([object, id]) => [id, object]));
}
