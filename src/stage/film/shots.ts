import { Box3, BufferGeometry, LineSegments, Matrix4, Quaternion, Vector3 } from 'three';
import type { Planned } from '../build/planned.js';
import type { Pose } from '../build/poser.js';
import type { ViewBasis } from '../camera/views.js';
import { boundsOf, supportOf } from '../support-function.js';

/** How the work is held before a camera that stands still. */
export interface Shot {
  worldFromView: Quaternion;
  /** The point of the work that is in the middle of the picture. */
  middle: Vector3;
  scale: number;
}

export const rotationOf = ({ right, up, back }: ViewBasis): Quaternion =>
  new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(right, up, back));

/** What these poses show, all together, in the axes of a view. */
export function boxIn(
  planned: Planned,
  worldFromView: Quaternion,
  poses: readonly Pick<Pose, 'offsets' | 'shown'>[],
): Box3 {
  const viewFromWorld = worldFromView.clone().invert();
  const all = new Box3();
  for (const [body, mesh] of planned.shown.entries()) {
    const showing = poses.filter(({ shown }) => shown?.has(body) ?? true);
    if (!mesh || showing.length === 0) continue;
    const seated = boundsOf((axes) =>
      supportOf([mesh])(axes.map((axis) => axis.clone().applyQuaternion(worldFromView))),
    );
    for (const { offsets } of showing) {
      all.union(seated.clone().translate((offsets[body] ?? new Vector3()).clone().applyQuaternion(viewFromWorld)));
    }
  }
  return all;
}

/** The rectangle that the camera frames for the whole film: that of the finished product, in the picture's shape. */
export class Screen {
  readonly #home: Shot;
  readonly #halfWidth: number;
  readonly #halfHeight: number;

  /** `slope` is the tangent of half a perspective camera's angle, and else 0. */
  constructor(
    product: Box3,
    worldFromView: Quaternion,
    aspect: number,
    private readonly slope: number,
  ) {
    const { x, y, z } = product.getSize(new Vector3()).multiplyScalar(0.5);
    this.#halfHeight = Math.max(y, x / aspect) + slope * z || 1;
    this.#halfWidth = aspect * this.#halfHeight;
    this.#home = { worldFromView, middle: product.getCenter(new Vector3()).applyQuaternion(worldFromView), scale: 1 };
  }

  /** Its two diagonals. */
  get shape(): LineSegments {
    const corners = [1, -1].flatMap((lean) =>
      [1, -1].map((side) => new Vector3(side * this.#halfWidth, lean * side * this.#halfHeight)),
    );
    const shape = new LineSegments(new BufferGeometry().setFromPoints(corners));
    shape.matrix.compose(this.#home.middle, this.#home.worldFromView, shape.scale);
    return shape;
  }

  /** Holds work that fills the screen and is this many times as deep as that is wide. */
  boundsFor(depth: number): Box3 {
    const size = 2 * depth * Math.hypot(this.#halfWidth, this.#halfHeight);
    return new Box3().setFromCenterAndSize(this.#home.middle, new Vector3().setScalar(size / Math.sqrt(3)));
  }

  /** The shot that a box in a view's axes just fills. */
  shotOf(box: Box3, worldFromView: Quaternion): Shot {
    if (box.isEmpty()) return { ...this.#home, worldFromView };
    const middle = box.getCenter(new Vector3());
    return { worldFromView, scale: this.scaleFor(box, middle), middle: middle.applyQuaternion(worldFromView) };
  }

  /** The greatest at which a box stays within the screen, when `middle` is at its centre. Both are in a view's axes. */
  scaleFor({ min, max }: Box3, middle: Vector3): number {
    const reach = max.clone().sub(middle).max(middle.clone().sub(min));
    const height = Math.max(reach.y, (reach.x * this.#halfHeight) / this.#halfWidth) + this.slope * reach.z;
    return height > 0 ? this.#halfHeight / height : 1;
  }

  /** Brings the work from where it is modelled to the screen. */
  matrixOf({ worldFromView, middle, scale }: Shot): Matrix4 {
    const turn = this.#home.worldFromView.clone().multiply(worldFromView.clone().invert());
    return new Matrix4()
      .compose(this.#home.middle, turn, new Vector3().setScalar(scale))
      .multiply(new Matrix4().makeTranslation(middle.clone().negate()));
  }
}
