import { BackSide, type Camera, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import { isStencilled } from '../../mesh/materials/surface-kind.js';
import { posedBounds } from '../../mesh/measure/posed-bounds.js';
import type { DrawnMesh } from '../passes/frame.js';
import type { Item } from './render-list.js';

/** Whether it is a dome or a box that is seen from within, and that has its colour from no light. */
export function mayBeSky({ material }: Mesh): boolean {
  return !Array.isArray(material) && material.side === BackSide && !('emissive' in material);
}

/** The meshes that lie behind all else, as a sky does. `opaque` is sorted. */
export function backdropsAmong(opaque: readonly Item[], surfaces: readonly DrawnMesh[], camera: Camera): Set<Item> {
  const backdrops = new Set<Item>();
  let isFirst = true;
  for (const item of opaque) {
    const { object, material, surface } = item;
    const hides = material.depthTest && material.depthWrite;
    if ('isMesh' in object && material.colorWrite && !isStencilled(material)) {
      const isPutFirst = item.groupOrder < 0 || object.renderOrder < 0 || !object.frustumCulled;
      const isDome = mayBeSky(object as Mesh) && encloses(object as Mesh, [camera]);
      const isSky =
        'isSky' in object ||
        (isDome &&
          (!hides ||
            encloses(
              object as Mesh,
              surfaces.map(({ mesh }) => mesh),
            )));
      if (isSky || (!surface && !hides && isFirst && isPutFirst)) backdrops.add(item);
    }
    isFirst &&= !hides || backdrops.has(item);
  }
  return backdrops;
}

function encloses(mesh: Mesh, objects: readonly Object3D[]): boolean {
  const [box, localFromWorld, place] = [
    posedBounds(mesh),
    new Matrix4().copy(mesh.matrixWorld).invert(),
    new Vector3(),
  ];
  return objects.every(({ matrixWorld }) =>
    box.containsPoint(place.setFromMatrixPosition(matrixWorld).applyMatrix4(localFromWorld)),
  );
}
