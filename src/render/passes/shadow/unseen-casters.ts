import { Box3, Frustum, Matrix4, Plane, Vector3, type Vector4 } from 'three';
import type { DrawnMesh, Frame } from '../frame.js';
import type { Bounded } from './casters.js';

/**
 * The meshes out of view whose shadow can fall on what is in it. Each one's sphere is swept away from the light, and
 * that path is clipped to the view and to the box around the receivers. `light` is as for `castersAmong`.
 */
export function unseenCasters(
  { unseen, camera }: Frame,
  receivers: readonly Bounded[],
  light: Vector4,
  isMarkedOnly: boolean,
): DrawnMesh[] {
  if (unseen.meshes.length === 0 || receivers.length === 0) return [];
  const clipFromWorld = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  const walls = [
    ...wallsAround(receivers, camera.matrixWorld),
    ...new Frustum().setFromProjectionMatrix(clipFromWorld).planes,
  ];
  const planes = Float64Array.from(walls.flatMap(({ normal, constant }) => [...normal, constant]));
  const source = light.clone().applyMatrix4(camera.matrixWorld);

  const found: DrawnMesh[] = [];
  const { meshes, spheres } = unseen;
  for (let index = 0; index < meshes.length; index++) {
    if (isMarkedOnly && !meshes[index].castShadow) continue;
    if (reaches(spheres, 4 * index, source, planes)) found.push(unseen.surfaceAt(index));
  }
  return found;
}

/** They face inward. */
function wallsAround(receivers: readonly Bounded[], worldFromView: Matrix4): Plane[] {
  const [box, point] = [new Box3(), new Vector3()];
  for (const { corners } of receivers) {
    for (const corner of corners) box.expandByPoint(point.copy(corner).applyMatrix4(worldFromView));
  }
  return [1, 0, 2].flatMap((axis) => [
    new Plane(new Vector3().setComponent(axis, 1), -box.min.getComponent(axis)),
    new Plane(new Vector3().setComponent(axis, -1), box.max.getComponent(axis)),
  ]);
}

function reaches(spheres: Float64Array, at: number, source: Vector4, planes: Float64Array): boolean {
  const x = spheres[at];
  const y = spheres[at + 1];
  const z = spheres[at + 2];
  const radius = spheres[at + 3];
  const awayX = x * source.w - source.x;
  const awayY = y * source.w - source.y;
  const awayZ = z * source.w - source.z;
  // From a light with a place, the shadow widens by its caster's radius with each such step.
  const growth = radius * source.w;
  let from = 0;
  let to = Infinity;
  for (let plane = 0; plane < planes.length && from <= to; plane += 4) {
    const inside = planes[plane] * x + planes[plane + 1] * y + planes[plane + 2] * z + planes[plane + 3] + radius;
    const rate = planes[plane] * awayX + planes[plane + 1] * awayY + planes[plane + 2] * awayZ + growth;
    if (inside < 0 && rate <= 0) return false;
    if (rate > 0) from = Math.max(from, -inside / rate);
    else if (rate < 0) to = Math.min(to, -inside / rate);
  }
  return from <= to;
}
