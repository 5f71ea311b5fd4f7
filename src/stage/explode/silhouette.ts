import type { Mesh, Vector3 } from 'three';
import { placementsOf } from '../../mesh/placements.js';
import { depthMapOf, SIDE } from '../camera/auto/depth-map.js';
import type { ViewBasis } from '../camera/views.js';

/** Samples on each side of the rectangle that two silhouettes share. */
const SAMPLES = 28;

/** A unit as an orthographic camera sees it, with its depths. Moving the unit only shifts this. */
export class Silhouette {
  /** That it covers in the picture. */
  readonly area: number;
  readonly #near: Float32Array;
  readonly #far: Float32Array;
  readonly #size: Vector3;

  /** `corner` is the left, bottom and nearest point of its box, in view space. */
  constructor(
    meshes: readonly Mesh[],
    view: ViewBasis,
    private readonly corner: Vector3,
  ) {
    const surfaces = meshes.flatMap((mesh) => [...placementsOf(mesh)]);
    const { near, far, size } = depthMapOf(surfaces, view);
    [this.#near, this.#far, this.#size] = [near, far, size];
    this.area = (near.reduce((count, depth) => count + Number(depth < Infinity), 0) * size.x * size.y) / SIDE ** 2;
  }

  /**
   * The area that this one hides of the other, and that the other hides of it, when it is moved by `shift` in view
   * space. Unset if one reaches into the other, or into a hollow of it that the camera cannot see.
   */
  overlap(other: Silhouette, shift: Vector3): [hides: number, hidden: number] | undefined {
    const [own, size, otherSize] = [this.corner.clone().add(shift), this.#size, other.#size];
    const [left, bottom] = [Math.max(own.x, other.corner.x), Math.max(own.y, other.corner.y)];
    const width = Math.min(own.x + size.x, other.corner.x + otherSize.x) - left;
    const height = Math.min(own.y + size.y, other.corner.y + otherSize.y) - bottom;
    if (!(width > 0 && height > 0)) return [0, 0];
    const nearer = own.z - other.corner.z;
    let [hides, hidden] = [0, 0];
    for (let row = 0; row < SAMPLES; row++) {
      const y = bottom + ((row + 0.5) * height) / SAMPLES;
      const ownRow = SIDE * Math.floor((SIDE * (y - own.y)) / size.y);
      const otherRow = SIDE * Math.floor((SIDE * (y - other.corner.y)) / otherSize.y);
      for (let column = 0; column < SAMPLES; column++) {
        const x = left + ((column + 0.5) * width) / SAMPLES;
        const a = ownRow + Math.floor((SIDE * (x - own.x)) / size.x);
        const b = otherRow + Math.floor((SIDE * (x - other.corner.x)) / otherSize.x);
        if (!(this.#near[a] < Infinity && other.#near[b] < Infinity)) continue;
        if (this.#far[a] - nearer < other.#near[b]) hides++;
        else if (other.#far[b] < this.#near[a] - nearer) hidden++;
        else return undefined;
      }
    }
    const sampleArea = (width * height) / SAMPLES ** 2;
    return [hides * sampleArea, hidden * sampleArea];
  }
}
