import { Box3, type BufferGeometry, type Matrix4, Vector3 } from 'three';
import { RayTarget } from '../../../mesh/rays.js';
import { SAME_IN_ROUNDINGS, SAME_LENGTH } from '../thresholds.js';
import type { Face } from './face.js';
import { faceGraphOf } from './face-graph.js';
import { type Tables, tablesOf } from './tables.js';

/** A part while its features are being found. */
export class Solid {
  readonly faces: Face[];
  readonly points: Vector3[];
  readonly centre: Vector3;
  readonly size: number;
  readonly tolerance: number;
  /** The faces that a feature has accounted for. */
  readonly claimed = new Set<Face>();
  readonly #tables: Tables;
  readonly #faceOfTriangle: Face[];
  #rays?: RayTarget;

  constructor(geometry: BufferGeometry, matrix: Matrix4) {
    const tables = tablesOf(geometry, matrix);
    const box = new Box3().setFromPoints(tables.points);
    this.#tables = tables;
    this.points = tables.points;
    this.centre = box.getCenter(new Vector3());
    this.size = box.getSize(new Vector3()).length();
    this.tolerance = Math.max(SAME_LENGTH * this.size, SAME_IN_ROUNDINGS * tables.rounding);
    ({ faces: this.faces, faceOfTriangle: this.#faceOfTriangle } = faceGraphOf(tables, this.tolerance));
  }

  isSame(a: number, b: number): boolean {
    return Math.abs(a - b) < this.tolerance;
  }

  /** A length without the digits that are only noise. */
  tidy(length: number): number {
    const perUnit = 10 ** -Math.floor(Math.log10(this.tolerance / 4));
    return Math.round(length * perUnit) / perUnit;
  }

  claim(faces: Iterable<Face>): void {
    for (const face of faces) this.claimed.add(face);
  }

  /** The first face that a ray meets, further off than `beyond`. */
  hit(from: Vector3, along: Vector3, beyond: number = 0): { face: Face; distance: number } | undefined {
    if (!this.#rays) {
      const [positions, point] = [new Float32Array(3 * this.points.length), new Vector3()];
      this.points.forEach((own, at) => void point.subVectors(own, this.centre).toArray(positions, 3 * at));
      this.#rays = new RayTarget(positions, this.#tables.corners);
    }
    let first: { face: Face; distance: number } | undefined;
    this.#rays.cast(from.clone().sub(this.centre), along, (triangle, distance) => {
      if (distance > beyond && !(first && first.distance < distance))
        first = { face: this.#faceOfTriangle[triangle], distance };
    });
    return first;
  }
}
