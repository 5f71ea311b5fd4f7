import type { MeshStandardMaterial, Object3D, SkinnedMesh } from 'three';
import { materialsOf } from '../io/objects/materials.js';

/** All that a renderer may hold on the GPU for a stage's scene. */
export function resourcesOf(scene: Object3D): Set<{ dispose(): void }> {
  const resources = new Set<{ dispose(): void }>();
  scene.traverse((object) => {
    const { geometry, skeleton } = object as SkinnedMesh;
    const materials = materialsOf(object) as MeshStandardMaterial[];
    for (const resource of [geometry, skeleton, ...materials.flatMap((one) => [one, one.map, one.alphaMap])]) {
      if (resource) resources.add(resource);
    }
  });
  return resources;
}
