import type { Direction } from '../contacts/directions.js';
import { type Piece, sizeOf, type Unit } from '../types.js';
import { choicesFor } from '../ways/choices.js';
import { findWay } from '../ways/ways.js';
import { Work } from '../ways/work.js';
import { withSubassembly } from './groups.js';
import { connectedSets, type Draft, draftOf, isFastenerPiece, unitsIn } from './pieces.js';
import type { Remains } from './remains.js';
import { EASY, isRemoval, type Removal, tryRemoving } from './removal.js';

/** A set that must leave together is grown from so many of a piece's directions, in so many rounds. */
const MOST_DIRECTIONS = 6;
const MOST_ROUNDS = 24;
/** So many sub-assemblies are opened on trial, and so many parts of each are tried. */
const MOST_TRIALS = 32;
/** A piece is in the open when it is free in so many directions. A seal in a bore has two. */
const OPEN_SIDES = 3;
/** What each further part of such a set costs, so that the smallest is taken. */
const COST_PER_PART = 0.3;

/**
 * Takes a part out of a sub-assembly of the file's that cannot leave whole, if one can leave alone. With `mustFree`,
 * only one without which the rest can leave.
 */
export function ejectMember(
  remains: Remains,
  mustFree: boolean,
  costOf: (removal: Removal) => number,
): Removal | undefined {
  const drafts = [...remains.pieces].filter(
    (piece): piece is Draft =>
      piece.type === 'build' && !(piece as Draft).isGiven && !remains.listed.has(piece) && !remains.roots.has(piece),
  );
  const options = drafts.slice(0, MOST_TRIALS).flatMap((draft) => {
    for (const member of draft.members) remains.adopt(member);
    const removals = draft.members
      .filter((member) => !remains.jointOf(member))
      .slice(0, MOST_TRIALS)
      .map((member) => tryRemoving(member, remains, EASY))
      .filter(isRemoval)
      .filter((removal) => !mustFree || freesRest(draft, removal, remains))
      .map((removal) => ({ draft, removal, cost: costOf(removal) }));
    remains.adopt(draft);
    return removals;
  });
  const [best] = options.sort((a, b) => a.cost - b.cost);
  if (!best) return undefined;
  const gone = new Set(best.removal.taken.map(({ piece }) => piece));
  const rest = best.draft.members.filter((member) => !gone.has(member));
  for (const piece of [...best.draft.members, ...withSubassembly(rest, best.draft.name, remains.assembly)])
    remains.adopt(piece);
  return best.removal;
}

function freesRest(draft: Draft, { taken }: Removal, remains: Remains): boolean {
  for (const { piece } of taken) remains.lift(piece);
  const rest = draft.members.filter((member) => remains.has(member));
  const isFreed = rest.length > 1 && isRemoval(tryRemoving(draftOf(rest, '', remains.assembly), remains, EASY));
  for (const { piece } of taken) remains.put(piece);
  return isFreed;
}

/**
 * Pieces in the open that one larger part alone locks in, such as clips and snap fits. They must be forced whenever
 * they go on, so nothing is gained by building anything apart for them.
 */
export function snapFits(seeds: readonly Piece[], remains: Remains): Piece[] {
  return seeds.filter((seed) =>
    [...remains.neighboursOf(seed)].some((host) => {
      const alone = new Work(remains.assembly, true);
      alone.put(host);
      if (
        (sizeOf(host) <= sizeOf(seed) && !remains.roots.has(host)) ||
        host.type === 'build' ||
        seed.type === 'build' ||
        findWay(seed, alone, 'corners')
      )
        return false;
      for (const piece of [seed, host]) remains.lift(piece);
      const open = choicesFor(seed, remains, false).filter(
        ({ direction }) => !remains.obstacle(seed, direction, { enough: Infinity }),
      );
      for (const piece of [seed, host]) remains.put(piece);
      return open.length >= OPEN_SIDES;
    }),
  );
}

/**
 * Sets that can only leave together, and so are built apart: a piece with all that it pushes along in one direction. They
 * are the closed sets of that direction's blocking graph (Wilson and Latombe, 1994).
 */
export function lockedSets(seeds: readonly Piece[], remains: Remains, isKept: (piece: Piece) => boolean): Removal[] {
  return seeds.flatMap((seed) => {
    remains.lift(seed);
    const choices = choicesFor(seed, remains, false).slice(0, MOST_DIRECTIONS);
    remains.put(seed);
    return choices.flatMap(({ direction }) => grow(seed, direction, remains, isKept) ?? []);
  });
}

/** Only two sub-assemblies, such as gear trains in mesh, make a name. */
const nameOf = (members: Piece[]): string =>
  members.length === 2 && members.every(({ type }) => type === 'build')
    ? members.map(({ name }) => name).join(' + ')
    : '';

function grow(
  seed: Piece,
  direction: Direction,
  remains: Remains,
  isKept: (piece: Piece) => boolean,
): Removal | undefined {
  const { assembly } = remains;
  const set = new Set([seed]);
  const isFixed = (piece: Piece): boolean => remains.roots.has(piece) || remains.listed.has(piece) || isKept(piece);
  const blockersOf = (piece: Piece): Piece[] => {
    const isOutside = (body: number): boolean =>
      remains.isThere(body) && !set.has(remains.pieceOf(assembly.unitOf[body]));
    const found: Piece[] = [];
    for (const { body } of assembly.space.obstacles(piece.bodies, direction, isOutside))
      if (isFixed(found[found.push(remains.pieceOf(assembly.unitOf[body])) - 1])) break;
    return found;
  };
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const screws: Piece[] = [];
    for (const piece of set) {
      if (isFixed(piece)) return undefined;
      // A screw cannot be fitted without what it is screwed into.
      const joint = (piece as Unit).kind === 'screw' ? remains.jointOf(piece) : undefined;
      for (const held of joint?.holds ?? []) if (remains.units.has(held)) set.add(remains.pieceOf(held));
      for (const other of blockersOf(piece)) {
        if (remains.jointOf(other) && !isFixed(other)) screws.push(other);
        else set.add(other);
      }
    }
    const units = new Set([...set].flatMap(unitsIn));
    const innerJoints = [...units]
      .flatMap((unit) => assembly.jointsOn.get(unit) ?? [])
      .filter(({ holds }) => holds.every((held) => units.has(held) || !remains.units.has(held)));
    const inner = innerJoints
      .flatMap(({ fastener, riders }) => [fastener, ...riders])
      .filter((unit) => remains.isFree(unit));
    const members = [...new Set([...set, ...inner])];
    const main = members.length > 1 ? draftOf(members, nameOf(members), assembly) : seed;
    const result = tryRemoving(main, remains, EASY);
    if (isRemoval(result)) {
      const cost = result.cost + COST_PER_PART * members.filter((piece) => !isFastenerPiece(piece)).length;
      return connectedSets(members, assembly).length === 1 ? { ...result, cost } : undefined;
    }
    const crosses = (piece: Piece): boolean => remains.jointOf(piece)?.holds.some((held) => units.has(held)) ?? false;
    const more = result.stuck.length > 0 ? result.stuck : screws.filter((piece) => !crosses(piece));
    const { size } = set;
    for (const piece of more) set.add(remains.pieceOf(unitsIn(piece)[0] as Unit));
    if (set.size === size) return undefined;
  }
  return undefined;
}
