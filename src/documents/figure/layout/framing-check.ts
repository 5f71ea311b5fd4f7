import { type Box3, Frustum, Matrix4, type Mesh, Vector3 } from 'three';
import { InkwrightError } from '../../../spec/errors.js';
import type { Scene } from '../../../spec/scene.js';
import { boundsOf, supportOf } from '../../../stage/support-function.js';
import type { Stage, StageCamera, StagedPart } from '../../../stage/types.js';
import type { Layout } from './types.js';

/** A model whose box is smaller than this on the picture is a speck, or nothing at all. */
const LEAST_SPAN_PX = 4;

/** Refuses a camera that sees no part, and gives a warning for each model that is too small to see. */
export function checkFraming(scene: Scene, stage: Stage, { views, picture }: Layout, isMoving: boolean): string[] {
  const { position, target, height, near, far, frame } = scene.camera;
  const isSetByHand = !scene.sheet && (position ?? target ?? height ?? near ?? far) !== undefined;
  if (!isSetByHand && (scene.models.length === 1 || frame)) return [];

  const [{ camera }] = views;
  const shown = stage.parts.filter(({ hidden }) => !hidden);
  const frustum = new Frustum().setFromProjectionMatrix(clipFromWorld(camera));
  const isInView = (mesh: Mesh): boolean =>
    supportOf([mesh])(frustum.planes.map(({ normal }) => normal)).every(
      (support, side) => support + frustum.planes[side].constant >= 0,
    );
  if (isSetByHand && !(isMoving ? frustum.intersectsBox(stage.bounds) : meshesOf(shown).some(isInView))) {
    const { min, max } = stage.bounds;
    throw new InkwrightError(
      `The camera sees nothing: the model lies between ${pointText(min)} and ${pointText(max)}. ` +
        "Check the camera's position, target, near and far, or leave them out to frame the model.",
    );
  }

  return scene.models.flatMap(({ source }, index) => {
    const bounds = boundsOf(supportOf(meshesOf(shown.filter(({ model }) => model === index))));
    if (bounds.isEmpty() || spanOf(bounds, camera) * picture.height >= LEAST_SPAN_PX) return [];
    const size = `it measures ${pointText(bounds.getSize(new Vector3()))} in the scene's units`;
    return [`${source} is too small to see: ${size}. Give it a \`scale\`${isSetByHand ? ', or move the camera' : ''}.`];
  });
}

const meshesOf = (parts: StagedPart[]): Mesh[] => [...new Set(parts.map(({ mesh }) => mesh))];

const pointText = (point: Vector3): string => `[${[...point].map((value) => +value.toPrecision(4)).join(', ')}]`;

function clipFromWorld(camera: StageCamera): Matrix4 {
  camera.updateMatrixWorld(true);
  return new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
}

/** The box's diagonal at the distance of its nearest point, as a share of the picture's height. */
function spanOf(bounds: Box3, camera: StageCamera): number {
  const distance = 'fov' in camera ? bounds.distanceToPoint(camera.position) : 1;
  return (bounds.getSize(new Vector3()).length() * camera.projectionMatrix.elements[5]) / (2 * distance);
}
