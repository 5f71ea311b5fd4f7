import {
  type BufferGeometry,
  DoubleSide,
  FrontSide,
  type InstancedMesh,
  type Material,
  type Mesh,
  type Object3D,
} from 'three';
import { once } from '../../../spec/once.js';
import { materialsOf } from '../../objects/materials.js';
import { findBackToBack } from './back-to-back.js';
import { findHulls } from './hulls.js';
import { type Submesh, submeshesOf } from './submesh.js';

/** Enough to win over a coincident surface, whose depths differ only by rounding. */
const IN_FRONT = { polygonOffset: true, polygonOffsetFactor: -0.05, polygonOffsetUnits: -8 };

/**
 * Most single-sided materials are so by default, on meshes whose flipped triangles and open sheets must still draw.
 * So back faces are culled only where the author relied on it, and would otherwise cover what was meant to be seen.
 * Gives the geometries whose winding therefore matters.
 */
export function settleCulling(root: Object3D): Set<BufferGeometry> {
  const meshes: Mesh[] = [];
  root.traverseVisible((object) => {
    if ((object as Mesh).isMesh) meshes.push(object as Mesh);
  });
  const isSingleSided = ({ side }: Material): boolean => side === FrontSide;
  const mayCover = meshes.flatMap(materialsOf).length > 1 && meshes.flatMap(materialsOf).some(isSingleSided);
  const submeshes = mayCover ? submeshesOf(meshes) : [];
  const backed = findBackToBack(submeshes).filter(({ material }) => isSingleSided(material));
  const isBacked = new Set(backed);
  const placedOnce = submeshes.filter(
    (submesh) => !isBacked.has(submesh) && !(submesh.mesh as InstancedMesh).isInstancedMesh,
  );
  const hulls = findHulls(placedOnce).filter(({ material }) => isSingleSided(material));

  root.traverse((object) => {
    if ((object as Mesh).isMesh) for (const material of materialsOf(object)) material.side = DoubleSide;
  });
  cull(backed, IN_FRONT);
  cull(hulls, { userData: { isHull: true } });
  return new Set([...backed, ...hulls].map(({ mesh }) => mesh.geometry));
}

function cull(submeshes: Submesh[], settings: Partial<Material>): void {
  const culledCopy = once((source: Material) =>
    Object.assign(source.clone(), settings, {
      side: FrontSide,
      userData: { ...source.userData, ...settings.userData },
    }),
  );
  for (const { mesh, material, slot } of submeshes) {
    mesh.material = Array.isArray(mesh.material)
      ? mesh.material.with(slot, culledCopy(material))
      : culledCopy(material);
  }
}
