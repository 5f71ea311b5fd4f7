import { Box3, type Camera, type Fog, MathUtils, Matrix4, type PerspectiveCamera, Vector3 } from 'three';
import type { Frame } from '../frame.js';
import { type Bounded, cornersOf } from './casters.js';
import type { KeyLight } from './key-light.js';

/** What one map covers, across the light's view. For a light with a place, that is at a distance of 1. */
export interface Square {
  /** The width of a texel. */
  texel: number;
  /** Its bottom left corner, in texels of a grid that is fixed in the world. */
  column: number;
  row: number;
}

/** How the shadow maps look at the scene. */
export interface ShadowView {
  isParallel: boolean;
  lightFromView: Matrix4;
  near: number;
  far: number;
  /** Along a square's side. */
  texels: number;
  /** The first covers the whole view, and any others are cascades. */
  squares: Square[];
  /** Of each caster: across the light's view in x and y, and the distance ahead of it in z. */
  extents: Box3[];
  /** The same while the light and its depth range are. */
  stamp: string;
}

/** Texels left clear around the casters, so that a read beyond the map's rim finds no shadow. */
export const MARGIN_TEXELS = 4;
/**
 * The map's width changes in steps of so many to an octave, and it moves in steps of so many texels. Around a model
 * that is seen whole these are fine, for the sharpest shadow. Where the camera roams, what it sees changes in every
 * frame, and coarse steps keep the shadows still.
 */
const STEPS = { whole: { perOctave: 8, texels: 1 }, roaming: { perOctave: 1, texels: 32 } };

/**
 * Fits a map to the casters that can shade what the camera sees. It takes the whole picture's camera, so every tile
 * gets the same shadow.
 */
export function fitShadowView(
  { camera, scene, quality, unseen }: Frame,
  key: KeyLight,
  receivers: readonly Bounded[],
  texels: number,
): ShadowView | undefined {
  const isParallel = key.place.w === 0;
  const worldFromLight = lightFrame(camera, key);
  const lightFromView = worldFromLight.clone().invert().multiply(camera.matrixWorld);
  const extents = key.casters.map(({ corners }) => extentOf(corners, lightFromView, isParallel));
  const cone = new Box3(
    new Vector3(-key.widest, -key.widest, -Infinity),
    new Vector3(key.widest, key.widest, Infinity),
  );
  const cast = extents.reduce((all, extent) => all.union(extent), new Box3()).intersect(cone);
  const frustum = frustumCorners(camera, receivers, (scene.fog as Fog | null)?.far);
  const shown = extentOf(frustum, lightFromView, isParallel);
  shown.min.z = -Infinity;
  const spanOf = ({ min, max }: Box3): number => Math.max(max.x - min.x, max.y - min.y);
  const { min, max } = shown.intersect(cast);
  const span = spanOf(shown);
  if (!(span > 0 && (isParallel || max.z > 0))) return undefined;

  const roams = quality === 'interactive' && (unseen.meshes.length > 0 || span < spanOf(cast));
  const steps = roams ? STEPS.roaming : STEPS.whole;
  const inner = texels - 2 * MARGIN_TEXELS - (steps.texels - 1);
  const texel = 2 ** (Math.ceil(steps.perOctave * Math.log2(span / inner)) / steps.perOctave);
  const [column, row] = (['x', 'y'] as const).map(
    (axis) => steps.texels * Math.round((min[axis] + max[axis]) / (2 * texel * steps.texels)) - texels / 2,
  );
  const [near, far] = isParallel
    ? outToSteps(min.z, max.z, texel * texels)
    : [MathUtils.floorPowerOfTwo(Math.max(0.99 * min.z, 1e-3 * max.z)), MathUtils.ceilPowerOfTwo(1.01 * max.z)];
  const stamp = stampOf(worldFromLight, isParallel, near, far);
  return { isParallel, lightFromView, near, far, texels, squares: [{ texel, column, row }], extents, stamp };
}

/** Of points in view space: across the light's view in x and y, and the distance ahead of it in z. */
export function extentOf(points: Vector3[], lightFromView: Matrix4, isParallel: boolean): Box3 {
  const [extent, seen] = [new Box3(), new Vector3()];
  let isPartlyBehind = false;
  for (const point of points) {
    const { x, y, z } = seen.copy(point).applyMatrix4(lightFromView);
    if (isParallel) extent.expandByPoint(seen.set(x, y, -z));
    else if (z < 0) extent.expandByPoint(seen.set(x / -z, y / -z, -z));
    else isPartlyBehind = true;
  }
  if (!isPartlyBehind || extent.isEmpty()) return extent;
  return extent.expandByPoint(seen.set(-Infinity, -Infinity, 0)).expandByPoint(seen.set(Infinity, Infinity, 0));
}

/** The light has been through view space, which leaves rounding that differs from frame to frame. */
export function stampOf({ elements }: Matrix4, isParallel: boolean, near: number, far: number): string {
  const pose = elements.map((value, at) => Math.round((1e9 * value) / (at < 12 || isParallel ? 1 : far)));
  return [...pose, near, far].join();
}

export function clipFromLightOf(
  { isParallel, near, far, texels }: ShadowView,
  { texel, column, row }: Square,
): Matrix4 {
  const unit = isParallel ? texel : texel * near;
  const sides = [column * unit, (column + texels) * unit, (row + texels) * unit, row * unit, near, far] as const;
  return isParallel ? new Matrix4().makeOrthographic(...sides) : new Matrix4().makePerspective(...sides);
}

export function overlaps({ extents, texels }: ShadowView, { texel, column, row }: Square, caster: number): boolean {
  const { min, max } = extents[caster];
  return (
    max.x / texel > column && min.x / texel < column + texels && max.y / texel > row && min.y / texel < row + texels
  );
}

/** A range that holds this one with room to spare, and seldom changes with it. */
function outToSteps(from: number, to: number, side: number): [number, number] {
  const step = MathUtils.ceilPowerOfTwo(Math.max(to - from, side));
  return [step * Math.floor(from / step - 0.05), step * Math.ceil(to / step + 0.05)];
}

/** Its up is askew to the world's axes: an edge that nearly follows a row of texels would show long steps. */
export function lightFrame(
  { matrixWorld }: Camera,
  { place, backward }: Pick<KeyLight, 'place' | 'backward'>,
): Matrix4 {
  const origin = place.w === 0 ? new Vector3() : new Vector3().copy(place).applyMatrix4(matrixWorld);
  const toLight = backward.clone().transformDirection(matrixWorld);
  return new Matrix4().lookAt(toLight, new Vector3(), new Vector3(0.36, 0.8, 0.48)).setPosition(origin);
}

/** Of the stretch of the camera's view that has surfaces in it. */
function frustumCorners(camera: Camera, surfaces: readonly Bounded[], fogFar = Infinity): Vector3[] {
  const { near, far, projectionMatrix } = camera as PerspectiveCamera;
  const clip = projectionMatrix.elements;
  const { min, max } = new Box3().setFromPoints(surfaces.flatMap(({ corners }) => corners));
  const stretch = new Box3(
    new Vector3(-1, -1, Math.max(-max.z, near)),
    new Vector3(1, 1, Math.min(-min.z, far, fogFar)),
  );
  return cornersOf(stretch).map(({ x, y, z: depth }) => {
    const spread = clip[15] === 0 ? depth : 1;
    return new Vector3(
      ((x + clip[8] - clip[12]) / clip[0]) * spread,
      ((y + clip[9] - clip[13]) / clip[5]) * spread,
      -depth,
    );
  });
}
