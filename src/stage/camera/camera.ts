import { type Box3, MathUtils, Matrix4, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { InkwrightError } from '../../spec/errors.js';
import type { CameraSpec, View } from '../../spec/scene.js';
import type { UpAxis } from '../../spec/views.js';
import { boundsOf, type SupportFunction } from '../support-function.js';
import type { Framing, StageCamera } from '../types.js';
import { basisLookingFrom, upVector, type ViewBasis, viewBasis } from './views.js';

/** The clear border on each side, as a share of the picture's shorter side. */
export const MARGIN = 0.05;

const FRAMED_FOV_DEG = 30;
const PLACED_FOV_DEG = 45;
/** How far an orthographic camera stands from the middle, in radii of the scene. */
const STAND_OFF = 4;
const DEPTH_SLACK = 1.1;
/** The least `near` of a camera that stands among the parts, as a share of `far`. */
const LEAST_NEAR = 1e-4;

export interface FramedExtent {
  /** Of what is to fill the picture. */
  support: SupportFunction;
  /** Of all that must lie between the near and far planes. */
  depthBounds: Box3;
  up: UpAxis;
}

interface Shot {
  basis: ViewBasis;
  aspect: number;
  /** The share of the picture's width and height that the subject may fill. */
  fillX: number;
  fillY: number;
  position?: Vector3;
  target?: Vector3;
}

export function frameCamera(
  spec: CameraSpec & { view: View },
  { width, height, margin = MARGIN }: Framing,
  subject: FramedExtent,
): StageCamera {
  const position = spec.position && new Vector3(...spec.position);
  const target = spec.target
    ? new Vector3(...spec.target)
    : position && boundsOf(subject.support).getCenter(new Vector3());
  const marginsPx = 2 * margin * Math.min(width, height);
  const basis = basisOf(spec, subject.up, position, target);
  const shot = {
    basis,
    aspect: width / height,
    fillX: 1 - marginsPx / width,
    fillY: 1 - marginsPx / height,
    position,
    target,
  };
  const camera =
    spec.projection === 'perspective' ? perspective(spec, shot, subject) : orthographic(spec, shot, subject);
  camera.up.copy(spec.up ? new Vector3(...spec.up).normalize() : upVector(subject.up));
  camera.quaternion.setFromRotationMatrix(new Matrix4().makeBasis(basis.right, basis.up, basis.back));
  const middleDepth = camera.position.clone().sub(subject.depthBounds.getCenter(new Vector3())).dot(basis.back);
  camera.userData.target = (target ?? camera.position.clone().addScaledVector(basis.back, -middleDepth)).toArray();
  fitDepthRange(camera, subject.depthBounds, spec);
  return camera;
}

/** Sets `near` and `far` around these bounds, unless they are given. Call it again after moving the camera. */
export function fitDepthRange(camera: StageCamera, bounds: Box3, given: { near?: number; far?: number } = {}): void {
  camera.updateMatrixWorld(true);
  const middleDepth = -bounds.getCenter(new Vector3()).applyMatrix4(camera.matrixWorldInverse).z;
  const radius = DEPTH_SLACK * radiusOf(bounds);
  const far = given.far ?? Math.max(middleDepth + radius, (given.near ?? 0) + radius);
  const leastNear = camera instanceof PerspectiveCamera ? far * LEAST_NEAR : -Infinity;
  camera.near = given.near ?? Math.max(Math.min(middleDepth - radius, far * 0.999), leastNear);
  camera.far = far;
  camera.updateProjectionMatrix();
}

const radiusOf = (bounds: Box3): number => bounds.getSize(new Vector3()).length() / 2 || 1;

function basisOf(spec: CameraSpec & { view: View }, up: UpAxis, position?: Vector3, target?: Vector3): ViewBasis {
  const upward = spec.up ? new Vector3(...spec.up) : upVector(up);
  if (!position || !target) {
    const basis = viewBasis(spec.view, up);
    return spec.up ? basisLookingFrom(basis.back, upward) : basis;
  }
  if (position.equals(target)) {
    throw new InkwrightError('camera: its position is the very point that it looks at. Set a different `target`.');
  }
  return basisLookingFrom(position.clone().sub(target).normalize(), upward);
}

function orthographic(spec: CameraSpec, shot: Shot, { support, depthBounds }: FramedExtent): OrthographicCamera {
  const { right, up, back } = shot.basis;
  const [toRight, toLeft, toTop, toBottom] = support([right, right.clone().negate(), up, up.clone().negate()]);
  const x = shot.target?.dot(right) ?? (toRight - toLeft) / 2;
  const y = shot.target?.dot(up) ?? (toTop - toBottom) / 2;
  const radius = radiusOf(depthBounds);
  const fitted = Math.max(
    Math.max(toRight - x, toLeft + x) / (shot.fillX * shot.aspect),
    Math.max(toTop - y, toBottom + y) / shot.fillY,
  );
  const halfHeight = spec.height === undefined ? (fitted > 0 ? fitted : radius) : spec.height / 2;
  const camera = new OrthographicCamera(-halfHeight * shot.aspect, halfHeight * shot.aspect, halfHeight, -halfHeight);
  const z = depthBounds.getCenter(new Vector3()).dot(back) + STAND_OFF * radius;
  camera.position.copy(shot.position ?? pointAt(shot.basis, x, y, z));
  return camera;
}

/**
 * A point is inside the right-hand plane when x + slope × z is less than the camera's own x + slope × z. So the support
 * along each side plane's normal gives a least distance, and two opposite planes together give the camera's place.
 */
function perspective(spec: CameraSpec, shot: Shot, { support, depthBounds }: FramedExtent): PerspectiveCamera {
  const fovDeg = spec.fovDeg ?? (shot.position ? PLACED_FOV_DEG : FRAMED_FOV_DEG);
  const camera = new PerspectiveCamera(fovDeg, shot.aspect);
  if (shot.position) {
    camera.position.copy(shot.position);
    return camera;
  }
  const { right, up, back } = shot.basis;
  const slope = Math.tan(MathUtils.degToRad(fovDeg / 2));
  const [slopeX, slopeY] = [slope * shot.aspect * shot.fillX, slope * shot.fillY];
  const normal = (side: Vector3, sign: number, lean: number): Vector3 =>
    back.clone().multiplyScalar(lean).addScaledVector(side, sign);
  const [toRight, toLeft, toTop, toBottom, toFront] = support([
    normal(right, 1, slopeX),
    normal(right, -1, slopeX),
    normal(up, 1, slopeY),
    normal(up, -1, slopeY),
    back,
  ]);
  const x = shot.target?.dot(right) ?? (toRight - toLeft) / 2;
  const y = shot.target?.dot(up) ?? (toTop - toBottom) / 2;
  const z = Math.max(
    Math.max(toRight - x, toLeft + x) / slopeX,
    Math.max(toTop - y, toBottom + y) / slopeY,
    toFront + 0.01 * radiusOf(depthBounds),
  );
  camera.position.copy(pointAt(shot.basis, x, y, z));
  return camera;
}

function pointAt({ right, up, back }: ViewBasis, x: number, y: number, z: number): Vector3 {
  return right.clone().multiplyScalar(x).addScaledVector(up, y).addScaledVector(back, z);
}
