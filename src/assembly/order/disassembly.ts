import { addTo, grouped } from '../../mesh/grouped.js';
import { once } from '../../spec/once.js';
import type { Piece, Unit } from '../types.js';
import { findWay } from '../ways/ways.js';
import { type Draft, isFastenerPiece, type SetStep, unitsIn } from './pieces.js';
import { Preference } from './preference.js';
import type { Remains } from './remains.js';
import { firstRemedy } from './remedies.js';
import { EASY, isRemoval, type Removal, type Rules, type Taken, tryRemoving } from './removal.js';
import { liftEntries } from './set-steps.js';
import { TwinStep, twinKeyOf } from './twins.js';

/** A step, with its pieces in the order in which they go on. */
export interface OrderedStep {
  taken: Taken[];
  given?: number;
  isSet?: boolean;
}

/** Each step is the best of so many that are possible, and a deadlock is tried from so many pieces. */
const MOST_OPTIONS = 16;
const MOST_SEEDS = 24;
/** So many twins are tried to learn whether a set would be split. */
const MOST_TWINS = 4;
/** A step stops looking for twins when this many more have been refused than have joined. */
const MOST_REFUSALS = 32;

/** Takes a build apart, a step at a time, and gives the steps in the opposite order. */
export class Disassembly {
  private readonly steps: OrderedStep[] = [];
  private readonly preference: Preference;
  private readonly keyOf = once((piece: Piece) => twinKeyOf(piece, this.remains.assembly));
  /** By what they cost at any time, and by what makes them twins. Both still hold pieces that have left. */
  private queue: Piece[] = [];
  private twins = new Map<string, Piece[]>();
  /** Pieces that could not leave, and those that each unit keeps. */
  private readonly asleep = new Set<Piece>();
  private readonly keptBy = new Map<Unit, Piece[]>();

  constructor(
    private readonly draft: Draft,
    private readonly remains: Remains,
    /** For a piece that is in no set step, the one that it should follow. */
    private readonly homeOf: (piece: Piece) => number,
    private readonly onTaken: (count: number) => void,
  ) {
    this.preference = new Preference(remains, draft);
    this.requeue();
  }

  run(): OrderedStep[] {
    const { remains } = this;
    const pending = [...this.draft.setSteps];
    while (pending.length > 0 || remains.pieces.size > remains.roots.size) {
      const isDue = (piece: Piece): boolean => this.homeOf(piece) >= pending.length - 1;
      const easy = this.bestOf(this.easyRemovals(isDue));
      if (easy && pending.length === 0 && this.clearsBaseFirst(easy)) continue;
      if (easy) this.commit(easy, EASY);
      else if (pending.length === 0) this.breakDeadlock(this.seeds(), true);
      else if (this.takeSetStep(pending[pending.length - 1])) pending.pop();
    }
    return this.steps.reverse();
  }

  /** The base's own group stays whole as long as anything else can be got off, if need be by harder means. */
  private clearsBaseFirst({ main }: Removal): boolean {
    const { preference } = this;
    if (!preference.isWithBase(main)) return false;
    const others = this.queued((piece) => !preference.isWithBase(piece) && !isFastenerPiece(piece), MOST_SEEDS);
    return others.length > 0 && this.breakDeadlock(others, false);
  }

  private requeue(): void {
    const { remains, preference } = this;
    this.queue = [...remains.pieces]
      .filter((piece) => !remains.roots.has(piece) && !remains.listed.has(piece))
      .sort((a, b) => preference.standing(a) - preference.standing(b));
    this.twins = grouped(this.queue, (piece) => this.keyOf(piece));
  }

  private queued(test: (piece: Piece) => boolean, most: number): Piece[] {
    const { pieces } = this.remains;
    if (this.queue.length > 2 * pieces.size) this.queue = this.queue.filter((piece) => pieces.has(piece));
    const found: Piece[] = [];
    for (const piece of this.queue) if (pieces.has(piece) && test(piece) && found.push(piece) === most) break;
    return found;
  }

  /** A screw comes off with a part that it holds, and all that rides on it comes off with the screw. */
  private leadsStep(piece: Piece): boolean {
    const { remains } = this;
    const joint = remains.jointOf(piece);
    if (!joint) return true;
    if (joint.fastener !== piece) return !remains.isFree(joint.fastener);
    if (joint.riders.some((unit) => remains.listed.has(unit) && remains.has(unit))) return false;
    return joint.holds.every((unit) => {
      const held = remains.pieceOf(unit);
      return !remains.units.has(unit) || isFastenerPiece(held) || remains.roots.has(held) || remains.listed.has(held);
    });
  }

  /** A new screw comes off with the last listed part that it holds. */
  private joinsSetStep(piece: Piece): boolean {
    const { remains } = this;
    const joint = (piece as Unit).kind === 'screw' ? remains.jointOf(piece) : undefined;
    const held = joint?.holds.filter((unit) => remains.units.has(unit)).map((unit) => remains.pieceOf(unit)) ?? [];
    return held.some((own) => remains.listed.has(own) && !remains.roots.has(own));
  }

  private easyRemovals(isDue: (piece: Piece) => boolean): Removal[] {
    const { remains, asleep } = this;
    const found = new Map<string, Removal>();
    const consider = (piece: Piece): boolean => {
      if (asleep.has(piece) || !this.leadsStep(piece) || this.joinsSetStep(piece)) return false;
      if (!isDue(piece) || found.has(this.keyOf(piece))) return false;
      const removal = this.tryEasy(piece);
      if (removal) found.set(this.keyOf(piece), removal);
      return removal !== undefined;
    };
    const isOwn = (piece: Piece): boolean => !remains.roots.has(piece) && !remains.listed.has(piece);
    const most = remains.assembly.isHurried ? 1 : MOST_OPTIONS;
    for (const piece of this.preference.nearby)
      if (found.size < most && remains.pieces.has(piece) && isOwn(piece)) consider(piece);
    this.queued(consider, most);
    return [...found.values()];
  }

  private tryEasy(piece: Piece): Removal | undefined {
    const { remains } = this;
    if (this.asleep.has(piece)) return undefined;
    remains.witnesses.clear();
    const result = tryRemoving(piece, remains, EASY);
    if (isRemoval(result)) return result;
    this.asleep.add(piece);
    const neighbours = [...remains.neighboursOf(piece)].slice(0, MOST_SEEDS).flatMap(unitsIn);
    for (const unit of new Set([...remains.witnesses, ...neighbours])) addTo(this.keptBy, unit, piece);
    return undefined;
  }

  private twinsOf(main: Piece): Piece[] {
    const key = this.keyOf(main);
    const left = (this.twins.get(key) ?? []).filter((piece) => this.remains.pieces.has(piece));
    this.twins.set(key, left);
    return left.filter((piece) => piece !== main && this.leadsStep(piece) && !this.joinsSetStep(piece));
  }

  private bestOf(removals: Removal[]): Removal | undefined {
    if (removals.length < 2) return removals[0];
    const splitsSet = ({ main }: Removal): boolean =>
      this.twinsOf(main)
        .slice(0, MOST_TWINS)
        .some((twin) => !this.remains.neighboursOf(twin).has(main) && !this.tryEasy(twin));
    return removals
      .map((removal) => ({ removal, cost: this.preference.costOf(removal, splitsSet(removal)) }))
      .reduce((best, own) => (own.cost < best.cost ? own : best)).removal;
  }

  /** Takes off a piece, and then each of its twins that comes off as easily. */
  private commit(first: Removal, rules: Rules): void {
    const { remains } = this;
    if (!remains.pieces.has(first.main)) remains.adopt(first.main);
    this.remove(first.taken);
    const step = new TwinStep(first, this.twinsOf(first.main).length, remains.assembly);
    const { removals } = step;
    for (let count = 0, refusals = 0; count < removals.length; ) {
      count = removals.length;
      for (const twin of this.twinsOf(first.main)) {
        if (refusals > MOST_REFUSALS + removals.length) break;
        if (!remains.pieces.has(twin) || step.liesUnder(twin) || (rules === EASY && this.asleep.has(twin))) continue;
        const result = rules === EASY ? this.tryEasy(twin) : tryRemoving(twin, remains, rules);
        if (result && isRemoval(result) && step.admits(result)) {
          step.add(result);
          this.remove(result.taken);
        } else refusals++;
      }
    }
    this.preference.note(removals);
    this.steps.push({ taken: removals.flatMap(({ taken }) => taken).reverse() });
  }

  private remove(taken: Taken[]): void {
    for (const { piece } of taken) {
      this.remains.lift(piece);
      this.remains.pieces.delete(piece);
      for (const unit of unitsIn(piece)) for (const kept of this.keptBy.get(unit) ?? []) this.asleep.delete(kept);
    }
    this.onTaken(taken.filter(({ piece }) => piece.type === 'unit').length);
  }

  /** Half are those that would best leave next, and half those that keep the most others in, such as a lid. */
  private seeds(): Piece[] {
    const leaders = this.queued((piece) => this.leadsStep(piece), this.remains.assembly.isHurried ? 1 : Infinity);
    const kept = once((piece: Piece) =>
      unitsIn(piece).reduce((sum, unit) => sum + (this.keptBy.get(unit)?.length ?? 0), 0),
    );
    const keepers = leaders.slice(MOST_SEEDS / 2).sort((a, b) => kept(b) - kept(a));
    return [...leaders.slice(0, MOST_SEEDS / 2), ...keepers.slice(0, MOST_SEEDS / 2)];
  }

  /** With `isLastResort`, something comes off in any case. */
  private breakDeadlock(seeds: Piece[], isLastResort: boolean): boolean {
    const { remains, preference } = this;
    const leaders = seeds.filter((piece) => this.leadsStep(piece));
    const screws = isLastResort ? this.queued((piece) => remains.jointOf(piece)?.fastener === piece, MOST_SEEDS) : [];
    const remedy = firstRemedy({ remains, preference, leaders, screws, isLastResort });
    if (remedy) {
      if (remedy.hasRegrouped) this.requeue();
      this.commit(this.bestOf(remedy.removals) as Removal, remedy.rules);
    } else if (isLastResort) {
      // The piece furthest from the base carries no other.
      const [piece] = this.queued(() => true, Infinity).sort((a, b) => remains.depthOf(b) - remains.depthOf(a));
      remains.lift(piece);
      const taken = [{ piece, way: findWay(piece, remains, 'forced') }];
      this.remove(taken);
      this.steps.push({ taken });
    }
    return remedy !== undefined || isLastResort;
  }

  /** Gives false when it first took off something unlisted, which was in the step's way or hung on it. */
  private takeSetStep({ entries, given }: SetStep): boolean {
    const { taken, hindrances } = liftEntries(entries, this.remains);
    const seeds = hindrances.slice(0, MOST_SEEDS);
    if (seeds.length > 0) {
      for (const { piece } of taken) this.remains.put(piece);
      const easy = this.bestOf(seeds.flatMap((piece) => (this.leadsStep(piece) && this.tryEasy(piece)) || []));
      if (easy) this.commit(easy, EASY);
      if (easy || this.breakDeadlock(seeds, false)) return false;
    }
    for (const { piece } of entries) this.remains.roots.delete(piece);
    this.remove(taken);
    this.steps.push({ taken: taken.reverse(), given, isSet: true });
    return true;
  }
}
