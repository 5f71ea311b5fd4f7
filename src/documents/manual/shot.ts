import { Matrix4, OrthographicCamera, Vector3 } from 'three';
import { OUTLINE_NORMALS } from '../../page/outline.js';
import type { Point, Rectangle } from '../../page/types.js';
import { fitDepthRange } from '../../stage/camera/camera.js';
import type { ViewBasis } from '../../stage/camera/views.js';
import { supportOf } from '../../stage/support-function.js';
import type { Stage } from '../../stage/types.js';
import type { Picture } from '../picture.js';

/** A convex polygon around what a view shows, in the model's units. */
export interface Outline {
  basis: ViewBasis;
  /** Seen in the middle of its box. */
  middle: Vector3;
  width: number;
  height: number;
  /** How far it reaches from there in each of `OUTLINE_NORMALS`. */
  support: number[];
}

/** Of what the stage shows now, and of some further points. */
export function outlineOf(stage: Stage, basis: ViewBasis, points: readonly Vector3[] = []): Outline {
  const { right, up } = basis;
  const directions = OUTLINE_NORMALS.map(([x, y]) => right.clone().multiplyScalar(x).addScaledVector(up, -y));
  const shown = stage.parts.flatMap(({ mesh, hidden }) => (hidden ? [] : mesh));
  const far = supportOf(shown)(directions).map((own, side) =>
    points.reduce((most, point) => Math.max(most, point.dot(directions[side])), own),
  );
  const [toRight, toBottom, toLeft, toTop] = [0, 1, 2, 3].map((quarter) => far[(quarter * far.length) / 4]);
  const middle = right
    .clone()
    .multiplyScalar((toRight - toLeft) / 2)
    .addScaledVector(up, (toTop - toBottom) / 2);
  const support = far.map((own, side) => own - middle.dot(directions[side]));
  return { basis, middle, width: toRight + toLeft, height: toTop + toBottom, support };
}

/** The scale at which an outline just fills a rectangle, in millimetres of the page to a unit of the model. */
export const scaleToFill = ({ width, height }: Outline, room: Pick<Rectangle, 'width' | 'height'>): number =>
  Math.min(room.width / (width || Number.MIN_VALUE), room.height / (height || Number.MIN_VALUE), 1e30);

export const middleOf = ({ x, y, width, height }: Rectangle): Point => [x + width / 2, y + height / 2];

/** A parallel view of the stage, in which `middle` lands on the point `at` of the page. */
export function shotOf(
  stage: Stage,
  { basis: { right, up, back }, middle }: Pick<Outline, 'basis' | 'middle'>,
  frame: Rectangle,
  scale: number,
  [x, y]: Point = middleOf(frame),
): Picture {
  const sides = [frame.x - x, frame.x + frame.width - x, y - frame.y, y - frame.y - frame.height];
  const camera = new OrthographicCamera(...sides.map((side) => side / scale));
  const target = middle.clone().addScaledVector(back, stage.bounds.getCenter(new Vector3()).sub(middle).dot(back));
  camera.position.copy(target).addScaledVector(back, 2 * stage.bounds.getSize(new Vector3()).length());
  camera.up.copy(up);
  camera.quaternion.setFromRotationMatrix(new Matrix4().makeBasis(right, up, back));
  camera.userData.target = target.toArray();
  fitDepthRange(camera, stage.bounds);
  return { stage, camera, frame };
}
