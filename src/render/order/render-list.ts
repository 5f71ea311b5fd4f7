import {
  type Camera,
  type Group,
  type InstancedMesh,
  type Material,
  Matrix4,
  type MeshPhysicalMaterial,
  type Object3D,
  Vector4,
} from 'three';
import type { DrawnMesh } from '../passes/frame.js';
import type { Drawable } from '../passes/geometry/flat-scene.js';

/** Those of an object's materials that are drawn together. */
export interface Item {
  object: Drawable;
  /** One for each of its own, with gaps. */
  materials: (Material | undefined)[];
  /** The first, which speaks for them all. */
  material: Material;
  /** It is drawn after all that is opaque, from back to front. */
  isBlended: boolean;
  /** Unset where three draws it. */
  surface?: DrawnMesh;
  groupOrder: number;
  z: number;
  /** Its place in the sorted list. */
  order: number;
}

const middle = new Vector4();

/** Whether three draws it after the opaque things. */
export function isDrawnLate(material: Material): boolean {
  return material.transparent || (material as MeshPhysicalMaterial).transmission > 0;
}

export function itemOf(
  object: Drawable,
  materials: (Material | undefined)[],
  isBlended: boolean,
  surface?: DrawnMesh,
): Item | undefined {
  const material = materials.find(Boolean);
  return (
    material && { object, materials, material, isBlended, surface, groupOrder: groupOrderOf(object), z: 0, order: 0 }
  );
}

/** The `renderOrder` of the nearest group above it. */
export function groupOrderOf(object: Object3D): number {
  let holder = object.parent;
  while (holder && !(holder as Group).isGroup) holder = holder.parent;
  return holder?.renderOrder ?? 0;
}

/** Sorts in place as three does, but with transmissive things among the transparent, so that those show through. */
export function sortAsThree(items: Item[], camera: Camera, sortsObjects: boolean): void {
  const clipFromWorld = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  for (const item of items) item.z = middleOf(item.object).applyMatrix4(clipFromWorld).z;
  const inList = (a: Item, b: Item): number =>
    a.groupOrder - b.groupOrder ||
    a.object.renderOrder - b.object.renderOrder ||
    (a.isBlended ? b.z - a.z : a.material.id - b.material.id || a.z - b.z) ||
    a.object.id - b.object.id;
  items.sort((a, b) => Number(a.isBlended) - Number(b.isBlended) || (sortsObjects ? inList(a, b) : 0));
  for (const [order, item] of items.entries()) item.order = order;
}

function middleOf(object: Drawable): Vector4 {
  middle.set(0, 0, 0, 1);
  if (!('isSprite' in object)) {
    const bounded =
      (object as InstancedMesh).boundingSphere === undefined ? object.geometry : (object as InstancedMesh);
    if (bounded.boundingSphere === null) bounded.computeBoundingSphere();
    const center = bounded.boundingSphere?.center;
    if (center) middle.set(center.x, center.y, center.z, 1);
  }
  return middle.applyMatrix4(object.matrixWorld);
}
