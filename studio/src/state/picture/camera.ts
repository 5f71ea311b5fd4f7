import { axesChange, type CameraSpec, type PartRule, upVector, type Vec3, viewText } from 'inkwright/figure';
import { MathUtils, Vector3 } from 'three';
import type { CameraPose } from '../../engine/types.js';
import { editScene, rounded, setCamera } from '../edit.js';
import { scene } from '../scene.js';
import { frame, stageInfo } from '../view.js';

const UNPLACED = {
  position: undefined,
  target: undefined,
  up: undefined,
  height: undefined,
  near: undefined,
  far: undefined,
  steady: undefined,
};
const USUAL_FOV_DEG = 30;
/** A rounded position that is this near the up axis no longer tells the azimuth. */
const POLE_RAD = 1e-3;
const LEAN_RAD = 1e-5;

/** The direction of a camera that stands along `back`, to a tenth of a degree. */
export function anglesOf(back: Vector3): { azimuthDeg: number; elevationDeg: number } {
  const { x, y, z } = back.clone().applyMatrix4(axesChange(stageInfo.value?.up ?? 'y', 'y'));
  const degrees = (radians: number): number => rounded(MathUtils.radToDeg(radians), 1, 2);
  return { azimuthDeg: degrees(Math.atan2(x, z)), elevationDeg: degrees(Math.atan2(y, Math.hypot(x, z))) };
}

export const backOf = ({ position, target }: CameraPose): Vector3 =>
  new Vector3(...position).sub(new Vector3(...target));

export const modelUp = (): Vector3 => upVector(stageInfo.value?.up ?? 'y');

export const isAlong = (back: Vector3, axis: Vector3): boolean =>
  back.clone().normalize().cross(axis).length() < POLE_RAD;

/** As `backOf`, but a hair off the axis, to the side that a camera which is turned as this one would come from. */
export function leaning(pose: CameraPose, axis: Vector3): Vector3 {
  const back = backOf(pose);
  if (!isAlong(back, axis)) return back;
  const onAxis = back.projectOnVector(axis);
  return onAxis.addScaledVector(new Vector3(...pose.upward), -LEAN_RAD * onAxis.dot(axis));
}

/** Shows the whole model from a named view or from `azimuth:elevation`. */
export function setView(view: string, gesture?: string, up?: number[]): void {
  const projection = scene.value?.camera.projection === 'perspective' ? { projection: 'perspective' as const } : {};
  setCamera({ view, ...UNPLACED, up, ...projection }, gesture);
}

/** Writes a camera down as briefly as it allows. */
export function writeCamera(
  { view, position, target, up, height, fovDeg, projection }: CameraSpec,
  gesture?: string,
): void {
  const tidyUp = up?.map((value) => rounded(value, 1, 5));
  if (!position || !target) {
    setView(viewText(view), gesture, tidyUp);
    return;
  }
  const size = height ?? new Vector3(...position).distanceTo(new Vector3(...target));
  const tidy = (point: readonly number[]): number[] => point.map((value) => rounded(value, size, 5));
  const lens =
    projection === 'perspective'
      ? { fov: fovDeg && rounded(fovDeg, 1, 3), height: undefined }
      : { height: height && rounded(height, size, 5) };
  setCamera(
    { view: undefined, projection, position: tidy(position), target: tidy(target), up: tidyUp, ...lens },
    gesture,
  );
  keepFold(gesture);
}

/** A camera that is aimed would otherwise unfold a long exploded chain. */
function keepFold(gesture?: string): void {
  if (!stageInfo.value?.isFolded || scene.value?.fold) return;
  editScene((text, figure) => text.set([...figure, 'fold'], true), gesture);
}

/**
 * A placed camera's `up`, if it needs one: when it is not kept level by the model's up axis, or looks straight along
 * that, so that its position does not tell how it is turned.
 */
export function upFor(back: Vector3, axis: Vector3, upward: Vector3): Vec3 | undefined {
  if (isAlong(back, axis)) return upward.toArray();
  return axis.equals(modelUp()) ? undefined : axis.toArray();
}

/** Writes down the frame that is shown, so that it no longer follows the model. Four views and a scale have no such frame. */
export function placeCamera(gesture: string): void {
  const [shown, pose] = [scene.value, frame.value?.pose];
  if (!shown || !pose || shown.sheet || (shown.page && shown.scale) || shown.camera.position) return;
  const { position, target, fovDeg, height } = pose;
  if (height === undefined) {
    const up = upFor(backOf(pose), new Vector3(...pose.up), new Vector3(...pose.upward));
    writeCamera({ ...shown.camera, position, target, up, fovDeg }, gesture);
    return;
  }
  const tidy = (value: number): number => rounded(value, height, 5);
  setCamera({ target: target.map(tidy), height: tidy(height) }, gesture);
  keepFold(gesture);
}

/** Keeps the frame as it is shown while something is placed by hand, or fits it anew to what does not stay within. */
export function holdFrame(gesture: string, staysWithin = true): void {
  if (!staysWithin) {
    setCamera({ steady: undefined }, gesture);
    return;
  }
  if (!scene.value || scene.value.camera.steady) return;
  const { models, explode, details = [], dimensions = [] } = scene.value;
  const isMoved = ({ nudge, offset }: PartRule): boolean => Boolean(explode > 0 ? nudge : offset);
  const hasPlacedInset = details.some(({ at }) => at);
  // A steady camera would forget what the frame has already been fitted to.
  const isFitted =
    hasPlacedInset || models.some(({ parts }) => parts.some(isMoved)) || dimensions.some(({ offset }) => offset);
  if (isFitted) placeCamera(gesture);
  if (!hasPlacedInset) setCamera({ steady: true }, gesture);
}

export function fitModel(gesture?: string): void {
  const [camera, pose] = [scene.value?.camera, frame.value?.pose];
  if (!camera || !pose) return;
  if (!camera.position) {
    setCamera({ ...UNPLACED, up: camera.up && [...camera.up] }, gesture);
    return;
  }
  // Straight above or below, only the picture's upward direction tells which way the camera is turned.
  setView(viewText(anglesOf(leaning(pose, modelUp()))), gesture);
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
