import { axesChange, type CameraSpec, viewText } from 'inkwright/figure';
import { MathUtils, Vector3 } from 'three';
import type { CameraPose } from '../engine/types.js';
import { rounded, setCamera } from './edit.js';
import { scene } from './scene.js';
import { frame, stageInfo } from './view.js';

const UNPLACED = {
  position: undefined,
  target: undefined,
  up: undefined,
  height: undefined,
  near: undefined,
  far: undefined,
};
const USUAL_FOV_DEG = 30;

/** The direction of a camera that stands along `back`, to a tenth of a degree. */
export function anglesOf(back: Vector3): { azimuthDeg: number; elevationDeg: number } {
  const { x, y, z } = back.clone().applyMatrix4(axesChange(stageInfo.value?.up ?? 'y', 'y'));
  const degrees = (radians: number): number => rounded(MathUtils.radToDeg(radians), 1, 2);
  return { azimuthDeg: degrees(Math.atan2(x, z)), elevationDeg: degrees(Math.atan2(y, Math.hypot(x, z))) };
}

export const backOf = ({ position, target }: CameraPose): Vector3 =>
  new Vector3(...position).sub(new Vector3(...target));

/** Shows the whole model from a named view or from `azimuth:elevation`. */
export function setView(view: string, gesture?: string): void {
  const projection = scene.value?.camera.projection === 'perspective' ? { projection: 'perspective' as const } : {};
  setCamera({ view, ...UNPLACED, ...projection }, gesture);
}

/** Writes a camera down as briefly as it allows. */
export function writeCamera(
  { view, position, target, height, fovDeg, projection }: CameraSpec,
  gesture?: string,
): void {
  if (!position || !target) {
    setView(viewText(view), gesture);
    return;
  }
  const size = height ?? new Vector3(...position).distanceTo(new Vector3(...target));
  const tidy = (point: readonly number[]): number[] => point.map((value) => rounded(value, size, 5));
  const lens =
    projection === 'perspective'
      ? { fov: fovDeg && rounded(fovDeg, 1, 3), height: undefined }
      : { height: height && rounded(height, size, 5) };
  setCamera({ view: undefined, projection, position: tidy(position), target: tidy(target), ...lens }, gesture);
}

export function fitModel(): void {
  if (!frame.value || !scene.value) return;
  const { camera } = scene.value;
  writeCamera({
    projection: camera.projection,
    view: camera.position ? anglesOf(backOf(frame.value.pose)) : camera.view,
  });
}

/** A placed camera keeps the size at which it shows its target. */
export function setProjection(projection: CameraSpec['projection']): void {
  const [camera, pose] = [scene.value?.camera, frame.value?.pose];
  if (!camera?.position || !pose) {
    setCamera({ projection });
    return;
  }
  const fovDeg = pose.fovDeg ?? USUAL_FOV_DEG;
  const heightPerDistance = 2 * Math.tan(MathUtils.degToRad(fovDeg / 2));
  const height = pose.height ?? backOf(pose).length() * heightPerDistance;
  const position = backOf(pose)
    .setLength(height / heightPerDistance)
    .add(new Vector3(...pose.target))
    .toArray();
  writeCamera({ ...camera, projection, position, target: pose.target, fovDeg, height });
}
