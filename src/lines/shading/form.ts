import { Vector3 } from 'three';
import { blurOnSurfaces } from './blur.js';
import type { SurfaceMap } from './surface-map.js';

/** A surface whose radius is longer than this many cells is flat. */
export const FLAT_RADIUS = 4000;

/** Radii of the blurs, in cells. On a scan, the tone keeps more detail than the direction of the lines does. */
const BLURS = { organicTone: 1, organicForm: 7, organicAxes: 24, axes: 2 };
/** How much the direction that a style falls back on counts, and the clarity of an axis at which it no longer does. */
const FALLBACKS = { mechanical: { weight: 0.3, clarity: 0.85 }, organic: { weight: 0.6, clarity: 1.4 } };

/**
 * Which way the form runs at each cell: the direction of least curvature, as along a cylinder or a limb. It is kept as
 * a tensor in space, weighted by how clear it is, so that blurring carries it over flat and ball-like places.
 */
export class Form {
  /** The greater principal curvature's size, for a cell. */
  readonly curvatures: Float32Array;
  readonly #axes: Float32Array;
  readonly #normals: Float32Array;
  readonly #normal = new Vector3();
  /** Two tangents at the cell in hand: one parallel to the picture, and one that falls away most steeply. */
  readonly #level = new Vector3();
  readonly #steep = new Vector3();

  /** Also smooths the map's normals on scans. */
  constructor(private readonly map: SurfaceMap) {
    const { patches, patchOf, normals, shown } = map;
    const isOrganic = (cell: number): boolean => patches[patchOf[cell]].isOrganic;
    const smooth = (field: Float32Array, radius: number): Float32Array => {
      for (const _ of [1, 2]) blurOnSurfaces(map, field, 3, (cell) => (isOrganic(cell) ? radius : 0));
      for (const cell of shown)
        this.#normal
          .fromArray(field, 3 * cell)
          .normalize()
          .toArray(field, 3 * cell);
      return field;
    };
    const hasOrganic = patches.some((patch) => patch.isOrganic);
    this.#normals = hasOrganic ? smooth(smooth(normals, BLURS.organicTone).slice(), BLURS.organicForm) : normals;
    this.curvatures = new Float32Array(patchOf.length);
    this.#axes = new Float32Array(6 * patchOf.length);
    this.#measure();
    const radiusAt = (cell: number): number => (isOrganic(cell) ? BLURS.organicAxes : BLURS.axes);
    for (const _ of [1, 2]) blurOnSurfaces(map, this.#axes, 6, radiusAt);
    blurOnSurfaces(map, this.curvatures, 1, (cell) => (isOrganic(cell) ? 0 : BLURS.axes));
  }

  /**
   * The unit tangent that is turned by `turnRad` from the form's axis. Where the form has none, `fallback` stands for
   * it, or else the direction that runs parallel to the outline.
   */
  tangentAt(cell: number, turnRad: number, fallback: Vector3 | undefined, target: Vector3): Vector3 {
    this.#takeFrame(cell);
    const level = this.#level;
    const steep = this.#steep;
    const u = fallback ? fallback.dot(level) : 1;
    const v = fallback ? fallback.dot(steep) : 0;
    const spread = this.#product(cell, level, level) - this.#product(cell, steep, steep);
    const shear = 2 * this.#product(cell, level, steep);
    const { patches, patchOf } = this.map;
    const given = FALLBACKS[patches[patchOf[cell]].isOrganic ? 'organic' : 'mechanical'];
    const weight = given.weight * Math.max(0, 1 - Math.sqrt(spread * spread + shear * shear) / given.clarity);
    const angle = Math.atan2(shear + weight * 2 * u * v, spread + weight * (u * u - v * v)) / 2 + turnRad;
    return target.copy(level).multiplyScalar(Math.cos(angle)).addScaledVector(steep, Math.sin(angle));
  }

  /** For each patch, over what is seen of it. */
  meanCurvatures(): number[] {
    const { patches, patchOf, shown } = this.map;
    const [sums, counts] = [0, 1].map(() => new Float64Array(patches.length));
    for (const cell of shown) {
      sums[patchOf[cell]] += this.curvatures[cell];
      counts[patchOf[cell]]++;
    }
    return Array.from(sums, (sum, patch) => sum / (counts[patch] || 1));
  }

  #takeFrame(cell: number): void {
    const normal = this.#normal.fromArray(this.#normals, 3 * cell);
    this.#steep.crossVectors(normal, this.#level.set(-normal.y, normal.x || 1e-9, 0).normalize());
  }

  #product(cell: number, a: Vector3, b: Vector3): number {
    const t = this.#axes;
    const at = 6 * cell;
    const square = t[at] * a.x * b.x + t[at + 1] * a.y * b.y + t[at + 2] * a.z * b.z;
    return (
      square +
      t[at + 3] * (a.x * b.y + a.y * b.x) +
      t[at + 4] * (a.x * b.z + a.z * b.x) +
      t[at + 5] * (a.y * b.z + a.z * b.y)
    );
  }

  /** The shape operator follows from how the normal changes along each tangent's picture. */
  #measure(): void {
    const { shown, columns, runsRight, runsDown } = this.map;
    const [normals, level, steep] = [this.#normals, this.#level, this.#steep];
    const [perColumn, perRow, other] = [new Vector3(), new Vector3(), new Vector3()];
    const difference = (cell: number, step: number, runsOn: Uint8Array, target: Vector3): void => {
      const before = runsOn[cell - step];
      const after = runsOn[cell];
      target.fromArray(normals, 3 * (cell + after * step)).sub(other.fromArray(normals, 3 * (cell - before * step)));
      target.divideScalar(before + after || 1);
    };
    const bend = (along: Vector3, toward: Vector3): number =>
      along.x * perColumn.dot(toward) + along.y * perRow.dot(toward);
    for (const cell of shown) {
      difference(cell, 1, runsRight, perColumn);
      difference(cell, columns, runsDown, perRow);
      if (perColumn.lengthSq() + perRow.lengthSq() < FLAT_RADIUS ** -2) continue;
      this.#takeFrame(cell);
      const a = bend(level, level);
      const b = (bend(level, steep) + bend(steep, level)) / 2;
      const c = bend(steep, steep);
      // The operator's square has the same axes, and sorts the curvatures by size whatever their signs.
      const spread = a * a - c * c;
      const shear = 2 * b * (a + c);
      const sum = a * a + 2 * b * b + c * c;
      const gap = Math.sqrt(spread * spread + shear * shear);
      this.curvatures[cell] = Math.sqrt((sum + gap) / 2);
      // The cosine and sine of half the angle of (-spread, -shear).
      const cos = Math.sqrt(Math.max(0, 0.5 - spread / (2 * gap || 1)));
      const sin = Math.sqrt(Math.max(0, 1 - cos * cos)) * (shear > 0 ? -1 : 1);
      const clarity = gap / (sum + FLAT_RADIUS ** -2);
      const { x, y, z } = other.copy(level).multiplyScalar(cos).addScaledVector(steep, sin).multiplyScalar(clarity);
      const at = 6 * cell;
      this.#axes[at] = x * x;
      this.#axes[at + 1] = y * y;
      this.#axes[at + 2] = z * z;
      this.#axes[at + 3] = x * y;
      this.#axes[at + 4] = x * z;
      this.#axes[at + 5] = y * z;
    }
  }
}
