import type { Vector3 } from 'three';
import type { Region } from '../../../page/clip.js';
import type { Point } from '../../../page/types.js';
import type { Placed } from '../../../stage/build/sightlines.js';
import type { ViewBasis } from '../../../stage/camera/views.js';
import type { Action } from './action.js';

/** One picture of a step on its page: the main one, or an inset. */
export class Viewport {
  constructor(
    readonly action: Action,
    readonly placed: Placed[],
    readonly basis: ViewBasis,
    /** This point of the model lands on `at`. */
    readonly middle: Vector3,
    readonly at: Point,
    readonly scale: number,
    /** Where arrows and balloons may stand. */
    readonly region: Region,
  ) {}

  onPage(point: Vector3): Point {
    const offset = point.clone().sub(this.middle);
    return [
      this.at[0] + this.scale * offset.dot(this.basis.right),
      this.at[1] - this.scale * offset.dot(this.basis.up),
    ];
  }

  shows(point: Vector3): boolean {
    return (
      this.region(...this.onPage(point)) > 0 &&
      this.action.sightlines.hiding(point, this.basis.back, this.placed).length === 0
    );
  }

  /** Whether any of these bodies lies at a point of the page. */
  covers(bodies: readonly Placed[], [x, y]: Point): boolean {
    const { right, up, back } = this.basis;
    const { box } = this.action.step.build;
    const depth = 8 * (box.min.distanceTo(box.max) + this.action.outline.width + this.action.outline.height);
    const behind = this.middle
      .clone()
      .addScaledVector(right, (x - this.at[0]) / this.scale)
      .addScaledVector(up, (this.at[1] - y) / this.scale);
    behind.addScaledVector(back, box.min.clone().sub(behind).dot(back) - depth);
    return this.action.sightlines.hiding(behind, back, bodies).length > 0;
  }
}
