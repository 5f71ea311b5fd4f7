import { Box3, Sphere, Vector3 } from 'three';
import { posedBounds } from '../../../mesh/measure/posed-bounds.js';
import type { Frame } from '../frame.js';

/** In view space, roughly round all meshes. Those out of view count too, so it stays as it is when the camera turns. */
export function sceneBoundsOf({ meshes, unseen, camera }: Frame): Sphere {
  const [sphere, point, box] = [new Sphere(), new Vector3(), new Box3()];
  const seen = meshes.flatMap((mesh) => {
    const { center, radius } = posedBounds(mesh).getBoundingSphere(sphere).applyMatrix4(mesh.matrixWorld);
    return radius >= 0 && radius < Infinity ? [center.x, center.y, center.z, radius] : [];
  });
  const lists = [seen, unseen.spheres.subarray(0, 4 * unseen.meshes.length)];
  for (const list of lists) {
    for (let at = 0; at < list.length; at += 4) {
      box.expandByPoint(point.fromArray(list, at).addScalar(list[at + 3]));
      box.expandByPoint(point.addScalar(-2 * list[at + 3]));
    }
  }
  const middle = box.getCenter(new Vector3());
  let squared = 0;
  for (const list of lists) {
    // As far as the rim of a wall that faces the middle.
    for (let at = 0; at < list.length; at += 4)
      squared = Math.max(squared, point.fromArray(list, at).distanceToSquared(middle) + list[at + 3] ** 2);
  }
  return sphere.set(middle.applyMatrix4(camera.matrixWorldInverse), Math.sqrt(squared));
}
