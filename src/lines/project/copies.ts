import { Vector3 } from 'three';
import { addTo, grouped } from '../../mesh/grouped.js';
import type { View } from '../view.js';
import type { MaterialRole, MeshSource } from './gather.js';

/** Bounds the search among different meshes that start at one point. */
const MOST_TRIED = 8;

/**
 * Leaves out each mesh that repeats an earlier one in the same place. It has no line of its own and hides nothing more,
 * but would be tried against every other copy.
 */
export function withoutCopies(meshes: MeshSource[], view: View): MeshSource[] {
  const copies = new Set<MeshSource>();
  const start = new Float64Array(3);
  for (const alike of grouped(meshes, ({ placement }) => placement.topology.triangles.length).values()) {
    if (alike.length < 2) continue;
    const originals = new Map<number, MeshSource[]>();
    for (const mesh of alike) {
      view.project(Float64Array.from(vertexOf(mesh, 0, point)), start, 0, 1);
      const key = Math.floor(start[0] + 0.382) * 2 ** 20 + Math.floor(start[1] + 0.382);
      const tolerance = (0.25 * view.tolerancePx) / view.pxPerUnitAt(start[2]);
      const earlier = originals.get(key)?.slice(-MOST_TRIED);
      if (earlier?.some((other) => coincide(mesh, other, tolerance) && drawAlike(mesh, other))) copies.add(mesh);
      else addTo(originals, key, mesh);
    }
  }
  return meshes.filter((mesh) => !copies.has(mesh));
}

const [point, otherPoint] = [new Vector3(), new Vector3()];

function vertexOf(
  { placement: { topology, positions, worldFromLocal } }: MeshSource,
  corner: number,
  result: Vector3,
): Vector3 {
  return result.fromArray(positions, 3 * topology.triangles[corner]).applyMatrix4(worldFromLocal);
}

function coincide(a: MeshSource, b: MeshSource, tolerance: number): boolean {
  return a.placement.topology.triangles.every(
    (_, corner) => vertexOf(a, corner, point).distanceToSquared(vertexOf(b, corner, otherPoint)) <= tolerance ** 2,
  );
}

function drawAlike(a: MeshSource, b: MeshSource): boolean {
  const isSame = (own?: MaterialRole, other?: MaterialRole): boolean =>
    own?.role === other?.role &&
    own?.material.userData.isHull === other?.material.userData.isHull &&
    own?.clipping.any === other?.clipping.any &&
    !(own?.clipping.all.length || other?.clipping.all.length || own?.cutout || other?.cutout);
  return (
    a.creaseAngleDeg === b.creaseAngleDeg &&
    a.isMerged === b.isMerged &&
    a.hasLines === b.hasLines &&
    a.materialRoles.length === b.materialRoles.length &&
    a.materialRoles.every((materialRole, k) => isSame(materialRole, b.materialRoles[k])) &&
    (a.materialOfTriangle?.every((materialRole, triangle) => materialRole === b.materialOfTriangle?.[triangle]) ??
      !b.materialOfTriangle)
  );
}
