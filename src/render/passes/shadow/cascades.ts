import { type Camera, MathUtils, type Matrix4, type PerspectiveCamera, Vector3 } from 'three';
import type { Bounded } from './casters.js';
import type { Square } from './shadow-view.js';

/** Besides the map that covers the whole view. */
export const MOST_CASCADES = 3;
/** Each cascade reaches this many times as far as the one before. */
const RATIO = 4;
/** A cascade is worth drawing if its texels are at least this many times finer than the whole map's. */
const LEAST_GAIN = 1.9;
/** A cascade moves in steps of this share of its width, so that it can be kept in between. */
const STEP = 1 / 8;
/** In near planes: how close things are taken to come where the camera stands inside their bounds. */
const NEAREST_INSIDE = 16;

/**
 * Finer maps for what is near a perspective camera, the finest first. Each holds a sphere around the view up to a depth
 * that is a power of RATIO, and lies on a grid that is fixed in the world. So a shadow keeps its texels as the camera
 * walks or turns.
 */
export function cascadesWithin(
  whole: Square,
  camera: Camera,
  lightFromView: Matrix4,
  receivers: readonly Bounded[],
  texels: number,
): Square[] {
  const { near, projectionMatrix } = camera as PerspectiveCamera;
  const clip = projectionMatrix.elements;
  if (clip[15] !== 0) return [];
  const spread = Math.hypot(1 / clip[0], 1 / clip[5]);
  // Of the smallest sphere around the view up to a depth of 1.
  const [ahead, radius] = spread < 1 ? [(1 + spread ** 2) / 2, (1 + spread ** 2) / 2] : [1, spread];
  const texelAt = (depth: number): number => 2 ** (Math.ceil(4 * Math.log2((2 * radius * depth) / texels)) / 4);

  const nearest = receivers.reduce((least, one) => Math.min(least, distanceTo(one) || NEAREST_INSIDE * near), Infinity);
  const wholeDepth = (whole.texel * texels) / (2 * radius);
  // Something at the very lens must not use up all the cascades.
  const first = Math.max(1.5 * nearest, wholeDepth / RATIO ** (MOST_CASCADES + 2));
  const squares: Square[] = [];
  let depth = RATIO ** Math.ceil(Math.log(first) / Math.log(RATIO));
  for (; squares.length < MOST_CASCADES && LEAST_GAIN * texelAt(depth) < whole.texel; depth *= RATIO) {
    const texel = texelAt(depth);
    const middle = new Vector3(clip[8] / clip[0], clip[9] / clip[5], -1).multiplyScalar(ahead * depth);
    const { x, y } = middle.applyMatrix4(lightFromView);
    const [column, row] = [x, y].map((at) => texels * (STEP * Math.round(at / (texel * texels * STEP)) - 0.5));
    squares.push({ column, row, texel });
  }
  return squares;
}

const [edge, gap] = [new Vector3(), new Vector3()];

/** From the camera to a box; 0 inside it. */
function distanceTo({ corners }: Bounded): number {
  gap.copy(corners[0]);
  for (const end of [1, 2, 4]) {
    edge.subVectors(corners[end], corners[0]);
    gap.addScaledVector(edge, MathUtils.clamp(-corners[0].dot(edge) / (edge.lengthSq() || 1), 0, 1));
  }
  return gap.length() > 1e-6 * corners[0].length() ? gap.length() : 0;
}
