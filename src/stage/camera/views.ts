import { MathUtils, Matrix3, Matrix4, Vector3 } from 'three';
import type { UpAxis, View } from '../../spec/scene.js';

export interface ViewAngles {
  azimuthDeg: number;
  elevationDeg: number;
}

/** A camera's axes in world space. It looks along minus `back`. */
export interface ViewBasis {
  right: Vector3;
  up: Vector3;
  back: Vector3;
}

const NAMED_VIEWS = {
  iso: [45, MathUtils.radToDeg(Math.atan(Math.SQRT1_2))],
  front: [0, 0],
  back: [180, 0],
  left: [-90, 0],
  right: [90, 0],
  top: [0, 90],
  bottom: [0, -90],
} as const;

/** The right, top and front of a model, for each up axis. Right stays +x wherever it can, and else front stays +z. */
const MODEL_AXES: Record<UpAxis, readonly number[]> = {
  y: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  z: [1, 0, 0, 0, 0, 1, 0, -1, 0],
  '-y': [1, 0, 0, 0, -1, 0, 0, 0, -1],
  '-z': [1, 0, 0, 0, 0, -1, 0, 1, 0],
  x: [0, -1, 0, 1, 0, 0, 0, 0, 1],
  '-x': [0, 1, 0, -1, 0, 0, 0, 0, 1],
};

export const upVector = (up: UpAxis): Vector3 => new Vector3().fromArray(MODEL_AXES[up], 3);

/** Turns a model so that its top and its front become those of a file with another up axis. */
export function axesChange(from: UpAxis, to: UpAxis): Matrix4 {
  const fromYUp = (up: UpAxis): Matrix4 => new Matrix4().setFromMatrix3(new Matrix3().fromArray(MODEL_AXES[up]));
  return fromYUp(to).multiply(fromYUp(from).transpose());
}

/** As a scene file or a flag gives it. */
export const viewText = (view: View | 'best'): string =>
  typeof view === 'string' ? view : `${view.azimuthDeg}:${view.elevationDeg}`;

export function viewAngles(view: View): ViewAngles {
  if (typeof view !== 'string') return view;
  const [azimuthDeg, elevationDeg] = NAMED_VIEWS[view];
  return { azimuthDeg, elevationDeg };
}

export function viewBasis(view: View, up: UpAxis): ViewBasis {
  const { azimuthDeg, elevationDeg } = viewAngles(view);
  const [sinAzimuth, cosAzimuth] = sinCos(azimuthDeg);
  const [sinElevation, cosElevation] = sinCos(elevationDeg);
  const worldFromYUp = axesChange('y', up);
  const right = new Vector3(cosAzimuth, 0, -sinAzimuth).applyMatrix4(worldFromYUp);
  const back = new Vector3(sinAzimuth * cosElevation, sinElevation, cosAzimuth * cosElevation).applyMatrix4(
    worldFromYUp,
  );
  return { right, up: new Vector3().crossVectors(back, right), back };
}

/** The axes of a camera that looks along minus `back`. One that looks along `upward` is turned as `top` is. */
export function basisLookingFrom(back: Vector3, upward: Vector3): ViewBasis {
  const right = new Vector3().crossVectors(upward.clone().normalize(), back);
  if (right.length() < 1e-9) {
    right.set(...((Math.abs(back.x) < 0.9 ? [1, 0, 0] : [0, 1, 0]) as [number, number, number])).projectOnPlane(back);
  }
  right.normalize();
  return { right, up: new Vector3().crossVectors(back, right), back };
}

/** Exact at right angles, so that in a front view a flat face is exactly edge on. */
function sinCos(degrees: number): [number, number] {
  const radians = MathUtils.degToRad(degrees);
  const [sin, cos] = [Math.sin(radians), Math.cos(radians)];
  return degrees % 90 === 0 ? [Math.round(sin), Math.round(cos)] : [sin, cos];
}
