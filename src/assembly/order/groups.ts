import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { grouped } from '../../mesh/grouped.js';
import type { Assembly } from '../assembly.js';
import type { Piece, Unit } from '../types.js';
import type { Branch } from '../units/tree.js';
import { connectedSets, type Draft, draftOf, isFastenerPiece, isMinor, unitsIn } from './pieces.js';

/** In a group of no more pieces, a loose part has a step to share. */
const SMALL_GROUP = 3;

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
 * whose parts mostly do not touch, such as one of all the printed parts, is no sub-assembly. A lone loose part stays out too,
 * since it would take a step of its own, and then drop off.
 */
export function withSubassembly(pieces: Piece[], name: string, assembly: Assembly): Piece[] {
  const units = new Set(pieces.flatMap(unitsIn));
  const isInner = (piece: Piece): boolean => {
    const joint = assembly.jointOf.get(piece as Unit);
    const isOuterRider = joint && !isFastenerPiece(piece) && !units.has(joint.fastener);
    return !joint || isOuterRider || [joint.fastener, ...joint.holds].every((unit) => units.has(unit));
  };
  const loose = pieces.length > SMALL_GROUP ? pieces.filter((piece) => liesLoose(piece, assembly)) : [];
  const inner = pieces.filter((piece) => isInner(piece) && !(loose.length === 1 && piece === loose[0]));
  const [largest = []] = connectedSets(inner, assembly).sort((a, b) => b.length - a.length);
  if (largest.length < 2 || 2 * largest.length <= inner.length || largest.every(isFastenerPiece)) return pieces;
  const joined = new Set(largest);
  return [draftOf(largest, name, assembly), ...pieces.filter((piece) => !joined.has(piece))];
}

/** A small part that only lies on one other, as a key does, and that can still be put there when all else is done. */
function liesLoose(piece: Piece, assembly: Assembly): boolean {
  if (piece.type !== 'unit' || isFastenerPiece(piece) || assembly.jointOf.has(piece)) return false;
  const { space, unitOf } = assembly;
  const hosts = [...assembly.linksOf(piece)];
  if (hosts.length !== 1 || !isMinor(piece, hosts)) return false;
  return space.directions
    .bothWays(space.solids[piece.bodies[0]].frame)
    .some((direction) => !space.firstObstacle(piece.bodies, direction, (body) => unitOf[body] !== piece));
}

/**
 * Parts that are screwed to each other and to nothing else, such as a lid and what hangs from it, are built apart. So are
 * equal sets that are then screwed to the base, such as casters.
 */
export function groupedByScrews(
  pieces: readonly Piece[],
  isFree: (piece: Piece) => boolean,
  assembly: Assembly,
): Piece[] {
  const partsIn = (set: Piece[]): Piece[] =>
    set.filter((piece) => !isFastenerPiece(piece) && !assembly.jointOf.has(piece as Unit));
  const isBuildable = (set: Piece[]): boolean => partsIn(set).length > 1 && set.every(isFree);
  return screwedSets(pieces, assembly).flatMap((set) => {
    if (set.length === 1) return set;
    if (isBuildable(set) && set.length < pieces.length) return [draftOf(set, '', assembly)];
    const drafts = screwedSets(
      set.filter(isFree),
      assembly,
      new Set(set.filter((own) => !isFree(own)).flatMap(unitsIn)),
    )
      .filter(isBuildable)
      .map((own) => draftOf(own, '', assembly));
    const repeated = [...grouped(drafts, ({ key }) => key).values()].filter(({ length }) => length > 1).flat();
    const joined = new Set(repeated.flatMap(({ members }) => members));
    return [...repeated, ...set.filter((piece) => !joined.has(piece))];
  });
}

/** Screws that pass through any of `ignored` join nothing. */
function screwedSets(pieces: readonly Piece[], assembly: Assembly, ignored?: ReadonlySet<Unit>): Piece[][] {
  const places = new Map(pieces.flatMap((piece, at) => unitsIn(piece).map((unit) => [unit, at] as const)));
  const sets = new DisjointSets(pieces.length);
  for (const [unit, at] of places) {
    const joint = unit.kind === 'screw' ? assembly.jointOf.get(unit) : undefined;
    const held = joint ? [...joint.stack, ...joint.holds] : [];
    if (!held.some((other) => ignored?.has(other))) for (const other of held) sets.join(at, places.get(other) ?? at);
  }
  return [...grouped(pieces.keys(), (at) => sets.leaderOf(at)).values()].map((own) => own.map((at) => pieces[at]));
}

/** Undoes the sub-assemblies round these units, but for the author's. */
export function opened(pieces: readonly Piece[], units: ReadonlySet<Unit>): Piece[] {
  return pieces.flatMap((piece) =>
    piece.type === 'build' && !(piece as Draft).isGiven && unitsIn(piece).some((unit) => units.has(unit))
      ? opened((piece as Draft).members, units)
      : [piece],
  );
}
