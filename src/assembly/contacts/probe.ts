import { Matrix3, Vector3 } from 'three';
import type { Form } from '../shape/form.js';
import type { Direction } from './directions.js';
import type { Projection } from './projection.js';
import type { Solid } from './solid.js';

const MOST_CROSSINGS = 512;
/** A line runs along a thread when it meets so many ridges in a row, each within this share of the radius of the last. */
const THREAD_RIDGES = 3;
const THREAD_PITCH = 0.6;

const depths = new Float64Array(MOST_CROSSINGS);

/** Room for the spans of one line. */
export const newSpans = (): Float64Array => new Float64Array(2 * MOST_CROSSINGS);

/** Sends lines through a solid along a forward direction. A line is named by its `u` and `v` in the world. */
export class Probe {
  private readonly projection: Projection;
  /** The projection's x and y, each from u, v and 1. */
  private readonly map: number[];
  private readonly depthScale: number;
  private readonly depthOrigin: number;
  private readonly isSolid: boolean;
  private readonly pitch: number;

  constructor(solid: Solid, { vector, u, v }: Direction, projectionOf: (form: Form, along: Vector3) => Projection) {
    const { form, worldFromForm, scale, axis } = solid;
    const along = vector.clone().applyMatrix3(new Matrix3().setFromMatrix4(worldFromForm).transpose()).normalize();
    this.projection = projectionOf(form, along);
    const origin = new Vector3().setFromMatrixPosition(worldFromForm);
    const [depth, ...across] = this.projection.frame.map((own) => own.clone().transformDirection(worldFromForm));
    this.map = across.flatMap((own) => {
      const [perU, perV] = [own.dot(u) / scale, own.dot(v) / scale];
      return [perU, perV, -perU * origin.dot(u) - perV * origin.dot(v)];
    });
    this.depthScale = scale * Math.sign(depth.dot(vector));
    this.depthOrigin = origin.dot(vector);
    this.isSolid = form.isSolid;
    this.pitch = axis && Math.abs(axis.direction.dot(vector)) > 0.999 ? THREAD_PITCH * axis.radius : 0;
  }

  /**
   * Writes where the line is in the material, as rising pairs of depths, and gives the count of numbers. A sheet's pairs
   * have no length. A thread counts as filled, since a screw is turned out of it.
   */
  spans(u: number, v: number, spans: Float64Array): number {
    const { map } = this;
    const count = this.projection.crossings(map[0] * u + map[1] * v + map[2], map[3] * u + map[4] * v + map[5], depths);
    for (let at = 0; at < count; at++) {
      const depth = this.depthOrigin + this.depthScale * depths[at];
      let slot = at;
      for (; slot > 0 && spans[slot - 1] > depth; slot--) spans[slot] = spans[slot - 1];
      spans[slot] = depth;
    }
    if (!this.isSolid || count % 2 === 1) {
      for (let at = 2 * count - 1; at > 0; at--) spans[at] = spans[at >> 1];
      return 2 * count;
    }
    for (let at = 2, ridges = 1; at < count; at += 2) {
      ridges = spans[at] - spans[at - 2] < this.pitch ? ridges + 1 : 1;
      if (ridges < THREAD_RIDGES) continue;
      spans[1] = spans[count - 1];
      return 2;
    }
    return count;
  }

  /** Visits points this far inside the rims of its faces, until `visit` gives false. */
  alongOutline(inset: number, visit: (u: number, v: number) => boolean): void {
    const { map } = this;
    const { outline } = this.projection;
    const scale = Math.abs(this.depthScale);
    for (let at = 0; at < outline.length; at += 4) {
      const x = (outline[at] + (inset / scale) * outline[at + 2] - map[2]) * scale * scale;
      const y = (outline[at + 1] + (inset / scale) * outline[at + 3] - map[5]) * scale * scale;
      if (!visit(map[0] * x + map[3] * y, map[1] * x + map[4] * y)) return;
    }
  }
}
