import type { BBox } from 'rbush';
import { MathUtils, Vector3 } from 'three';
import type { ViewBasis } from '../camera/views.js';
import { supportOf, WORLD_AXES } from '../support-function.js';
import type { Piece } from './piece.js';

/** In space only; in sight too, though perhaps in front of a large part; or with no overlap in the picture. */
export type Clearance = 'space' | 'sight' | 'outline';

/** A convex shape, as its least and greatest support along each of a list of directions. */
interface Slabs {
  least: number[];
  most: number[];
}

/** The clear space after a move, as a share of the assembly's size, for the smallest parts and the largest. */
const GAPS = [0.018, 0.045] as const;
/** The space to the sides, and that in the picture, as shares of the gap. */
const SIDE_GAP = 0.1;
const PICTURE_GAP = 0.25;
const OUTLINE_DIRECTIONS = 12;
/** More parts than this could not be told apart anyway, and are only kept clear in space. */
const MOST_IN_PICTURE = 400;
/** A part may stand in front of one whose outline is this many times larger. */
const BACKDROP = 12;

/** Says how far a part must move to be clear of another, in space and as seen from one side. */
export class Spacing {
  private readonly boxes: Slabs[];
  private readonly outlines?: Slabs[];
  private readonly outlineAxes: Vector3[];
  private readonly unitGap: number;

  constructor(
    pieces: readonly Piece[],
    origin: Vector3,
    size: number,
    private readonly view: ViewBasis,
  ) {
    this.unitGap = size * Math.min(1, 4 / Math.cbrt(pieces.length));
    this.boxes = pieces.map(({ box }) => ({ least: box.min.toArray(), most: box.max.toArray() }));
    this.outlineAxes = Array.from({ length: OUTLINE_DIRECTIONS }, (_, i) =>
      view.right.clone().applyAxisAngle(view.back, (Math.PI * i) / OUTLINE_DIRECTIONS),
    );
    if (pieces.length <= MOST_IN_PICTURE)
      this.outlines = pieces.map((piece) => slabsOf(piece, this.outlineAxes, origin));
  }

  gapOf({ size }: Piece): number {
    return MathUtils.clamp(0.35 * size, GAPS[0] * this.unitGap, GAPS[1] * this.unitGap);
  }

  /** A rectangle in the picture that holds all that could be too near. */
  pictureBoxOf(piece: Piece, offset: Vector3): BBox {
    const middle = piece.box.getCenter(new Vector3()).add(offset);
    const { x, y, z } = piece.box.getSize(new Vector3()).multiplyScalar(0.5).addScalar(this.gapOf(piece));
    const [[minX, maxX], [minY, maxY]] = [this.view.right, this.view.up].map((axis) => {
      const half = Math.abs(x * axis.x) + Math.abs(y * axis.y) + Math.abs(z * axis.z);
      return [middle.dot(axis) - half, middle.dot(axis) + half];
    });
    return { minX, minY, maxX, maxY };
  }

  /** `apart` is the mover's offset less the other's. */
  travelToPass(mover: Piece, other: Piece, apart: Vector3, direction: Vector3): number {
    return travelOut(this.boxes[mover.id], this.boxes[other.id], WORLD_AXES, apart, direction, () => 0);
  }

  /** 0 when they are clear already. */
  travelToClear(mover: Piece, other: Piece, apart: Vector3, direction: Vector3, clearance: Clearance): number {
    const gap = Math.min(this.gapOf(mover), this.gapOf(other));
    const escapeFrom = (all: Slabs[], axes: Vector3[], gapAlong: (axis: Vector3) => number): number => {
      const [a, b] = [all[mover.id], all[other.id]];
      // The slack keeps a part that has just been moved clear from counting as too near again.
      const overlaps = axes.every((axis, k) => {
        const [shift, slack] = [apart.dot(axis), 0.999 * gapAlong(axis)];
        return a.least[k] + shift < b.most[k] + slack && a.most[k] + shift > b.least[k] - slack;
      });
      return overlaps ? travelOut(a, b, axes, apart, direction, gapAlong) : 0;
    };
    const inSpace = escapeFrom(
      this.boxes,
      WORLD_AXES,
      (axis) => gap * Math.max(SIDE_GAP, Math.abs(axis.dot(direction))),
    );
    const isSeenEndOn = Math.abs(direction.dot(this.view.back)) > 0.9;
    if (inSpace > 0 || clearance === 'space' || !this.outlines || isSeenEndOn) return inSpace;
    const mayOverlap =
      this.standsBefore(mover, other, apart) || this.standsBefore(other, mover, apart.clone().negate());
    if (clearance === 'sight' && mayOverlap) return 0;
    return escapeFrom(this.outlines, this.outlineAxes, () => PICTURE_GAP * gap);
  }

  /** Whether a small part is in front of a large one, which it hardly hides. */
  private standsBefore(small: Piece, large: Piece, apart: Vector3): boolean {
    const [smallArea, largeArea] = [small, large].map(({ id }) => {
      const { least, most } = (this.outlines as Slabs[])[id];
      const widths = most.map((support, k) => support - least[k]);
      return Math.min(...widths) * Math.max(...widths);
    });
    const [a, b] = [this.boxes[small.id], this.boxes[large.id]];
    const isBefore = (k: number): boolean =>
      this.view.back.getComponent(k) > 0
        ? a.least[k] + apart.getComponent(k) > b.most[k]
        : a.most[k] + apart.getComponent(k) < b.least[k];
    return BACKDROP * smallArea < largeArea && [0, 1, 2].some(isBefore);
  }
}

function slabsOf({ part }: Piece, axes: readonly Vector3[], origin: Vector3): Slabs {
  const support = supportOf([part.object]);
  return {
    least: support(axes.map((axis) => axis.clone().negate())).map((back, k) => -back - origin.dot(axes[k])),
    most: support(axes).map((forth, k) => forth - origin.dot(axes[k])),
  };
}

/** The travel after which `a` has left `b` behind along one of the axes. */
function travelOut(
  a: Slabs,
  b: Slabs,
  axes: Vector3[],
  apart: Vector3,
  direction: Vector3,
  gapAlong: (axis: Vector3) => number,
): number {
  return axes.reduce((least, axis, k) => {
    const [speed, shift] = [direction.dot(axis), apart.dot(axis)];
    const depth = speed > 0 ? b.most[k] - a.least[k] - shift : a.most[k] + shift - b.least[k];
    return Math.abs(speed) < 1e-3 ? least : Math.min(least, (depth + gapAlong(axis)) / Math.abs(speed));
  }, Infinity);
}
