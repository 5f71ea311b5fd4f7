import { Vector3 } from 'three';
import { best } from './best.js';
import { type Blocker, type Exit, findExits } from './exits.js';
import { type Removal, removalOrder } from './order.js';
import type { Piece } from './piece.js';
import { type Prober, TOUCHING } from './probe.js';
import { mainPieceOf, type Unit } from './units.js';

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
  round: number;
}

export interface Planning {
  prober: Prober;
  up: Vector3;
  favoured: Vector3;
}

/** A sub-assembly with more than this share of its way blocked is taken apart where it lies. */
const STUCK = 0.4;
const MOST_REPLANS = 3;
/** A part can support one of up to twice its size. */
const SUPPORT = 0.5;
/** How far back the search for a common host goes. */
const MOST_HOSTS = 8;

export function planOf(whole: Unit, planning: Planning): Plan {
  if (whole.members.length === 0) return { pieces: whole.pieces, anchor: mainPieceOf(whole), steps: [] };
  for (let units = whole.members, replans = 0; ; replans++) {
    const exits = findExits(units, whole.size, planning.prober);
    const base = units.find(({ stays }) => stays) ?? baseOf(whole, exits, planning.up);
    const order = removalOrder(exits, { whole, base, favoured: planning.favoured });
    const stuck = new Set(
      order
        .filter(({ blocked }) => blocked > STUCK)
        .flatMap(({ unit, exit }) => [unit, ...exit.ahead.map((blocker) => blocker.unit)])
        .filter(({ members }) => members.length > 0),
    );
    if (stuck.size === 0 || replans === MOST_REPLANS) {
      const basePlan = planOf(base, planning);
      return { ...basePlan, pieces: whole.pieces, base: basePlan, steps: stepsOf(order, exits, basePlan, planning) };
    }
    units = units.flatMap((unit) => (stuck.has(unit) ? unit.members : [unit]));
  }
}

const contactsOf = (exits: Exit[] = []): Blocker[] =>
  exits.flatMap(({ ahead }) => ahead.filter(({ contact }) => contact >= TOUCHING));

/** What stays is large, low and carries much: a housing, or a gear train's shaft. Among equals it is the most central. */
function baseOf(whole: Unit, exits: Map<Unit, Exit[]>, up: Vector3): Unit {
  const middle = whole.box.getCenter(new Vector3());
  return best([...exits.keys()], (unit) => {
    const carried = [...new Set(contactsOf(exits.get(unit)).map((blocker) => blocker.unit))];
    const load = carried.reduce((sum, { size }) => sum + Math.min(size, unit.size), unit.size);
    const away = unit.box
      .getCenter(new Vector3())
      .sub(middle)
      .divideScalar(whole.size || 1);
    return load * (1 - away.dot(up) - 1e-3 * away.length());
  }) as Unit;
}

function stepsOf(order: Removal[], exits: Map<Unit, Exit[]>, base: Plan, planning: Planning): Step[] {
  /** For each part that has its place, the one that it leaves from. */
  const hosts = new Map<Piece, Piece | undefined>(base.pieces.map((piece) => [piece, undefined]));
  const isPlaced = ({ other }: Blocker): boolean => hosts.has(other);
  return order.toReversed().map(({ unit, exit: { direction, ahead, behind: allBehind }, round }) => {
    const alsoAhead = new Set(ahead.map(({ other }) => other));
    const behind = allBehind.filter((blocker) => isPlaced(blocker) && !alsoAhead.has(blocker.other));
    const touched = contactsOf(exits.get(unit))
      .filter(isPlaced)
      .map(({ other }) => other);
    const nearest = best(behind, ({ other }) => other.middle.dot(direction))?.other ?? base.anchor;
    const host = hostAmong(touched.length > 0 ? touched : [nearest], mainPieceOf(unit), hosts);
    for (const piece of unit.pieces) hosts.set(piece, host);
    return { plan: planOf(unit, planning), direction, host, behind, round };
  });
}

/**
 * A round part stays in line with the largest that it touches. Any other that spans several, as a lid does the walls of
 * a box, or that rests on small ones, leaves from the part that those came from.
 */
function hostAmong(touched: Piece[], mover: Piece, hosts: Map<Piece, Piece | undefined>): Piece {
  const largest = best(touched, ({ size }) => size) as Piece;
  if (mover.isRound) return largest;
  const lineFrom = (start: Piece): Piece[] => {
    const line = [start];
    for (let host = hosts.get(start); host && line.length < MOST_HOSTS; host = hosts.get(host)) line.push(host);
    return line;
  };
  const lines = [...new Set(touched)].filter(({ size }) => size > SUPPORT * largest.size).map(lineFrom);
  const common = lineFrom(largest).find(
    (host) => host.size > SUPPORT * mover.size && lines.every((line) => line.includes(host)),
  );
  return common ?? largest;
}
