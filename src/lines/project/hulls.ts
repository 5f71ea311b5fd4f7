import { Triangle, Vector3 } from 'three';
import { cornersOf, floatsOf } from '../../mesh/read-attribute.js';
import type { View } from '../view.js';
import type { MaterialRole, MeshSource } from './gather.js';

/** Tells which triangles of an inside-out hull show their backs, and so are not drawn. Undefined if the mesh has none. */
export function hullCulling(
  source: MeshSource,
  view: View,
): ((materialRole: MaterialRole, triangle: number) => boolean) | undefined {
  if (!source.materialRoles.some((materialRole) => materialRole?.material.userData.isHull)) return undefined;
  const isTurnedAway = turnedAway(source, view);
  return ({ material }, triangle) => Boolean(material.userData.isHull) && isTurnedAway(triangle);
}

/** Tells which triangles of the topology show their backs, as the file winds them. */
export function turnedAway({ geometry, placement }: MeshSource, { eye }: View): (triangle: number) => boolean {
  const { topology, positions, worldFromLocal } = placement;
  const [written, writtenCorners] = [floatsOf(geometry.attributes.position, 3), cornersOf(geometry)];
  const localEye = eye.clone().applyMatrix4(worldFromLocal.clone().invert());
  const toEye = new Vector3();
  const [face, normal, writtenNormal] = [new Triangle(), new Vector3(), new Vector3()];
  const normalOf = (points: ArrayLike<number>, corners: Uint32Array, triangle: number, result: Vector3): Vector3 => {
    for (const [k, point] of [face.a, face.b, face.c].entries()) point.fromArray(points, 3 * corners[3 * triangle + k]);
    return face.getNormal(result);
  };
  return (triangle) => {
    // The topology winds a closed shell outwards, whatever the file did.
    normalOf(written, writtenCorners, topology.sourceTriangles[triangle], writtenNormal);
    const sign = normalOf(topology.positions, topology.triangles, triangle, normal).dot(writtenNormal);
    normalOf(positions, topology.triangles, triangle, normal);
    toEye.copy(localEye).addScaledVector(face.a, -eye.w);
    return sign * normal.dot(toEye) <= 0;
  };
}
