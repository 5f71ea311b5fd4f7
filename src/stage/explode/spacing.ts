import type { BBox } from 'rbush';
import { Box3, MathUtils, Matrix3, Vector3 } from 'three';
import type { Unit } from '../../assembly/types.js';
import type { Planned } from '../build/planned.js';
import { basisLookingFrom, upVector, type ViewBasis, viewBasis } from '../camera/views.js';
import { boundsOf, supportOf } from '../support-function.js';
import { Silhouette } from './silhouette.js';

interface Footprint {
  box: Box3;
  /** In view space. */
  viewBox: Box3;
  silhouette?: Silhouette;
  isGhost: boolean;
}

/** How much parts may overlap in the picture. */
export interface Tolerance {
  /** One may stand before another whose silhouette is this many times larger. */
  backdrop: number;
  /** The same for a fastener before what it holds. */
  heldBackdrop: number;
  /** The share of one that another may hide, when the smaller is half as large as the assembly or less, and when as large. */
  hidden: [number, number];
}

/** The clear space after a move, as a share of the assembly's size, for the smallest parts and the largest. */
const GAPS = [0.025, 0.05] as const;
/** Between those, as a share of the part's own size. */
const GAP_SHARE = 0.35;
/** More units than this could not be told apart anyway, and are only kept clear in space. */
const MOST_IN_PICTURE = 400;
/** A view is straight when it rises from the plane of two axes by less than this sine. */
const STRAIGHT = 0.12;
/** The paper between two silhouettes, as a share of the gap. With less, their lines run together. */
const MARGIN = 0.25;
/** What that counts as, in shares of a part hidden. */
const TOUCHING = 1e-3;
const SIDES = [0, 1, 2, 3, 4, 5].map((sixth) =>
  new Vector3(1, 0, 0).applyAxisAngle(new Vector3(0, 0, 1), (sixth * Math.PI) / 3),
);

/** Says whether two units are clear of each other, in space and as they are seen (Li et al. 2008). */
export class Spacing {
  readonly view: ViewBasis;
  readonly #viewFromWorld: Matrix3;
  readonly #footprints = new Map<Unit, Footprint>();
  readonly #size: number;
  readonly #unitGap: number;
  readonly #keepsBoxesApart: boolean;

  /** With `isFixed`, the units are seen only from `toViewer`, so that one may stand in a hollow of another. */
  constructor(planned: Planned, toViewer: Vector3, isFixed: boolean) {
    const { units } = planned.plan;
    const isStraight = toViewer.toArray().some((component) => Math.abs(component) < STRAIGHT);
    // The nearest isometric view stands for a straight one, so that the views of a sheet agree on where the parts are.
    const corner = toViewer.clone().addScaledVector(viewBasis('iso', planned.up).back, 1e-3).toArray().map(Math.sign);
    this.view = basisLookingFrom(isStraight ? new Vector3(...corner).normalize() : toViewer, upVector(planned.up));
    const axes = [this.view.right, this.view.up, this.view.back];
    this.#viewFromWorld = new Matrix3().fromArray(axes.flatMap((axis) => axis.toArray())).transpose();
    this.#size = planned.size;
    this.#unitGap = this.#size * Math.min(1, 4 / Math.cbrt(units.length));
    this.#keepsBoxesApart = isStraight || !isFixed || units.length > MOST_IN_PICTURE;
    for (const unit of units) {
      const meshes = unit.bodies.flatMap((body) => planned.shown[body] ?? []);
      const support = supportOf(meshes);
      const viewBox = boundsOf((directions) =>
        support(directions.map((direction) => direction.clone().applyMatrix3(this.#viewFromWorld.clone().transpose()))),
      );
      if (viewBox.isEmpty()) continue;
      const corner = viewBox.min.clone().setZ(viewBox.max.z);
      this.#footprints.set(unit, {
        box: boundsOf(support),
        viewBox,
        silhouette: units.length <= MOST_IN_PICTURE ? new Silhouette(meshes, this.view, corner) : undefined,
        isGhost: unit.bodies.every((body) => planned.parts[body].rule.ghost),
      });
    }
  }

  /** False for a unit that a section has taken away. */
  has(unit: Unit): boolean {
    return this.#footprints.has(unit);
  }

  gapOf({ box }: { box: Box3 }): number {
    return MathUtils.clamp(GAP_SHARE * sizeOf(box), GAPS[0] * this.#unitGap, GAPS[1] * this.#unitGap);
  }

  /** Holds all of the picture in which another unit could be in this one's way. */
  rectangleOf(unit: Unit, offset: Vector3): BBox {
    const { box, viewBox } = this.#footprints.get(unit) as Footprint;
    const turned = this.#keepsBoxesApart ? turnedBox(box, this.#viewFromWorld) : viewBox;
    const { x, y } = offset.clone().applyMatrix3(this.#viewFromWorld);
    const { min, max } = turned.clone().expandByScalar((MARGIN * this.gapOf({ box })) / 2);
    return { minX: min.x + x, minY: min.y + y, maxX: max.x + x, maxY: max.y + y };
  }

  /** False when there are too many units to mind the picture. */
  get mindsPicture(): boolean {
    return this.#footprints.size <= MOST_IN_PICTURE;
  }

  /**
   * The share of one that the other hides, beyond what is tolerated. Infinity if they meet. `apart` is `mover`'s offset
   * less `other`'s.
   */
  conflict(mover: Unit, other: Unit, apart: Vector3, tolerance: Tolerance, isHeld: boolean): number {
    const [a, b] = [mover, other].map((unit) => this.#footprints.get(unit) as Footprint);
    const boxesMeet = a.box.clone().translate(apart).intersectsBox(b.box);
    if (boxesMeet && this.#keepsBoxesApart) return Infinity;
    if (!a.silhouette || !b.silhouette) return 0;
    const shift = apart.clone().applyMatrix3(this.#viewFromWorld);
    const overlap = a.silhouette.overlap(b.silhouette, shift);
    if (!overlap) return boxesMeet ? Infinity : 1;
    const smaller = Math.min(sizeOf(a.box), sizeOf(b.box), this.#size);
    const fair = MathUtils.lerp(...tolerance.hidden, Math.max(0, (2 * smaller) / this.#size - 1));
    const backdrop = isHeld ? tolerance.heldBackdrop : tolerance.backdrop;
    const isHarmless = (front: Footprint, back: Footprint): boolean =>
      front.isGhost || backdrop * areaOf(front) < areaOf(back);
    const excess = (area: number, front: Footprint, back: Footprint): number =>
      area === 0 || isHarmless(front, back) ? 0 : area / areaOf(back) - fair;
    if (overlap[0] + overlap[1] > 0) return Math.max(0, excess(overlap[0], a, b), excess(overlap[1], b, a));
    if (fair > 0 || isHarmless(a, b) || isHarmless(b, a)) return 0;
    const margin = MARGIN * Math.min(this.gapOf(a), this.gapOf(b));
    const touches = SIDES.some((side) => {
      const near = a.silhouette?.overlap(b.silhouette as Silhouette, side.clone().multiplyScalar(margin).add(shift));
      return !near || near[0] + near[1] > 0;
    });
    return touches ? TOUCHING : 0;
  }
}

const areaOf = ({ silhouette }: Footprint): number => silhouette?.area ?? 0;

export const sizeOf = ({ min, max }: Box3): number => min.distanceTo(max);

function turnedBox(box: Box3, { elements: m }: Matrix3): Box3 {
  const size = box.getSize(new Vector3()).applyMatrix3(new Matrix3().fromArray(m.map(Math.abs)));
  return new Box3().setFromCenterAndSize(box.getCenter(new Vector3()).applyMatrix3(new Matrix3().fromArray(m)), size);
}
