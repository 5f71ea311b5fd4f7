import { Vector3 } from 'three';
import { addTo } from '../../geometry/grouped.js';
import { axisOfUnit, type Blocker, type Exit, findExits } from './exits.js';
import type { Piece } from './piece.js';
import type { Prober } from './probe.js';
import type { Unit } from './units.js';

/** How a unit comes apart: one member stays, and the others are listed from the last to leave to the first. */
export interface Plan {
  pieces: Piece[];
  /** The part that stays where the unit is put. */
  anchor: Piece;
  base?: Plan;
  steps: Step[];
}

export interface Step {
  plan: Plan;
  direction: Vector3;
  /** The part that it leaves from, and so moves with. */
  host: Piece;
  /** What it must end up beyond. */
  behind: Blocker[];
  /** Steps of one round were free to leave together. */
  round: number;
}

export interface Planning {
  prober: Prober;
  /** Breaks ties: up and towards the viewer. */
  favoured: Vector3;
}

interface Choice {
  exit: Exit;
  /** 0 for a free way along the best axis, 1 or 2 for one along a poorer axis, and from BLOCKED on for the rest. */
  rank: number;
}

const BLOCKED = 3;
/** To pass through the part that stays looks worse than to pass one that leaves too. */
const BASE_WEIGHT = 3;
const TOUCHING = 0.05;
/** A sub-assembly this badly stuck is taken apart where it lies. */
const STUCK = BLOCKED + 3;
const MOST_REPLANS = 3;

/** Takes a unit apart as a fitter would: first whatever is free to leave along its natural axis, and so on inwards. */
export function planOf(whole: Unit, planning: Planning): Plan {
  if (whole.members.length === 0) return { pieces: whole.pieces, anchor: whole.pieces[0], steps: [] };
  for (let units = whole.members, replans = 0; ; replans++) {
    const exits = findExits(units, whole.size, planning.prober);
    const base = baseOf(whole, exits);
    const order = removalOrder(base, exits, planning.favoured);
    const stuck = new Set(
      order
        .flatMap(({ unit, rank, exit }) => (rank >= STUCK ? [unit, ...exit.ahead.map((blocker) => blocker.unit)] : []))
        .filter(({ members }) => members.length > 0),
    );
    if (stuck.size > 0 && replans < MOST_REPLANS) {
      units = units.flatMap((unit) => (stuck.has(unit) ? unit.members : [unit]));
      continue;
    }
    const basePlan = planOf(base, planning);
    const placed = new Set([base]);
    const steps = order.reverse().map(({ unit, exit, round }): Step => {
      const isPlaced = (blocker: Blocker): boolean => placed.has(blocker.unit);
      const alsoAhead = new Set(exit.ahead.map(({ other }) => other));
      const behind = exit.behind.filter((blocker) => isPlaced(blocker) && !alsoAhead.has(blocker.other));
      const touched = contactsOf(exits.get(unit)).filter(isPlaced);
      const host = largest(touched) ?? nearest(behind, exit.direction) ?? basePlan.anchor;
      placed.add(unit);
      return { plan: planOf(unit, planning), direction: exit.direction, host, behind, round };
    });
    return { pieces: whole.pieces, anchor: basePlan.anchor, base: basePlan, steps };
  }
}

const contactsOf = (exits: Exit[] = []): Blocker[] =>
  exits.flatMap(({ ahead }) => ahead.filter(({ contact }) => contact >= TOUCHING));

function best<T>(items: readonly T[], score: (item: T) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.reduce((top, value, at) => (value > scores[top] ? at : top), 0)];
}

const largest = (blockers: Blocker[]): Piece | undefined => best(blockers, ({ other }) => other.size)?.other;
const nearest = (behind: Blocker[], direction: Vector3): Piece | undefined =>
  best(behind, ({ other }) => other.middle.dot(direction))?.other;

/** What stays is large and carries much: a housing, or the shaft of a gear train. Among equals it is the most central. */
function baseOf(whole: Unit, exits: Map<Unit, Exit[]>): Unit {
  const middle = whole.box.getCenter(new Vector3());
  return best([...exits.keys()], (unit) => {
    const carried = new Set(contactsOf(exits.get(unit)).map((blocker) => blocker.unit)).size;
    return (
      unit.size * (1 + carried) - 1e-3 * (unit.size / whole.size) * unit.box.getCenter(new Vector3()).distanceTo(middle)
    );
  }) as Unit;
}

function removalOrder(
  base: Unit,
  exits: Map<Unit, Exit[]>,
  favoured: Vector3,
): (Choice & { unit: Unit; round: number })[] {
  const left = new Set(exits.keys());
  const waiting = new Map<Unit, Unit[]>();
  const choosers = new Map<Unit, () => Choice>();
  for (const [unit, own] of exits) {
    if (unit === base) continue;
    choosers.set(unit, chooserOf(unit, own, base, favoured, left));
    for (const blocker of new Set(own.flatMap(({ ahead }) => ahead.map((other) => other.unit))))
      addTo(waiting, blocker, unit);
  }
  const choices = new Map<Unit, Choice>();
  const byRank: Set<Unit>[] = [];
  const reconsider = (unit: Unit): void => {
    const choice = (choosers.get(unit) as () => Choice)();
    byRank[choices.get(unit)?.rank ?? 0]?.delete(unit);
    byRank[choice.rank] = (byRank[choice.rank] ?? new Set()).add(unit);
    choices.set(unit, choice);
  };
  for (const unit of choosers.keys()) reconsider(unit);

  const order: (Choice & { unit: Unit; round: number })[] = [];
  for (let round = 0; left.size > 1; round++) {
    const ready = byRank.find((units) => units?.size) as Set<Unit>;
    const freed = new Set<Unit>();
    for (const unit of [...ready].sort((a, b) => a.size - b.size)) {
      const choice = choices.get(unit) as Choice;
      // What has just lost a neighbour may now have a better way out.
      if (choice.rank > 0 && freed.has(unit)) continue;
      order.push({ ...choice, unit, round });
      ready.delete(unit);
      left.delete(unit);
      for (const other of waiting.get(unit) ?? []) freed.add(other);
    }
    for (const unit of freed) if (left.has(unit)) reconsider(unit);
  }
  return order;
}

/** Gives a function that picks the unit's best exit past the units that are then `left`. */
function chooserOf(unit: Unit, exits: Exit[], base: Unit, favoured: Vector3, left: Set<Unit>): () => Choice {
  const outward = unit.box
    .getCenter(new Vector3())
    .sub(base.box.getCenter(new Vector3()))
    .divideScalar(base.size || 1)
    .clampLength(0, 1);
  const seatOf = (blockers: Blocker[]): number =>
    blockers.reduce(
      (area, blocker) =>
        area + (blocker.unit === base || blocker.unit.size >= unit.size ? 1 : 0.2) * blocker.contactArea,
      0,
    );
  const seats = exits.map(({ ahead, behind }) => Math.max(seatOf(ahead), seatOf(behind)));
  const widestSeat = Math.max(...seats);
  const ownAxis = axisOfUnit(unit);
  const head = unit.pieces.length === 1 && ownAxis ? unit.pieces[0].head : new Vector3();
  const rated = exits.map((exit, i) => {
    const seat = widestSeat > 0 ? seats[i] / widestSeat : 1;
    // What touches nothing just moves away from the middle.
    const merit = ownAxis && widestSeat > 0 ? (exit.axis === ownAxis ? 1 : 0.5 * seat) : seat;
    const { direction } = exit;
    const isOwn = Number(exit.axis === ownAxis && direction.dot(outward) > -0.05);
    return {
      exit,
      merit,
      liking: merit + direction.dot(outward) + 0.3 * direction.dot(head) + 0.02 * direction.dot(favoured) + 0.5 * isOwn,
    };
  });
  return () => {
    const choices = rated.map(({ exit, merit, liking }) => {
      const weight = (blocker: Blocker): number =>
        blocker.unit === base ? BASE_WEIGHT : Number(left.has(blocker.unit));
      const blocked = exit.ahead.reduce((most, blocker) => Math.max(most, weight(blocker) * blocker.share), 0);
      const poorness = Math.round(2 * (1 - merit));
      return { exit, liking, rank: blocked > 0 ? BLOCKED + Math.round(8 * blocked) + poorness : poorness };
    });
    return best(choices, ({ rank, liking }) => liking - 10 * rank) as Choice;
  };
}
