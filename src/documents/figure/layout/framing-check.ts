import { type Box3, Frustum, type InstancedMesh, Matrix4, type Mesh, type Plane, Vector3 } from 'three';
import { InkwrightError } from '../../../spec/errors.js';
import type { Scene } from '../../../spec/scene.js';
import { boundsOf, type Shape, supportOf } from '../../../stage/support-function.js';
import type { Stage, StageCamera, StagedPart } from '../../../stage/types.js';
import type { Layout } from './types.js';

/** A model whose box is smaller than this on the picture is a speck, or nothing at all. */
const LEAST_SPAN_PX = 4;

/** All that the stage shows: parts, wires and guides. */
export function shapesOf({ scene }: Stage): Shape[] {
  const shapes: Shape[] = [];
  scene.traverseVisible((object) => {
    if ('geometry' in object) shapes.push(object as Shape);
  });
  return shapes;
}

/**
 * Refuses a camera that sees no part, and gives a warning for each model that is too small to see. `hasPixels` is false
 * for a file that keeps even the smallest part whole.
 */
export function checkFraming(
  scene: Scene,
  stage: Stage,
  { views, picture }: Layout,
  { isMoving, hasPixels }: { isMoving: boolean; hasPixels: boolean },
): string[] {
  const { position, target, height, near, far, frame } = scene.camera;
  const isSetByHand = !scene.sheet && (position ?? target ?? height ?? near ?? far) !== undefined;
  const [{ camera }] = views;
  const shapes = shapesOf(stage);
  const { min, max } = stage.bounds;
  const extent = `the model lies between ${pointText(min)} and ${pointText(max)}`;
  const advice = "Check the camera's position, target, near and far, or leave them out to frame the model.";
  const frustum = new Frustum().setFromProjectionMatrix(clipFromWorld(camera));
  if (isSetByHand && !(isMoving ? frustum.intersectsBox(stage.bounds) : shapes.some((own) => meets(own, frustum)))) {
    throw new InkwrightError(`The camera sees nothing: ${extent}, and none of it in the view. ${advice}`);
  }

  const spanPxOf = (bounds: Box3): number => (bounds.isEmpty() ? 0 : spanOf(bounds, camera) * picture.height);
  let coveredPx = 0;
  const coversPixel = (shape: Shape): boolean => {
    coveredPx += spanPxOf(boundsOf(supportOf([shape]))) ** 2;
    return coveredPx >= 1;
  };
  if (hasPixels && !isMoving && !shapes.some(coversPixel)) {
    throw new InkwrightError(
      `Nothing can be seen: ${extent}, and its parts cover less than a pixel. ` +
        (isSetByHand ? advice : 'Name the parts to look at in `camera.frame`, or hide those that lie far off.'),
    );
  }

  if (!isSetByHand && (scene.models.length === 1 || frame)) return [];
  const shown = stage.parts.filter(({ hidden }) => !hidden);
  return scene.models.flatMap(({ source }, index) => {
    const bounds = boundsOf(supportOf(meshesOf(shown.filter(({ model }) => model === index))));
    if (bounds.isEmpty() || spanPxOf(bounds) >= LEAST_SPAN_PX) return [];
    const size = `it measures ${pointText(bounds.getSize(new Vector3()))} in the scene's units`;
    return [`${source} is too small to see: ${size}. Give it a \`scale\`${isSetByHand ? ', or move the camera' : ''}.`];
  });
}

/** Whether any triangle or line reaches into the view. The shape's hull may, though the camera looks through a hole. */
function meets(shape: Shape, { planes }: Frustum): boolean {
  const supports = supportOf([shape])(planes.map(({ normal }) => normal));
  if (supports.some((support, side) => support + planes[side].constant < 0)) return false;
  const { index, attributes } = shape.geometry;
  const isMesh = 'isMesh' in shape;
  const corners = Array.from({ length: isMesh ? 3 : 2 }, () => new Vector3());
  const isOutside = (plane: Plane): boolean => corners.every((corner) => plane.distanceToPoint(corner) < 0);
  for (let instance = 0; instance < ((shape as InstancedMesh).count ?? 1); instance++) {
    const placed = new Matrix4();
    (shape as InstancedMesh).getMatrixAt?.(instance, placed);
    placed.premultiply(shape.matrixWorld);
    for (let first = 0; first + corners.length <= (index ?? attributes.position).count; first += corners.length) {
      for (const [k, corner] of corners.entries()) {
        const vertex = index?.getX(first + k) ?? first + k;
        if (isMesh) (shape as Mesh).getVertexPosition(vertex, corner);
        else corner.fromBufferAttribute(attributes.position, vertex);
        corner.applyMatrix4(placed);
      }
      if (!planes.some(isOutside) && planes.reduce(clipPolygon, corners).length > 0) return true;
    }
  }
  return false;
}

/** Sutherland and Hodgman's step: what lies on the plane's positive side. */
function clipPolygon(corners: Vector3[], plane: Plane): Vector3[] {
  return corners.flatMap((corner, k) => {
    const next = corners[(k + 1) % corners.length];
    const [here, there] = [plane.distanceToPoint(corner), plane.distanceToPoint(next)];
    const kept = here >= 0 ? [corner] : [];
    return here >= 0 === there >= 0 ? kept : [...kept, corner.clone().lerp(next, here / (here - there))];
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
