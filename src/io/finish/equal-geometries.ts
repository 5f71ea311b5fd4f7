import type { BufferGeometry, Mesh, Object3D, TypedArray } from 'three';
import { addTo, grouped } from '../../mesh/grouped.js';

/** Bounds the search among different geometries that have one hash. */
const MOST_TRIED = 8;

/**
 * Many exporters write a mesh again for each copy of a part. This makes such copies instances of the first one's
 * geometry, so that its normals, topology and edges are worked out once, and the GPU holds it once.
 */
export function shareEqualGeometries(root: Object3D): void {
  const meshes = root.getObjectsByProperty('isMesh', true) as Mesh[];
  const originals = new Map<BufferGeometry, BufferGeometry>();
  const geometries = [...new Set(meshes.map(({ geometry }) => geometry))].filter(isOnlyArrays);
  for (const alike of grouped(geometries, layoutOf).values()) {
    if (alike.length < 2) continue;
    const byHash = new Map<number, BufferGeometry[]>();
    for (const geometry of alike) {
      const hash = arraysOf(geometry).reduce(hashOn, 0);
      const original = byHash
        .get(hash)
        ?.slice(-MOST_TRIED)
        .find((other) => haveEqualArrays(geometry, other));
      if (original) originals.set(geometry, original);
      else addTo(byHash, hash, geometry);
    }
  }
  for (const mesh of meshes) mesh.geometry = originals.get(mesh.geometry) ?? mesh.geometry;
}

function isOnlyArrays({ userData, morphAttributes }: BufferGeometry): boolean {
  return Object.keys(userData).length === 0 && Object.keys(morphAttributes).length === 0;
}

/** All but the numbers in the arrays. */
function layoutOf({ index, attributes, groups }: BufferGeometry): string {
  const sizes = Object.entries(attributes).map(([name, { count, itemSize }]) => `${name} ${count} ${itemSize}`);
  return `${index?.count} ${sizes} ${JSON.stringify(groups)}`;
}

function arraysOf({ index, attributes }: BufferGeometry): TypedArray[] {
  return [...Object.values(attributes), ...(index ? [index] : [])].map(({ array }) => array);
}

/** FNV-1a by words, with a shift so that sign bits do not cancel. */
function hashOn(start: number, { buffer, byteOffset, byteLength }: TypedArray): number {
  const bytes = new DataView(buffer, byteOffset, byteLength);
  let hash = start;
  for (let at = 0; at + 4 <= byteLength; at += 4)
    hash = Math.imul(hash ^ (hash >>> 15) ^ bytes.getInt32(at), 0x1000193);
  return hash;
}

function haveEqualArrays(a: BufferGeometry, b: BufferGeometry): boolean {
  const others = arraysOf(b);
  return arraysOf(a).every((array, at) => areEqual(array, others[at]));
}

function areEqual(a: TypedArray, b: TypedArray): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
