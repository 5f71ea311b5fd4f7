import { Vector3 } from 'three';
import { grouped } from '../../mesh/grouped.js';
import type { Planned } from '../build/planned.js';
import type { Pose } from '../build/poser.js';
import { basisLookingFrom, type ViewBasis } from '../camera/views.js';
import { WORLD_AXES } from '../support-function.js';
import { bentThrough, isParallel, type Segment } from '../trails/links.js';

/** For each body, the least and the greatest dot product of a direction with it, as it is posed. */
export type Extents = [number, number][];

/** A plane across the chain that meets no part. */
interface Cut {
  level: number;
  /** Those that cross it. */
  trails: Segment[];
}

/** A row of fewer units reads as parts that have strayed. */
const FEWEST_IN_ROW = 3;
/** To cut one more trail is as bad as a row that is too long by this share. */
const TRAIL_COST = 0.06;
/** The paper between rows, and that between a row's end and the dog-leg, as shares of a row's width in the picture. */
const LANE = 0.25;
const OVERRUN = 0.15;

/** An exploded view whose parts mostly lie along one direction. */
export class Chain {
  private constructor(
    private readonly planned: Planned,
    private readonly along: Vector3,
    /** Square to `along` in the picture. */
    private readonly across: Vector3,
    private readonly extentsAlong: (direction: Vector3) => Extents,
    private readonly cuts: Cut[],
  ) {}

  static of(
    planned: Planned,
    { trails }: Pose,
    view: ViewBasis,
    extentsAlong: (direction: Vector3) => Extents,
  ): Chain | undefined {
    const along = mainDirectionOf(trails);
    if (!along || isParallel(along, view.back)) return undefined;
    const extents = extentsAlong(along).filter(([from, to]) => from <= to);
    const cuts: Cut[] = [];
    let reached = -Infinity;
    for (const [from, to] of extents.sort((a, b) => a[0] - b[0])) {
      const level = (reached + from) / 2;
      const crosses = (trail: Segment): boolean => trail.from.dot(along) < level !== trail.to.dot(along) < level;
      const crossing = from > reached ? trails.filter(crosses) : [];
      if (crossing.some(({ isBent }) => !isBent)) cuts.push({ level, trails: crossing });
      reached = Math.max(reached, to);
    }
    return new Chain(planned, along, new Vector3().crossVectors(view.back, along).normalize(), extentsAlong, cuts);
  }

  /** The ways to set it in this many rows: side by side, one over the other, or level with each other. */
  folds(rowCount: number, view: ViewBasis): Fold[] {
    const { along, across } = this;
    const cuts = this.#cutsFor(rowCount);
    if (cuts.length < rowCount - 1) return [];
    const rowOf = this.extentsAlong(along).map(([from]) => cuts.filter(({ level }) => level < from).length);
    const unitsIn = grouped(this.planned.plan.units, ({ bodies }) => rowOf[bodies[0]]);
    if (unitsIn.size < rowCount || [...unitsIn.values()].some(({ length }) => length < FEWEST_IN_ROW)) return [];
    const rowsAlong = (direction: Vector3): Extents =>
      Array.from({ length: rowCount }, (_, row) =>
        spanOf(this.extentsAlong(direction).filter((_, body) => rowOf[body] === row)),
      );
    const [lengths, widths] = [rowsAlong(along), rowsAlong(across)];
    const width = Math.max(...widths.map(([from, to]) => to - from));
    // Rows step aside along an axis, so that the dog-leg is square in space.
    const sides = [...WORLD_AXES, basisLookingFrom(along, view.up).up].filter(
      (axis) => Math.abs(axis.dot(along)) < 1e-3,
    );
    const side = sides.reduce((a, b) => (Math.abs(b.dot(across)) > Math.abs(a.dot(across)) ? b : a)).clone();
    if (side.dot(across) < 0) side.negate();
    const inPicture = new Vector3().crossVectors(across, view.back);
    return [inPicture, view.right, view.up].flatMap((lineUp) => {
      if (Math.abs(lineUp.dot(along)) < 0.3) return [];
      const middles = rowsAlong(lineUp).map(([from, to]) => (from + to) / 2);
      const shifts = [new Vector3()];
      const joins = cuts.map(({ trails }, row): Join => {
        const [before, after] = [widths[row][1] + shifts[row].dot(across), widths[row + 1][0]];
        const shift = side.clone().multiplyScalar((before + LANE * width - after) / side.dot(across));
        shifts.push(
          shift.addScaledVector(along, (middles[0] - middles[row + 1] - shift.dot(lineUp)) / along.dot(lineUp)),
        );
        const trail = this.#centralOf(trails, widths[row]);
        const [start, end] = [trail.from, trail.to].sort((a, b) => a.dot(along) - b.dot(along));
        const out = start.clone().addScaledVector(along, lengths[row][1] + OVERRUN * width - start.dot(along));
        const into = end.clone().addScaledVector(along, lengths[row + 1][0] - OVERRUN * width - end.dot(along));
        const [outward, inward] = [out.add(shifts[row]), into.add(shift)];
        const inLane = (point: Vector3): Vector3 =>
          point.clone().addScaledVector(side, (before + (LANE * width) / 2 - point.dot(across)) / side.dot(across));
        const corners = [outward, inLane(outward), inLane(inward), inward];
        return { trail, start: start.clone().add(shifts[row]), corners, end: end.clone().add(shift) };
      });
      return new Fold(
        rowOf,
        shifts,
        joins,
        cuts.reduce((sum, { trails }) => sum + trails.length - 1, 0),
      );
    });
  }

  #cutsFor(rowCount: number): Cut[] {
    const [first, last] = spanOf(this.extentsAlong(this.along));
    const rowLength = (last - first) / rowCount;
    const chosen = Array.from({ length: rowCount - 1 }, (_, row) => {
      const costOf = ({ level, trails }: Cut): number =>
        Math.abs(level - first - (row + 1) * rowLength) / rowLength + TRAIL_COST * trails.length;
      return this.cuts.toSorted((a, b) => costOf(a) - costOf(b)).slice(0, 1);
    });
    return [...new Set(chosen.flat())].sort((a, b) => a.level - b.level);
  }

  #centralOf(trails: Segment[], [from, to]: [number, number]): Segment {
    const offCentre = (trail: Segment): number => Math.abs(trail.from.dot(this.across) - (from + to) / 2);
    return trails.filter(({ isBent }) => !isBent).reduce((a, b) => (offCentre(b) < offCentre(a) ? b : a));
  }
}

/** The dog-leg that stands for a trail from one row to the next. */
interface Join {
  trail: Segment;
  start: Vector3;
  corners: Vector3[];
  end: Vector3;
}

/** A chain in rows, of which each is joined to the next by one trail. */
export class Fold {
  constructor(
    private readonly rowOf: number[],
    private readonly shifts: Vector3[],
    private readonly joins: Join[],
    /** Those between rows that no dog-leg stands for. */
    readonly lostTrails: number,
  ) {}

  get corners(): Vector3[] {
    return this.joins.flatMap(({ corners }) => corners);
  }

  get rowCount(): number {
    return this.shifts.length;
  }

  shiftOf(body: number): Vector3 {
    return this.shifts[this.rowOf[body]];
  }

  /** `share` is of the explosion that was folded. */
  apply({ offsets, trails }: Pose, share: number): Pose {
    const shifted = (point: Vector3, body: number): Vector3 => point.clone().addScaledVector(this.shiftOf(body), share);
    const inRows = trails.filter(({ body, other }) => this.rowOf[body] === this.rowOf[other]);
    const dogLegs = this.joins.flatMap(({ trail, start, corners, end }) => {
      // Two plates may have several screws between them.
      const aside = ({ from }: Segment): number =>
        from.clone().sub(trail.from).cross(trail.to.clone().sub(trail.from)).length();
      const [now] = trails
        .filter(({ body, other }) => body === trail.body && other === trail.other)
        .sort((a, b) => aside(a) - aside(b));
      if (!now) return [];
      const ends = [shifted(now.from, now.body), shifted(now.to, now.other)];
      const [from, to] = this.rowOf[trail.body] < this.rowOf[trail.other] ? ends : ends.reverse();
      const bends = corners.map((corner, k) =>
        k < 2
          ? corner.clone().sub(start).multiplyScalar(share).add(from)
          : corner.clone().sub(end).multiplyScalar(share).add(to),
      );
      return bentThrough([from, ...bends, to], trail.body, trail.other);
    });
    return {
      offsets: offsets.map((offset, body) => shifted(offset ?? new Vector3(), body)),
      trails: inRows
        .map((trail) => ({ ...trail, from: shifted(trail.from, trail.body), to: shifted(trail.to, trail.body) }))
        .concat(dogLegs),
    };
  }
}

const spanOf = (extents: Extents): [number, number] =>
  extents.reduce(([least, most], [from, to]) => [Math.min(least, from), Math.max(most, to)], [Infinity, -Infinity]);

/** The direction in which trails are longest, all together. */
function mainDirectionOf(trails: readonly Segment[]): Vector3 | undefined {
  const sums: Vector3[] = [];
  for (const { from, to } of trails) {
    const along = to.clone().sub(from);
    const sum = sums.find((known) => isParallel(known.clone().normalize(), along.clone().normalize()));
    if (sum) sum.addScaledVector(along, Math.sign(sum.dot(along)));
    else if (along.lengthSq() > 0) sums.push(along);
  }
  return sums.sort((a, b) => b.lengthSq() - a.lengthSq())[0]?.normalize();
}
