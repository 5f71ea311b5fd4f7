import { type Axis, isFastener, type Piece, sizeOf, type Unit } from '../types.js';
import type { Fastening } from '../units/joints.js';
import { type Effort, findWay, straightWay, type Way } from '../ways/ways.js';
import { isFastenerPiece, unitsIn } from './pieces.js';
import type { Remains } from './remains.js';

export interface Taken {
  piece: Piece;
  way?: Way;
}

/** A piece with the fasteners that fix it, in the order in which they come off. */
export interface Removal {
  main: Piece;
  taken: Taken[];
  /** How unnatural its worst way is. */
  cost: number;
}

export interface Rules {
  effort: Exclude<Effort, 'axial'>;
  /** Lets a piece slide off a screw that cannot come out first, as off a stud. */
  leavesScrews?: boolean;
  /** Lets a screw come out of a roller or a spacer that cannot leave yet. */
  leavesRiders?: boolean;
}

export const EASY: Rules = { effort: 'straight' };

/** What kept a piece from coming off, besides what stood in its own way. */
export interface Failure {
  stuck: Piece[];
}

/** The cost of a nut or a washer that must go in before the step of its screw. */
const LEFT_NUT = 1;
/** In a rider's own sizes: room enough to draw a row apart. */
const ROOMY = 1.2;

export const isRemoval = (result: Removal | Failure): result is Removal => 'main' in result;

/** Tries to take off a part, or a screw with its nuts and washers. The work is left as it was. */
export function tryRemoving(main: Piece, remains: Remains, rules: Rules): Removal | Failure {
  const taken: Taken[] = [];
  const trial = new Trial(main, remains, rules, taken);
  const stuck = trial.run();
  const isWhole = trial.joints.every(
    ({ riders }) => !riders.some((unit) => remains.isFree(unit) && !main.bodies.includes(unit.bodies[0])),
  );
  for (const { piece } of taken) remains.put(piece);
  for (const piece of stuck ?? []) remains.witnesses.add(unitsIn(piece)[0]);
  if (stuck) return { stuck };
  const costs = taken.map(({ piece, way }) => (piece === main ? 1 : 0.5) * (way as Way).cost);
  return { main, taken, cost: costs.reduce((most, cost) => Math.max(most, cost)) + (isWhole ? 0 : LEFT_NUT) };
}

/** The riders that can be drawn off over a screw's tip, from the outermost. The work is left as it was. */
export function farSideOf(
  { fastener, stack, riders }: Fastening,
  remains: Remains,
  mayLeave?: (unit: Unit) => boolean,
): Taken[] {
  const { space, bodies } = remains.assembly;
  const direction = space.directions.of((fastener.axis as Axis).direction).opposite;
  const taken: Taken[] = [];
  for (const piece of stack.toReversed().filter((unit) => remains.has(unit))) {
    if (!riders.includes(piece) || mayLeave?.(piece) === false || bodies[piece.bodies[0]].direction) break;
    remains.lift(piece);
    const way = straightWay(piece, remains, { direction, cost: 0 });
    if (!way) {
      remains.put(piece);
      break;
    }
    taken.push({ piece, way });
  }
  for (const { piece } of taken) remains.put(piece);
  return taken;
}

class Trial {
  readonly joints: Fastening[];

  constructor(
    private readonly main: Piece,
    private readonly remains: Remains,
    private readonly rules: Rules,
    private readonly taken: Taken[],
  ) {
    const units = new Set(unitsIn(main));
    const own = remains.jointOf(main);
    const joints =
      own?.fastener === main ? [own] : [...units].flatMap((unit) => remains.assembly.jointsOn.get(unit) ?? []);
    this.joints = [...new Set(joints)].filter(
      ({ fastener, stack }) =>
        remains.units.has(fastener) && (fastener === main || [fastener, ...stack].some((unit) => !units.has(unit))),
    );
  }

  /** Gives nothing when all came off. */
  run(): Piece[] | undefined {
    const { main, remains, rules, joints } = this;
    const own = new Set(unitsIn(main));
    const isFree = (unit: Unit): boolean => remains.isFree(unit) && !own.has(unit);
    const screws = joints.map(({ fastener }) => fastener).filter((unit) => unit === main || !own.has(unit));
    const riders = joints.flatMap((joint) => joint.riders).filter(isFree);

    const fittings = this.fittingsOf([main, ...screws.filter((unit) => remains.isFree(unit))], new Set(riders));
    const dependants = fittings.filter((piece) => !isFastenerPiece(piece) || !remains.isFree(piece as Unit));
    if (dependants.length > 0) return dependants;

    for (const joint of joints) {
      for (const far of farSideOf(joint, remains, isFree)) {
        remains.lift(far.piece);
        this.taken.push(far);
      }
    }
    this.takeAll([...screws.filter((unit) => remains.isFree(unit)), ...this.looseNuts().filter(isFree)], 'axial');
    const mustLeave = (unit: Unit): boolean => unit === main || (unit.kind === 'screw' && !rules.leavesScrews);
    const first = [...screws.filter(mustLeave), ...fittings];
    // Washers may lie between a screw and an insert.
    if (fittings.length > 0) this.takeAll(riders, 'axial');
    this.takeAll(
      first.filter((piece) => remains.isFree(piece as Unit)),
      rules.effort,
    );
    const left = first.filter((piece) => remains.has(piece));
    if (left.length > 0) return left;

    // A row in a narrow place is drawn apart towards the side that has room.
    for (const unit of [...riders, ...riders.toReversed()])
      if (remains.has(unit)) this.take(unit, 'axial', ROOMY * sizeOf(unit));
    this.takeAll(riders, 'axial');
    if (remains.has(main) && !this.take(main, rules.effort)) return [];
    this.takeAll([...riders, ...screws.filter((unit) => unit.kind === 'pin' && remains.isFree(unit))], 'axial');
    const orphans = (): Piece[] => remains.orphansOf(this.taken.map(({ piece }) => piece));
    // A nut that stays on a part is put in with that part, if it cannot go in with its screw.
    this.takeAll(riders, 'straight');
    if (rules.effort !== 'straight')
      this.takeAll(
        orphans().filter((piece) => remains.isFree(piece as Unit)),
        rules.effort,
      );
    const stays = riders.filter((unit) => remains.has(unit) && !isFastener(unit) && !remains.jointOf(unit));
    const lost = [...orphans(), ...(rules.leavesRiders || rules.effort === 'forced' ? [] : stays)];
    return lost.length > 0 ? lost : undefined;
  }

  /** What hangs on these pieces alone, but for what is threaded on their screws. */
  private fittingsOf(pieces: Piece[], riders: Set<Piece>): Piece[] {
    for (const piece of pieces) this.remains.lift(piece);
    const orphans = this.remains.orphansOf(pieces);
    for (const piece of pieces) this.remains.put(piece);
    return orphans.filter((piece) => !riders.has(piece));
  }

  /** Nuts and washers that are on no screw hold a part to a shaft or a stud. */
  private looseNuts(): Unit[] {
    const isLoose = (piece: Piece): piece is Unit =>
      piece.type === 'unit' &&
      isFastener(piece) &&
      piece.kind !== 'insert' &&
      !this.remains.assembly.jointOf.has(piece);
    if (isFastenerPiece(this.main)) return [];
    const found = new Set([...this.remains.neighboursOf(this.main)].filter(isLoose));
    for (const unit of found) for (const other of this.remains.neighboursOf(unit)) if (isLoose(other)) found.add(other);
    return [...found];
  }

  /** One may free another. A harder way is tried only when no easy one is left. */
  private takeAll(pieces: readonly Piece[], effort: Effort): void {
    const efforts = [...new Set<Effort>(['axial', effort === 'axial' ? effort : 'straight', effort])];
    let pending = pieces.filter((piece) => this.remains.has(piece));
    for (let level = 0; level < efforts.length && pending.length > 0; ) {
      const { length } = pending;
      pending = pending.filter((piece) => this.remains.has(piece) && !this.take(piece, efforts[level]));
      level = pending.length < length ? 0 : level + 1;
    }
  }

  private take(piece: Piece, effort: Effort, leastRoom: number = 0): boolean {
    this.remains.lift(piece);
    const way = findWay(piece, this.remains, effort);
    const isTaken = way !== undefined && way.room >= leastRoom;
    if (isTaken) this.taken.push({ piece, way });
    else this.remains.put(piece);
    return isTaken;
  }
}
