import { Vector3 } from 'three';
import { best } from './best.js';
import type { Blocker, Exit } from './exits.js';
import { axisOfUnit, mainPieceOf, type Unit } from './units.js';

export interface Choice {
  exit: Exit;
  /** 0 for a free way along the unit's natural axis. A poorer axis adds a little, and a blocked way more. */
  rank: number;
  /** The share of the way that is blocked, weighted. */
  blocked: number;
}

export interface Surroundings {
  whole: Unit;
  /** The member that stays. */
  base: Unit;
  /** Breaks ties: up and towards the viewer. */
  favoured: Vector3;
}

const BLOCKED = 3;
/** What a way that is wholly blocked adds to that. */
const BLOCKED_RANGE = 8;
/** To pass through the part that stays looks worse than to pass one that leaves too. */
const BASE_WEIGHT = 3;
const THREAD_WEIGHT = 0.1;
/** A thread covers less than this share of its part's outline. */
const MOST_THREAD = 0.45;
/** A beam longer than this share of the assembly is lifted out if it can be: drawn out, it would double the picture. */
const LONG = 0.4;

/** Gives a function that picks the unit's best exit past the units that are left. */
export function chooserOf(unit: Unit, exits: Exit[], surroundings: Surroundings): (left: Set<Unit>) => Choice {
  const { base } = surroundings;
  const poorness = poornessOf(unit, exits, surroundings);
  const likings = exits.map((exit) => likingOf(unit, exit, surroundings));
  const threads = threadsOf(unit, exits);
  return (left) => {
    const weightOf = (blocker: Blocker): number => {
      if (!left.has(blocker.unit)) return 0;
      if (threads.has(blocker)) return THREAD_WEIGHT;
      return blocker.unit === base ? BASE_WEIGHT : 1;
    };
    const choices = exits.map((exit, i) => {
      const blocked = exit.ahead.reduce((most, blocker) => Math.max(most, weightOf(blocker) * blocker.share), 0);
      const rank = Math.round(poorness[i]) + (blocked > 0 ? BLOCKED + Math.round(BLOCKED_RANGE * blocked) : 0);
      return { exit, rank, blocked, liking: likings[i] - poorness[i] / 2 };
    });
    return best(choices, ({ rank, liking }) => liking - 100 * rank) as Choice;
  };
}

/** What grips a round part both ways along its axis, more firmly from behind, is a thread or a press fit. */
function threadsOf(unit: Unit, exits: Exit[]): Set<Blocker> {
  const { isRound, axis } = mainPieceOf(unit);
  const onAxis = isRound && unit.pieces.length === 1 ? exits.filter((exit) => exit.axis === axis) : [];
  return new Set(
    onAxis.flatMap(({ ahead, behind }) => {
      const grips = new Map(behind.map(({ other, share }) => [other, share]));
      return ahead.filter(({ other, share }) => share < MOST_THREAD && (grips.get(other) ?? 0) >= share);
    }),
  );
}

/** A round or flat part belongs on its own axis, and any other on the one along which it has its widest seat. */
function poornessOf(unit: Unit, exits: Exit[], { whole }: Surroundings): number[] {
  const seatOf = (blockers: Blocker[]): number =>
    blockers.reduce((area, blocker) => area + blocker.contactArea * (blocker.unit.size >= unit.size ? 1 : 0.2), 0);
  const seats = exits.map(({ ahead, behind }) => Math.max(seatOf(ahead), seatOf(behind)));
  const widest = Math.max(...seats);
  const ownAxis = axisOfUnit(unit);
  const { isRound, head, lengthAlong, size } = mainPieceOf(unit);

  return exits.map(({ axis }, i) => {
    const length = lengthAlong(axis);
    if (length > Math.max(0.9 * size, LONG * whole.size) && head.length() < 0.1) return BLOCKED;
    // What touches nothing just moves away from the middle.
    if (widest === 0 || axis === ownAxis) return 0;
    const shortfall = 1 - seats[i] / widest;
    const isWheel = isRound && ownAxis && lengthAlong(ownAxis) < length;
    return ownAxis ? 1 + shortfall + (isWheel ? BLOCKED : 0) : 2 * shortfall;
  });
}

/** Between equal ways: outwards, along the part's own axis, and head first. */
function likingOf(unit: Unit, { axis, direction }: Exit, { base, favoured }: Surroundings): number {
  const away = unit.box.getCenter(new Vector3()).sub(base.box.getCenter(new Vector3()));
  const outward = direction.dot(away.divideScalar(0.1 * base.size || 1).clampLength(0, 1));

  const onAxis =
    axis === axisOfUnit(unit) ? 0.5 * direction.dot(mainPieceOf(unit).head) + (outward > -0.05 ? 0.5 : 0) : 0;
  return outward + onAxis + 0.02 * direction.dot(favoured);
}
