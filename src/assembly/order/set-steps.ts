import type { Piece } from '../types.js';
import { findWay, followPath } from '../ways/ways.js';
import type { Entry } from './pieces.js';
import type { Remains } from './remains.js';
import type { Taken } from './removal.js';

/**
 * Lifts a set step's pieces from the last, each by its own way or the best that there is. `hindrances` are the unlisted
 * pieces that stood in a way, or that hung on the step's pieces.
 */
export function liftEntries(entries: readonly Entry[], remains: Remains): { taken: Taken[]; hindrances: Piece[] } {
  const taken: Taken[] = [];
  const obstacles = new Set<Piece>();
  for (const { piece, path } of entries.toReversed()) {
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
    // A new washer goes in just before its screw.
    for (const rider of joint?.fastener === piece ? joint.riders.filter((unit) => remains.isFree(unit)) : []) {
      remains.lift(rider);
      const own = findWay(rider, remains, 'axial');
      if (own) taken.push({ piece: rider, way: own });
      else remains.put(rider);
    }
  }
  const orphans = remains.orphansOf(taken.map(({ piece }) => piece));
  const hanging = orphans.some((piece) => remains.listed.has(piece)) ? [] : orphans;
  const lifted = new Set(taken.map(({ piece }) => piece));
  const isUnlisted = (piece: Piece): boolean =>
    !lifted.has(piece) && !remains.listed.has(piece) && !remains.roots.has(piece);
  return { taken, hindrances: [...new Set([...hanging, ...obstacles])].filter(isUnlisted) };
}
