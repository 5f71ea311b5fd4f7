import {
  type Camera,
  type Color,
  InstancedMesh,
  LineSegments,
  type Material,
  Matrix4,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
} from 'three';
import { overlayOf } from '../../mesh/materials/overlay-material.js';
import { once } from '../../spec/once.js';
import type { InkOptions } from '../../spec/part.js';
import { bake } from '../section/bake.js';
import { eachMaterial, type Shown, shownIn } from './emphasised.js';
import { piecesOf, tintOf } from './pieces.js';
import { type SectionFrame, sideOf } from './planes.js';
import { boxIn } from './solids.js';

/** A mesh, an instance or a guide as it stood at one moment. Its `matrix` is its place in the world. */
export interface Still {
  object: Mesh | LineSegments;
  source: Object3D;
  instance?: number;
}

/** What the camera shows of the scene, with its matrices brought up to date. */
export function shownNow(scene: Object3D, camera: Camera): Shown[] {
  if (scene.matrixWorldAutoUpdate) scene.updateMatrixWorld();
  if (camera.parent === null && camera.matrixWorldAutoUpdate) camera.updateMatrixWorld();
  return shownIn(scene, camera);
}

/**
 * Copies of the meshes and guides that share their geometry, but move no more. Instances stay together unless a section
 * has to tell them apart.
 */
export function stillsOf(shown: readonly Shown[], frame?: SectionFrame): Still[] {
  const tinted = once((material: Material) => once((_hex: number) => overlayOf(material)));
  const withTint = (material: Material, tint: Color): Material => {
    const { color } = material as MeshStandardMaterial;
    return Object.assign(tinted(material)(tint.getHex()), color && { color: color.clone().multiply(tint) });
  };
  return shown.flatMap(({ object: source, options }): Still[] => {
    const place = (object: Still['object'], matrix: Matrix4, instance?: number): Still => ({
      object: placed(object, source, options, matrix),
      source,
      instance,
    });
    if ('isLineSegments' in source && options.guide)
      return [place(new LineSegments(source.geometry, source.material), source.matrixWorld)];
    if (!('isMesh' in source) || !source.geometry.attributes.position?.count) return [];
    const mesh = source as InstancedMesh;
    const isCut = frame && options.section !== false && sideOf(boxIn(frame, mesh), frame.planes) !== 'kept';
    if (mesh.isInstancedMesh && !mesh.morphTexture && !isCut) {
      const copy = Object.assign(new InstancedMesh(mesh.geometry, mesh.material, 0), {
        count: mesh.count,
        instanceMatrix: mesh.instanceMatrix.clone(),
        instanceColor: mesh.instanceColor?.clone() ?? null,
      });
      return [place(copy, mesh.matrixWorld)];
    }
    return Array.from(piecesOf(mesh), ({ geometry, worldFromLocal, instance, posed }) => {
      const tint = tintOf(mesh, instance);
      const material = tint ? eachMaterial(mesh.material, (own) => withTint(own, tint)) : mesh.material;
      return place(new Mesh(posed ? bake(posed, new Matrix4()) : geometry, material), worldFromLocal, instance);
    });
  });
}

/** Gives a copy the look and the place of its source. */
export function placed<T extends Object3D>(copy: T, source: Object3D, ink: InkOptions | false, matrix: Matrix4): T {
  const { name, castShadow, receiveShadow, renderOrder, frustumCulled } = source;
  Object.assign(copy, { name, castShadow, receiveShadow, renderOrder, frustumCulled, matrixAutoUpdate: false });
  copy.userData = { ink };
  copy.layers.mask = source.layers.mask;
  copy.matrixWorld.copy(copy.matrix.copy(matrix));
  return copy;
}
