import { type BatchedMesh, Box3, type Camera, type InstancedMesh, MathUtils, type Mesh, Sphere, Vector3 } from 'three';

/** No mesh counts as more of a subject than one of this angular radius, so that one which passes close by does not take over. */
const LARGEST_SUBJECT_RAD = 0.15;
/** Specks of this angular radius are no subject. */
const LEAST_SUBJECT_RAD = 0.01;
/** A mesh's weight falls off as this power of the cosine of its angle from the view's axis: to a half at 24°. */
const AXIS_POWER = 8;
/** A scene turns from a figure into scenery as its radius grows between these multiples of the view's half diagonal. */
const SCENERY_RADII = [1.6, 3] as const;
/** So many instances of one mesh are grass, leaves or gravel, however they are framed. */
const SCENERY_INSTANCES = 500;
const MOST_SAMPLED_MESHES = 512;

/** Neither depends on the scene's unit, and both change smoothly as the camera moves. */
export interface SubjectMeasures {
  /** One over the distance of what the camera looks at; 0 when there is nothing, and in an orthographic view. */
  subjectNearness: number;
  /** 0 for a figure that is framed whole, whose every line tells something, and 1 for a world that runs out of the picture. */
  scenery: number;
}

export function subjectOf(meshes: readonly Mesh[], camera: Camera): SubjectMeasures {
  const [sphere, box, world] = [new Sphere(), new Box3(), new Box3()];
  const stride = Math.ceil(meshes.length / MOST_SAMPLED_MESHES);
  let [nearness, weights, mostInstances] = [0, LEAST_SUBJECT_RAD ** 2, 0];
  for (let at = 0; at < meshes.length; at += stride) {
    const mesh = meshes[at];
    const bounded = 'isInstancedMesh' in mesh || 'isBatchedMesh' in mesh ? (mesh as InstancedMesh) : mesh.geometry;
    if (!bounded.boundingSphere) bounded.computeBoundingSphere();
    sphere.copy(bounded.boundingSphere as Sphere).applyMatrix4(mesh.matrixWorld);
    if (!(sphere.radius > 0)) continue;
    mostInstances = Math.max(mostInstances, (mesh as BatchedMesh).instanceCount ?? mesh.count);
    world.union(sphere.getBoundingBox(box));
    const weight = subjectWeight(sphere.applyMatrix4(camera.matrixWorldInverse));
    if (weight > 0) nearness += weight / sphere.center.length();
    weights += weight;
  }

  const projection = camera.projectionMatrix.elements;
  const isPerspective = projection[15] === 0;
  const distance = world.getCenter(new Vector3()).applyMatrix4(camera.matrixWorldInverse).length();
  const halfDiagonal = Math.hypot(1 / projection[0], 1 / projection[5]) * (isPerspective ? distance : 1);
  const radius = Math.max(...world.getSize(new Vector3())) / 2;
  const overflow = radius > 0 ? MathUtils.smoothstep(radius / halfDiagonal, ...SCENERY_RADII) : 0;
  return {
    subjectNearness: isPerspective ? nearness / weights : 0,
    scenery: mostInstances >= SCENERY_INSTANCES ? 1 : overflow,
  };
}

/** By its size on the picture. The ground, and anything else that surrounds the camera, has no one distance and does not count. */
function subjectWeight({ center, radius }: Sphere): number {
  if (center.z >= 0) return 0;
  const distance = center.length();
  return (
    Math.min(radius / distance, LARGEST_SUBJECT_RAD) ** 2 *
    (-center.z / distance) ** AXIS_POWER *
    MathUtils.smoothstep(distance / radius, 1, 2)
  );
}
