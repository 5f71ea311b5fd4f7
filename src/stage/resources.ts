import type { MeshStandardMaterial, Object3D, SkinnedMesh } from 'three';
import { materialsOf, TEXTURE_SLOTS } from '../io/objects/materials.js';

/** All that a renderer may hold on the GPU for a stage's scene. */
export function resourcesOf(scene: Object3D): Set<{ dispose(): void }> {
  const resources = new Set<{ dispose(): void }>();
  scene.traverse((object) => {
    const { geometry, skeleton } = object as SkinnedMesh;
    const materials = materialsOf(object) as MeshStandardMaterial[];
    for (const resource of [
      geometry,
      skeleton,
      ...materials.flatMap((one) => [one, ...TEXTURE_SLOTS.map((slot) => one[slot])]),
    ]) {
      if (resource) resources.add(resource);
    }
  });
  return resources;
}
