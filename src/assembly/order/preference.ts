import { once } from '../../spec/once.js';
import { type Group, type Piece, sizeOf, type Unit } from '../types.js';
import { isFastenerPiece, unitsIn } from './pieces.js';
import type { Remains } from './remains.js';
import type { Removal } from './removal.js';
import { dropsRing } from './rings.js';

/** What comes off first goes on last. These add to the cost of a way, which is about 1 for sliding a part sideways. */
const COSTS = {
  /** For a piece as large as the whole: large parts go on first. */
  size: 1,
  /** For the lowest, against the highest. */
  low: 0.7,
  /** For each link that it is nearer to the base than the furthest is, up to three. */
  inner: 0.15,
  /** It would be put under something, out of sight. */
  covered: 0.8,
  /** Inserts go into a part before all else. */
  fitting: 5,
  /** It is in the base's own group of the tree, which is finished first. */
  withBase: 4,
  /** Work goes on where it is: on what was just uncovered, in the same group, from the same side. */
  elsewhere: 0.6,
  otherGroup: 0.3,
  otherSide: 0.2,
  /** It would lie loose through other steps before its screws went in. */
  leftLoose: 0.6,
  /** No screw fixes it, so it could fall out while other work is done. */
  unfixed: 0.6,
  /** Some of its twins would have to go into another step. */
  splitsSet: 2,
  /** A ring would have to hang in mid-air until this went through it. */
  dropsRing: 4,
};

/** Weighs one removal against another, as a builder would the steps that they stand for. */
export class Preference {
  private uncovered = new Set<Piece>();
  private readonly loosened = new Set<Unit>();
  private last?: Removal;
  private readonly size: number;
  private readonly heights: number[];
  private readonly baseGroup?: Group;

  constructor(
    private readonly remains: Remains,
    whole: Piece,
  ) {
    const { bodies, up } = remains.assembly;
    this.size = sizeOf(whole) || 1;
    this.heights = [whole.box.min.dot(up), whole.box.max.dot(up)].sort((a, b) => a - b);
    const [root] = remains.roots;
    const group = root && this.groupOf(root);
    this.baseGroup = whole.bodies.every((body) => bodies[body].groups.includes(group as Group)) ? undefined : group;
  }

  /** The part of a piece's cost that is the same at any time. */
  readonly standing = once((piece: Piece): number => {
    const { remains, heights } = this;
    const { up } = remains.assembly;
    const middle = (piece.box.min.dot(up) + piece.box.max.dot(up)) / 2;
    const height = (middle - heights[0]) / (heights[1] - heights[0] || 1);
    const isFitting = isFastenerPiece(piece) && remains.assembly.jointOf.get(piece as Unit)?.fastener !== piece;
    return (
      (COSTS.size * sizeOf(piece)) / this.size +
      (remains.isHandheld ? 0.1 : 1) * COSTS.low * (1 - height) -
      COSTS.inner * Math.min(4, remains.depthOf(piece)) +
      (isFitting ? COSTS.fitting : 0) +
      (this.isWithBase(piece) ? COSTS.withBase : 0)
    );
  });

  isWithBase(piece: Piece): boolean {
    return this.baseGroup !== undefined && this.groupOf(piece) === this.baseGroup;
  }

  /** The pieces that the last step came off. */
  get nearby(): Iterable<Piece> {
    return this.uncovered;
  }

  costOf(removal: Removal, splitsSet: boolean): number {
    const { main } = removal;
    const { last } = this;
    return (
      removal.cost +
      this.standing(main) +
      (this.isCovered(removal) ? COSTS.covered : 0) +
      (this.uncovered.has(main) ? 0 : COSTS.elsewhere) +
      (last && this.groupOf(last.main) !== this.groupOf(main) ? COSTS.otherGroup : 0) +
      (last && sideOf(last) !== sideOf(removal) ? COSTS.otherSide : 0) -
      (unitsIn(main).some((unit) => this.loosened.has(unit)) ? COSTS.leftLoose : 0) -
      (removal.taken.some(({ piece }) => isFastenerPiece(piece)) ? 0 : COSTS.unfixed) +
      (splitsSet ? COSTS.splitsSet : 0) +
      (dropsRing(removal, this.remains) ? COSTS.dropsRing : 0)
    );
  }

  /** Of a step that has been taken off. */
  note(removals: Removal[]): void {
    const { remains } = this;
    const pieces = removals.flatMap(({ taken }) => taken.map(({ piece }) => piece));
    this.last = removals[0];
    this.uncovered = new Set(pieces.flatMap((piece) => [...remains.neighboursOf(piece)]));
    for (const unit of pieces.flatMap((piece) => remains.assembly.jointOf.get(piece as Unit)?.holds ?? [])) {
      if (!remains.assembly.jointsOn.get(unit)?.some(({ fastener }) => remains.units.has(fastener)))
        this.loosened.add(unit);
    }
  }

  private isCovered({ main, taken }: Removal): boolean {
    const { remains } = this;
    const { space, up, unitOf } = remains.assembly;
    if (remains.isHandheld) return false;
    const own = new Set(taken.flatMap(({ piece }) => unitsIn(piece)));
    const mayCover = (body: number): boolean => {
      const unit = unitOf[body];
      if (!remains.units.has(unit) || own.has(unit)) return false;
      const piece = remains.pieceOf(unit);
      return !remains.roots.has(piece) && piece.key !== main.key && 2 * sizeOf(piece) > sizeOf(main);
    };
    return (
      space.firstObstacle(main.bodies.slice(0, 1), space.directions.of(up), mayCover, { enough: Infinity }) !==
      undefined
    );
  }

  /** The innermost group that holds more than the piece. */
  private readonly groupOf = once((piece: Piece): Group | undefined => {
    const { bodies, countIn } = this.remains.assembly;
    return bodies[piece.bodies[0]].groups.findLast((group) => (countIn.get(group) as number) > piece.bodies.length);
  });
}

const sideOf = ({ main, taken }: Removal): unknown => taken.find(({ piece }) => piece === main)?.way?.direction;
