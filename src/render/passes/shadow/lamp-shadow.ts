import { MathUtils, Matrix3, Matrix4, Vector3, Vector4 } from 'three';
import type { UniformValues } from '../../gpu/gpu.js';
import type { Frame } from '../frame.js';
import { type DirectLight, strengthAt, strengthOf, type ViewLights } from '../lighting/view-lights.js';
import type { Bounded } from './casters.js';
import { sphereAround } from './key-light.js';
import { extentOf, lightFrame, MARGIN_TEXELS, type ShadowView, stampOf } from './shadow-view.js';

/** The faces lie in the texture in rows of this many. */
export const FACES_ACROSS = 3;
/** The far plane over the near one, which 24 bits of depth resolve more finely than a texel. */
const DEPTH_RATIO = 2048;
/** No face's texels should follow the edges of a room. */
const ASKEW = new Vector3(0.6, 0.15, -0.7);

/** Each face from the lamp's frame, in the order of channel.glsl: along −x, −y and −z, and then their opposites. */
const FACES = [1, -1].flatMap((side) =>
  [0, 1, 2].map((axis) => {
    const row = (along: number, sign: number): number[] => [0, 1, 2].map((at) => (at === along % 3 ? sign : 0));
    const rows = [...row(axis + 1, side), ...row(axis + 2, 1), ...row(axis, side)];
    return new Matrix4().setFromMatrix3(new Matrix3().fromArray(rows).transpose());
  }),
);

/** The point light with `castShadow` that is strongest amid these surfaces. */
export function castingLampOf({ direct }: ViewLights, receivers: readonly Bounded[]): DirectLight | undefined {
  const lamps = direct.filter(({ castsShadow, isParallel, cone }) => castsShadow && !isParallel && !cone);
  if (lamps.length < 2) return lamps[0];
  const { center } = sphereAround(receivers);
  return lamps.sort((a, b) => strengthAt(b, center) - strengthAt(a, center))[0];
}

/** A cube of maps round a lamp that hangs among its casters, as in a room. */
export function cubeAround(
  { camera }: Frame,
  { position, color, radius, decay = -1 }: DirectLight,
  casters: readonly Bounded[],
  texels: number,
): { views: ShadowView[]; uniforms: UniformValues } {
  const backward = ASKEW.clone().transformDirection(camera.matrixWorldInverse);
  const worldFromLamp = lightFrame(camera, { place: new Vector4(...position, 1), backward });
  const lampFromView = worldFromLamp.clone().invert().multiply(camera.matrixWorld);
  const reach = casters.reduce(
    (most, { corners }) => Math.max(most, ...corners.map((corner) => corner.distanceTo(position))),
    0,
  );
  const far = MathUtils.ceilPowerOfTwo(1.01 * Math.min(reach || 1, radius));
  const near = far / DEPTH_RATIO;
  const square = { texel: 2 / (texels - 2 * MARGIN_TEXELS), column: -texels / 2, row: -texels / 2 };
  const stamp = stampOf(worldFromLamp, false, near, far);
  const views = FACES.map((faceFromLamp): ShadowView => {
    const lightFromView = faceFromLamp.clone().multiply(lampFromView);
    const extents = casters.map(({ corners }) => extentOf(corners, lightFromView, false));
    return { isParallel: false, lightFromView, near, far, texels, squares: [square], extents, stamp };
  });
  const uniforms = {
    inkLampFromView: new Matrix3().setFromMatrix4(lampFromView),
    inkShadowLamp: [strengthOf(color), 1 / radius ** 2, decay],
  };
  return { views, uniforms };
}
