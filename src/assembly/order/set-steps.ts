import type { Piece, Unit } from '../types.js';
import type { Fastening } from '../units/joints.js';
import { findWay, followPath } from '../ways/ways.js';
import { type Entry, unitsIn } from './pieces.js';
import type { Remains } from './remains.js';
import { farSideOf, type Taken } from './removal.js';

/**
 * Lifts a set step's pieces from the last, each by its own way or the best that there is. `hindrances` are the unlisted
 * pieces that stood in a way, or that hung on the step's pieces.
 */
export function liftEntries(entries: readonly Entry[], remains: Remains): { taken: Taken[]; hindrances: Piece[] } {
  const taken: Taken[] = [];
  const obstacles = new Set<Piece>();
  const takeFree = (units: readonly Unit[]): void => {
    for (const piece of units.filter((unit) => remains.isFree(unit))) {
      remains.lift(piece);
      const way = findWay(piece, remains, 'axial');
      if (way) taken.push({ piece, way });
      else remains.put(piece);
    }
  };
  for (const { piece, path } of entries.toReversed()) {
    // A new screw goes in just after the last that it holds or that is threaded on it, and a new washer just before.
    for (const joint of newJointsOn(piece, remains))
      takeFree([...farSideOf(joint, remains).map((far) => far.piece as Unit), joint.fastener, ...joint.riders]);
    const joint = remains.jointOf(piece);
    remains.witnesses.clear();
    remains.lift(piece);
    const way = path
      ? followPath(piece, remains, path)
      : remains.roots.has(piece)
        ? undefined
        : findWay(piece, remains, 'forced');
    if (way?.through !== undefined || way?.turn)
      for (const unit of remains.witnesses) obstacles.add(remains.pieceOf(unit));
    taken.push({ piece, way });
    if (joint?.fastener === piece) takeFree(joint.riders);
  }
  const orphans = remains.orphansOf(taken.map(({ piece }) => piece));
  const hanging = orphans.some((piece) => remains.listed.has(piece)) ? [] : orphans;
  const lifted = new Set(taken.map(({ piece }) => piece));
  const isUnlisted = (piece: Piece): boolean =>
    !lifted.has(piece) && !remains.listed.has(piece) && !remains.roots.has(piece);
  return { taken, hindrances: [...new Set([...hanging, ...obstacles])].filter(isUnlisted) };
}

/** Unlisted screws that must be out before a piece can leave. A nut on the far side leaves before its screw. */
function newJointsOn(piece: Piece, remains: Remains): Fastening[] {
  const own = remains.jointOf(piece);
  const holding = remains.roots.has(piece)
    ? []
    : unitsIn(piece).flatMap((unit) => remains.assembly.jointsOn.get(unit) ?? []);
  const joints = own && !farSideOf(own, remains).some((far) => far.piece === piece) ? [own, ...holding] : holding;
  return joints.filter(({ fastener }) => fastener.kind === 'screw' && remains.isFree(fastener));
}
