import { FrontSide, type Material } from 'three';
import { addTo } from '../../mesh/grouped.js';
import { cornersOf, floatsOf } from '../../mesh/read-attribute.js';
import type { MeshSource } from '../project/gather.js';
import { turnedAway } from '../project/hulls.js';
import type { View } from '../view.js';

/** A reader marks so each side of a sheet that is stored once for each of its colours. */
const isOneSide = (material?: Material): boolean => material?.side === FrontSide && material.polygonOffset;

export const hasSides = ({ materialRoles }: MeshSource): boolean =>
  materialRoles.some((materialRole) => isOneSide(materialRole?.material));

/**
 * Tells which of a mesh's materials shows on a triangle of its topology, or -1. Of a two-sided sheet, the topology keeps
 * only one side, which may be the one that is turned away.
 */
export function shownMaterials(mesh: MeshSource, view: View): (triangle: number) => number {
  const { geometry, materialRoles, materialOfTriangle, placement } = mesh;
  const ownOf = (triangle: number): number => (materialOfTriangle ? materialOfTriangle[triangle] : 0);
  if (!hasSides(mesh)) return ownOf;
  const [positions, corners] = [floatsOf(geometry.attributes.position, 3), cornersOf(geometry)];
  const placeOf = (first: number): string =>
    [0, 1, 2]
      .map((k) => positions.subarray(3 * corners[first + k], 3 * corners[first + k] + 3).join())
      .sort()
      .join();
  const materialsAt = new Map<string, number[]>();
  for (const { start, count, materialIndex = 0 } of materialOfTriangle ? geometry.groups : []) {
    const end = isOneSide(materialRoles[materialIndex]?.material) ? Math.min(start + count, corners.length) : 0;
    for (let first = start; first < end; first += 3) addTo(materialsAt, placeOf(first), materialIndex);
  }
  const isTurnedAway = turnedAway(mesh, view);
  return (triangle) => {
    const own = ownOf(triangle);
    if (!isOneSide(materialRoles[own]?.material) || !isTurnedAway(triangle)) return own;
    return (
      materialsAt.get(placeOf(3 * placement.topology.sourceTriangles[triangle]))?.find((other) => other !== own) ?? -1
    );
  };
}
