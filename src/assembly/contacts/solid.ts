import { Box3, Matrix3, Matrix4, Vector3 } from 'three';
import { isSimilarity } from '../placed-moments.js';
import { type Form, formOf } from '../shape/form.js';
import type { Axis, Body } from '../types.js';
import type { Direction } from './directions.js';

/** Least and greatest `u`, `v` and depth, for a forward direction. */
export type Extent = [number, number, number, number, number, number];

/** A body's form at its seat. */
export class Solid {
  readonly form: Form;
  /** It turns, mirrors and scales evenly. */
  readonly worldFromForm: Matrix4;
  readonly scale: number;
  readonly box: Box3;
  /** The diagonal of its box in its own space. */
  readonly size: number;
  readonly area: number;
  readonly centroid: Vector3;
  readonly frame: Vector3[];
  /** Set when its form has a profile. */
  readonly axis?: Axis;
  private readonly extents = new Map<Direction, Extent>();

  constructor(
    readonly id: number,
    { geometry, worldFromBody }: Body,
  ) {
    const isEven = isSimilarity(new Matrix3().setFromMatrix4(worldFromBody), 1e-4);
    const form = formOf(geometry, isEven ? undefined : worldFromBody.clone().setPosition(0, 0, 0));
    const matrix = isEven ? worldFromBody : new Matrix4().copyPosition(worldFromBody);
    this.form = form;
    this.worldFromForm = matrix;
    this.scale = matrix.getMaxScaleOnAxis();
    this.size = this.scale * form.box.getSize(new Vector3()).length();
    this.area = this.scale ** 2 * form.area;
    this.centroid = form.centroid.clone().applyMatrix4(matrix);
    this.frame = form.frame.map((axis) => axis.clone().transformDirection(matrix));
    this.box = form.box.clone().applyMatrix4(matrix);
    const isSquareOn = this.box.getSize(new Vector3()).length() < (1 + 1e-6) * this.size;
    if (!isSquareOn) {
      const [x, y, z] = [0, 1, 2].map((k) => this.spanAlong(new Vector3().setComponent(k, 1)));
      this.box = new Box3(new Vector3(x[0], y[0], z[0]), new Vector3(x[1], y[1], z[1]));
    }
    this.axis = form.profile && {
      point: form.profile.point.clone().applyMatrix4(matrix),
      direction: form.profile.direction.clone().transformDirection(matrix),
      length: this.scale * form.profile.length,
      radius: this.scale * form.profile.radius,
    };
  }

  extentAlong({ forward }: Direction): Extent {
    let extent = this.extents.get(forward);
    if (!extent) {
      extent = [forward.u, forward.v, forward.vector].flatMap((axis) => {
        if (Math.max(Math.abs(axis.x), Math.abs(axis.y), Math.abs(axis.z)) < 1) return this.spanAlong(axis);
        const [a, b] = [this.box.min.dot(axis), this.box.max.dot(axis)];
        return [Math.min(a, b), Math.max(a, b)];
      }) as Extent;
      this.extents.set(forward, extent);
    }
    return extent;
  }

  /** From where to where it lies along a direction. */
  spanOf(direction: Direction): [number, number] {
    const extent = this.extentAlong(direction);
    return direction === direction.forward ? [extent[4], extent[5]] : [-extent[5], -extent[4]];
  }

  private spanAlong(axis: Vector3): [number, number] {
    const { positions } = this.form;
    const { x, y, z } = axis.clone().applyMatrix3(new Matrix3().setFromMatrix4(this.worldFromForm).transpose());
    let [low, high] = positions.length > 0 ? [Infinity, -Infinity] : [0, 0];
    for (let at = 0; at < positions.length; at += 3) {
      const value = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    const origin = new Vector3().setFromMatrixPosition(this.worldFromForm).dot(axis);
    return [origin + low, origin + high];
  }
}
