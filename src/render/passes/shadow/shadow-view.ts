import { Box3, type Camera, Matrix4, type PerspectiveCamera, Vector3 } from 'three';
import { type Bounded, cornersOf } from './casters.js';
import type { KeyLight } from './key-light.js';

/** How the shadow map looks at the scene. */
export interface ShadowView {
  lightFromView: Matrix4;
  clipFromLight: Matrix4;
  near: number;
  far: number;
  /** The width of a texel; for a light with a place, at a distance of 1. */
  texel: number;
}

/** Texels left clear around the casters, so that a read beyond the map's rim finds no shadow. */
const MARGIN_TEXELS = 4;
/** The map's width changes in steps of this many to an octave, so that a moving model does not stir a still shadow. */
const STEPS_PER_OCTAVE = 8;

/**
 * Fits the map to the casters that can shade what the camera sees. It takes the whole picture's camera, so every tile
 * gets the same shadow.
 */
export function fitShadowView(
  camera: Camera,
  key: KeyLight,
  receivers: readonly Bounded[],
  texels: number,
): ShadowView | undefined {
  const isParallel = key.place.w === 0;
  const cast = key.casters.flatMap(({ corners }) => corners);
  if (cast.length === 0) return undefined;
  const lightFromView = lightFrame(camera, key, cast[0]);

  /** Across the light's view in x and y, and the distance ahead of it in z. */
  const extentOf = (points: Vector3[]): Box3 => {
    const extent = new Box3();
    const seen = new Vector3();
    for (const point of points) {
      const { x, y, z } = seen.copy(point).applyMatrix4(lightFromView);
      if (isParallel) extent.expandByPoint(seen.set(x, y, -z));
      else if (z < 0) extent.expandByPoint(seen.set(x / -z, y / -z, -z));
      else extent.expandByPoint(seen.set(-Infinity, -Infinity, 0)).expandByPoint(seen.set(Infinity, Infinity, 0));
    }
    return extent;
  };
  const shown = extentOf(frustumCorners(camera, receivers));
  shown.min.z = -Infinity;
  const cone = new Box3(
    new Vector3(-key.widest, -key.widest, -Infinity),
    new Vector3(key.widest, key.widest, Infinity),
  );
  const { min, max } = extentOf(cast).intersect(shown).intersect(cone);
  const span = Math.max(max.x - min.x, max.y - min.y);
  if (!(span > 0 && (isParallel || max.z > 0))) return undefined;

  const steps = Math.ceil(STEPS_PER_OCTAVE * Math.log2(span / (texels - 2 * MARGIN_TEXELS)));
  const texel = 2 ** (steps / STEPS_PER_OCTAVE);
  // The grid of texels is fixed in the world.
  const anchor = isParallel
    ? new Vector3().applyMatrix4(camera.matrixWorldInverse).applyMatrix4(lightFromView)
    : undefined;
  const startOf = (axis: 'x' | 'y'): number => {
    const zero = anchor?.[axis] ?? 0;
    return zero + texel * Math.round(((min[axis] + max[axis]) / 2 - zero) / texel - texels / 2);
  };
  const [left, bottom, side] = [startOf('x'), startOf('y'), texel * texels];
  const near = isParallel ? min.z - 0.01 * side : Math.max(0.99 * min.z, 1e-3 * max.z);
  const far = isParallel ? max.z + 0.01 * side : 1.01 * max.z;
  const clipFromLight = isParallel
    ? new Matrix4().makeOrthographic(left, left + side, bottom + side, bottom, near, far)
    : new Matrix4().makePerspective(
        left * near,
        (left + side) * near,
        (bottom + side) * near,
        bottom * near,
        near,
        far,
      );
  return { lightFromView, clipFromLight, near, far, texel };
}

/** Its up is askew to the world's axes: an edge that nearly follows a row of texels would show long steps. */
function lightFrame(camera: Camera, { place, backward }: KeyLight, nearby: Vector3): Matrix4 {
  const up = new Vector3(0.36, 0.8, 0.48).transformDirection(camera.matrixWorldInverse);
  const origin = place.w === 0 ? nearby : new Vector3().copy(place);
  return new Matrix4().lookAt(backward, new Vector3(), up).setPosition(origin).invert();
}

/** Of the stretch of the camera's view that has surfaces in it. */
function frustumCorners(camera: Camera, surfaces: readonly Bounded[]): Vector3[] {
  const { near, far, projectionMatrix } = camera as PerspectiveCamera;
  const clip = projectionMatrix.elements;
  const { min, max } = new Box3().setFromPoints(surfaces.flatMap(({ corners }) => corners));
  const stretch = new Box3(new Vector3(-1, -1, Math.max(-max.z, near)), new Vector3(1, 1, Math.min(-min.z, far)));
  return cornersOf(stretch).map(({ x, y, z: depth }) => {
    const spread = clip[15] === 0 ? depth : 1;
    return new Vector3(
      ((x + clip[8] - clip[12]) / clip[0]) * spread,
      ((y + clip[9] - clip[13]) / clip[5]) * spread,
      -depth,
    );
  });
}
