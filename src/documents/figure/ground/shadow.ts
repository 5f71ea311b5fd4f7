import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { ringsOf } from '../../../lines/cutouts/contours.js';
import type { Shape } from '../../../page/types.js';
import type { Style } from '../../../spec/effect.js';
import { KEY_DIRECTION, type PictureSize } from '../../../spec/lines.js';
import type { Scene } from '../../../spec/scene.js';
import type { UpAxis } from '../../../spec/views.js';
import { upVector } from '../../../stage/camera/views.js';
import type { FigureView } from '../layout/types.js';
import { boundsOf, CELLS, castersIn, darknessOf, lowestOver } from './darkness.js';

/** As a share of the model's size. */
const MARGIN = 0.22;
/** A shadow is thrown this share as far as the key light would throw it, so that it stays in the picture. */
const SLANT = 0.4;
/** In 255ths: the sum of the glazes' alphas at full strength. They grow from 1, since a step shows most on bare paper. */
const DARKEST = 190;
const glazeAlpha = (glaze: number): number => Math.min(1 + Math.floor(glaze / 6), 4);

export function groundShadowStrength({ parameters }: Scene, style: Style): number {
  return style.parameters.groundShadow ? Number(parameters.groundShadow ?? style.parameters.groundShadow.default) : 0;
}

/**
 * A soft shadow on the level on which the model stands, as glazes that lie one on another, in
 * pixels. It is sharp where the model touches the ground, and wider and fainter under what is higher.
 */
export function groundShadowOf(
  objects: Object3D,
  up: UpAxis,
  view: FigureView,
  picture: PictureSize,
  strength: number,
): Shape[] {
  const { camera } = view;
  const groundFromWorld = new Matrix4().makeRotationFromQuaternion(
    new Quaternion().setFromUnitVectors(upVector(up), new Vector3(0, 0, 1)),
  );
  const inGround = (direction: Vector3): Vector3 =>
    direction.transformDirection(camera.matrixWorld).transformDirection(groundFromWorld);
  const toLight = inGround(new Vector3(...KEY_DIRECTION));
  // From below or level, the ground cannot be seen.
  if (view.isDetail || inGround(new Vector3(0, 0, 1)).z < 0.05) return [];
  const [slantX, slantY] = [toLight.x, toLight.y].map((along) => (-SLANT * along) / Math.max(toLight.z, 0.5));
  const casters = castersIn(objects, groundFromWorld);
  const level = boundsOf(casters).min.z;
  for (const { points } of casters) {
    for (let at = 0; at < points.length; at += 3) {
      points[at + 2] -= level;
      points[at] += slantX * points[at + 2];
      points[at + 1] += slantY * points[at + 2];
    }
  }
  const bounds = boundsOf(casters);
  const { x: width, y: length, z: height } = bounds.getSize(new Vector3());
  const size = Math.hypot(width, length, height);
  if (!(size > 0)) return [];
  const cell = (Math.max(width, length) + 2 * MARGIN * size) / CELLS;
  const corner = bounds.getCenter(new Vector3()).subScalar((cell * CELLS) / 2);

  const worldFromGround = groundFromWorld.clone().invert();
  const onPicture = (column: number, row: number): number[] => {
    const point = new Vector3(corner.x + column * cell, corner.y + row * cell, level).applyMatrix4(worldFromGround);
    const isBehind = 'fov' in camera && point.clone().applyMatrix4(camera.matrixWorldInverse).z >= 0;
    point.project(camera);
    return isBehind ? [-1, -1] : [((1 + point.x) * picture.width) / 2, ((1 - point.y) * picture.height) / 2];
  };
  const margins = new Float32Array(CELLS * CELLS).map((_, at) => {
    const [column, row] = [at % CELLS, Math.floor(at / CELLS)];
    const [x, y] = onPicture(column, row);
    const [across, down] = [
      Math.min(x - view.x, view.x + view.width - x),
      Math.min(y - view.y, view.y + view.height - y),
    ];
    const isOff = Math.min(across, down, column, row, CELLS - 1 - column, CELLS - 1 - row) <= 0;
    // A smooth minimum, so that the fading has no corners.
    return isOff ? 0 : 1 / Math.hypot(1 / across, 1 / down) / Math.min(view.width, view.height);
  });
  const darkness = darknessOf(lowestOver(casters, corner, cell), height, size, cell, margins);
  const shapes: Shape[] = [];
  for (let glaze = 0, laid = 0; laid < DARKEST * strength; laid += glazeAlpha(glaze++)) {
    const paths = ringsOf(darkness, CELLS, (laid + glazeAlpha(glaze) / 2) / (DARKEST * strength)).map((ring) => {
      const points: number[] = [];
      for (let at = 0; at < ring.length - 2; at += ring.length > 80 ? 6 : 2)
        points.push(...onPicture(ring[at], ring[at + 1]));
      return { points, closed: true };
    });
    if (paths.length > 0)
      shapes.push({ type: 'shape', role: 'ground-shadow', paths, fill: [0, 0, 0, glazeAlpha(glaze) / 255] });
  }
  return shapes;
}
