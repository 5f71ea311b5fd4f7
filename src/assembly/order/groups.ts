import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { grouped } from '../../mesh/grouped.js';
import type { Assembly } from '../assembly.js';
import type { Piece, Unit } from '../types.js';
import type { Branch } from '../units/tree.js';
import { connectedSets, type Draft, draftOf, isFastenerPiece, unitsIn } from './pieces.js';

/** The units as pieces, with those of each group of the file's tree as a sub-assembly where they make one. */
export function groupedByTree(units: readonly Unit[], assembly: Assembly): Piece[] {
  const wanted = new Set(units);
  const under = ({ group, bodies, children }: Branch): Piece[] => {
    const inner = children.flatMap(under);
    const placed = new Set(inner.flatMap(unitsIn));
    const within = new Set(bodies);
    const own = [...new Set(bodies.map((body) => assembly.unitOf[body]))].filter(
      (unit) => wanted.has(unit) && !placed.has(unit) && unit.bodies.every((body) => within.has(body)),
    );
    const pieces = [...inner, ...own];
    return group ? withSubassembly(pieces, group.name, assembly) : pieces;
  };
  return units.length > 0 ? under(assembly.tree) : [];
}

/**
 * Joins those of a group's pieces that can be built apart. Screws that also hold something outside it stay out. A group
 * whose parts mostly do not touch, such as one of all the printed parts, is no sub-assembly.
 */
export function withSubassembly(pieces: Piece[], name: string, assembly: Assembly): Piece[] {
  const units = new Set(pieces.flatMap(unitsIn));
  const isInner = (piece: Piece): boolean => {
    const joint = assembly.jointOf.get(piece as Unit);
    const isOuterRider = joint && !isFastenerPiece(piece) && !units.has(joint.fastener);
    return !joint || isOuterRider || [joint.fastener, ...joint.holds].every((unit) => units.has(unit));
  };
  const inner = pieces.filter(isInner);
  const [largest = []] = connectedSets(inner, assembly).sort((a, b) => b.length - a.length);
  if (largest.length < 2 || 2 * largest.length <= inner.length || largest.every(isFastenerPiece)) return pieces;
  const joined = new Set(largest);
  return [draftOf(largest, name, assembly), ...pieces.filter((piece) => !joined.has(piece))];
}

/** Parts that are screwed to each other and to nothing else, such as a lid and what hangs from it, are built apart. */
export function groupedByScrews(
  pieces: readonly Piece[],
  isFree: (piece: Piece) => boolean,
  assembly: Assembly,
): Piece[] {
  const places = new Map(pieces.flatMap((piece, at) => unitsIn(piece).map((unit) => [unit, at] as const)));
  const sets = new DisjointSets(pieces.length);
  for (const [unit, at] of places) {
    if (unit.kind !== 'screw') continue;
    for (const other of assembly.jointOf.get(unit)?.stack ?? []) sets.join(at, places.get(other) ?? at);
  }
  return [...grouped(pieces.keys(), (at) => sets.leaderOf(at)).values()].flatMap((own) => {
    const set = own.map((at) => pieces[at]);
    const parts = set.filter((piece) => !isFastenerPiece(piece) && !assembly.jointOf.has(piece as Unit));
    return parts.length > 1 && set.length < pieces.length && set.every(isFree) ? [draftOf(set, '', assembly)] : set;
  });
}

/** Undoes the sub-assemblies round these units, but for the author's. */
export function opened(pieces: readonly Piece[], units: ReadonlySet<Unit>): Piece[] {
  return pieces.flatMap((piece) =>
    piece.type === 'build' && !(piece as Draft).isGiven && unitsIn(piece).some((unit) => units.has(unit))
      ? opened((piece as Draft).members, units)
      : [piece],
  );
}
