import { Box3, type Vector3 } from 'three';
import type { Assembly } from '../assembly.js';
import { type Build, isFastener, type Piece, sizeOf, type Unit } from '../types.js';

/** An entry of a step whose place is already settled, by the author or by the first of several copies. */
export interface Entry {
  piece: Piece;
  /** Offsets from the seat, from the start on. */
  path?: Vector3[];
}

export interface SetStep {
  entries: Entry[];
  /** An index into the author's steps. */
  given?: number;
}

/** A build while it is planned. */
export interface Draft extends Build {
  units: Unit[];
  /** What it is put together from. */
  members: Piece[];
  setSteps: SetStep[];
  /** Whether its name and its copies are the author's. */
  isGiven?: boolean;
}

export const unitsIn = (piece: Piece): Unit[] => (piece.type === 'unit' ? [piece] : (piece as Draft).units);

export const isFastenerPiece = (piece: Piece): boolean => piece.type === 'unit' && isFastener(piece);

/** A part this much smaller than what carries it, such as a key, needs no step of its own. */
const MINOR_PART = 0.2;

export const isMinor = (piece: Piece, hosts: readonly Piece[]): boolean =>
  piece.type === 'unit' && hosts.some((host) => sizeOf(piece) < MINOR_PART * sizeOf(host));

export function draftOf(members: Piece[], name: string, { space }: Assembly): Draft {
  const units = members.flatMap(unitsIn);
  const draft: Draft = {
    type: 'build',
    name,
    bodies: units.flatMap(({ bodies }) => bodies).sort((a, b) => space.solids[b].size - space.solids[a].size || a - b),
    box: units.reduce((box, unit) => box.union(unit.box), new Box3()),
    key: `(${units.map(({ key }) => key).sort()})`,
    steps: [],
    copies: [],
    units,
    members,
    setSteps: [],
  };
  draft.copies.push(draft);
  return draft;
}

/** The sets of pieces that hang together, each in the order given. */
export function connectedSets<T extends Piece>(pieces: readonly T[], assembly: Assembly): T[][] {
  const pieceOf = new Map(pieces.flatMap((piece) => unitsIn(piece).map((unit) => [unit, piece] as const)));
  const setOf = new Map<T, T[]>();
  for (const start of pieces) {
    if (setOf.has(start)) continue;
    const [set, reached] = [[] as T[], new Set([start])];
    for (const piece of reached) {
      setOf.set(piece, set);
      for (const unit of unitsIn(piece))
        for (const other of assembly.linksOf(unit)) reached.add(pieceOf.get(other) ?? start);
    }
  }
  for (const piece of pieces) setOf.get(piece)?.push(piece);
  return [...new Set(setOf.values())];
}
