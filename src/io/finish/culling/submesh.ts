import type { Material, Mesh } from 'three';
import { cornersOf } from '../../../mesh/read-attribute.js';
import { once } from '../../../spec/once.js';

/** The triangles of one mesh that have one of its materials. */
export interface Submesh {
  mesh: Mesh;
  material: Material;
  /** The material's place in the mesh's list. */
  slot: number;
  positions: ArrayLike<number>;
  /** Meshes of one geometry share this array. */
  corners: Uint32Array;
}

export function submeshesOf(meshes: Mesh[]): Submesh[] {
  const runsOf = once((geometry: Mesh['geometry']) =>
    (geometry.groups.length > 0 ? geometry.groups : [{ start: 0, count: Infinity, materialIndex: 0 }])
      .map((group) => ({ slot: group.materialIndex ?? 0, corners: cornersOf(geometry, group) }))
      .filter(({ corners }) => corners.length > 0),
  );
  return meshes.flatMap((mesh) =>
    runsOf(mesh.geometry).map(({ slot, corners }) => ({
      mesh,
      slot,
      material: Array.isArray(mesh.material) ? mesh.material[slot] : mesh.material,
      positions: mesh.geometry.attributes.position.array,
      corners,
    })),
  );
}

/** The first corners of at most so many triangles, evenly spread. */
export function sampleTriangles({ corners }: Submesh, most: number): number[] {
  const length = Math.min(most, corners.length / 3);
  return Array.from({ length }, (_, sample) => 3 * Math.floor((sample * corners.length) / 3 / length));
}
