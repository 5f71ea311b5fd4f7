import {
  BatchedMesh,
  type Camera,
  type DirectionalLight,
  InstancedMesh,
  type Light,
  Line,
  LineLoop,
  LineSegments,
  Mesh,
  Object3D,
  Points,
  type ShaderMaterial,
  SkinnedMesh,
  Sprite,
  type Texture,
} from 'three';
import { withoutUserData } from '../../../mesh/without-user-data.js';
import { placed } from '../../../stage/live/still.js';
import type { StageCamera } from '../../../stage/types.js';

/** A copy is of three's own class, since a subclass may want arguments. The more special come first. */
const CLASSES: Record<string, new (...none: never[]) => Object3D> = {
  isSprite: Sprite,
  isPoints: Points,
  isLineSegments: LineSegments,
  isLineLoop: LineLoop,
  isLine: Line,
  isInstancedMesh: InstancedMesh,
  isSkinnedMesh: SkinnedMesh,
  isBatchedMesh: BatchedMesh,
};

/** Its pixels exist only in the host's GL context, and the image is drawn in another. */
export const isRendered = (value: unknown): boolean => (value as Texture | null)?.isRenderTargetTexture === true;

/** For three to draw into the image under the lines. */
export function unstyledCopyOf(source: Mesh): Object3D {
  const Class = Object.entries(CLASSES).find(([flag]) => flag in source)?.[1] ?? Mesh;
  const copy = 'isSky' in source ? skyLike(source) : new Class().copy(withoutUserData(source), false);
  return placed(copy, source, source.userData.ink === false ? false : {}, source.matrixWorld);
}

/** With its target, if it has one. */
export function lightCopies(source: Light): Object3D[] {
  const { target } = source as DirectionalLight;
  const bare = Object.assign(withoutUserData(source), target && { target: new Object3D() });
  const light = placed(bare.clone(false), source, {}, source.matrixWorld);
  return target ? [light, placed((light as DirectionalLight).target, target, {}, target.matrixWorld)] : [light];
}

/** A copy of the camera that stands still. */
export function stillCameraOf(source: Camera): StageCamera {
  const camera = new (source.constructor as new () => StageCamera)().copy(withoutUserData(source) as never, false);
  source.matrixWorld.decompose(camera.position, camera.quaternion, camera.scale);
  camera.matrixAutoUpdate = true;
  camera.updateMatrixWorld(true);
  return camera;
}

/** three's Sky bakes its clouds once, in the first GL context that draws it. So ours needs one of its own. */
function skyLike(source: Mesh): Mesh {
  let Sky = source.constructor as new () => Mesh;
  while ('SkyShader' in Object.getPrototypeOf(Sky)) Sky = Object.getPrototypeOf(Sky);
  const sky = new Sky();
  const [material, { vertexShader, fragmentShader, defines, uniforms }] = [
    sky.material,
    source.material,
  ] as ShaderMaterial[];
  const settings = Object.entries(uniforms).filter(([, { value }]) => !isRendered(value));
  Object.assign(material, { vertexShader, fragmentShader, defines });
  for (const [name, { value }] of settings)
    material.uniforms[name] = { value: value?.isVector3 ? value.clone() : value };
  return sky;
}
