import { Box3, type Vector3 } from 'three';
import { itemsMeeting, treeOf } from '../box-search.js';
import { WORLD_AXES } from '../support-function.js';
import type { Piece } from './piece.js';
import type { Obstruction, Prober } from './probe.js';
import { mainPieceOf, type Unit } from './units.js';

/** A part of another unit that stands in the way of one of this unit's own. */
export interface Blocker extends Obstruction {
  own: Piece;
  other: Piece;
  unit: Unit;
}

/** One way in which a unit might leave. */
export interface Exit {
  axis: Vector3;
  direction: Vector3;
  ahead: Blocker[];
  behind: Blocker[];
}

interface Member {
  piece: Piece;
  unit: Unit;
}

/** Less than this share is the mismatch of two meshes in a close fit. */
const LEAST_SHARE = 0.05;
/** In a larger assembly, a part looks only as far ahead as twice its size. */
const FAR_SIGHTED_PIECES = 400;

/** For each unit, both ways along the world's axes and along its own. */
export function findExits(units: readonly Unit[], size: number, prober: Prober): Map<Unit, Exit[]> {
  const all = units.flatMap((unit) => unit.pieces.map((piece) => ({ piece, unit })));
  const tree = treeOf(all.map(({ piece }) => piece.box));
  const exits = new Map<Unit, Exit[]>();
  for (const unit of units) {
    const axes = [...new Set([...WORLD_AXES, mainPieceOf(unit).axis ?? WORLD_AXES[0]])];
    exits.set(
      unit,
      axes.flatMap((axis) => {
        const [ahead, behind]: Blocker[][] = [[], []];
        return [
          { axis, direction: axis, ahead, behind },
          { axis, direction: axis.clone().negate(), ahead: behind, behind: ahead },
        ];
      }),
    );
  }
  const note = (mover: Member, blocker: Member, axis: Vector3, found: Obstruction[]): void => {
    const { ahead, behind } = (exits.get(mover.unit) as Exit[]).find((exit) => exit.axis === axis) as Exit;
    found.forEach(({ share, contact, contactArea }, side) => {
      if (share < LEAST_SHARE) return;
      (side === 0 ? ahead : behind).push({
        share,
        contact,
        contactArea,
        own: mover.piece,
        other: blocker.piece,
        unit: blocker.unit,
      });
    });
  };

  for (const member of all) {
    const { piece: own, unit } = member;
    const sight = all.length > FAR_SIGHTED_PIECES ? Math.min(2 * own.size, size) : size;
    for (const axis of new Set(exits.get(unit)?.map((exit) => exit.axis))) {
      const isShared = WORLD_AXES.includes(axis);
      const path = new Box3().copy(own.box).expandByVector(absolute(axis).multiplyScalar(sight));
      for (const item of itemsMeeting(tree, path)) {
        const { piece: other, unit: otherUnit } = all[item];
        // Along an axis that both have, the larger part, which sees further, measures for both.
        if (otherUnit === unit || (isShared && (other.size - own.size || other.id - own.id) > 0)) continue;
        if (!path.intersectsBox(other.box)) continue;
        const found = prober.between(own, other, axis);
        note(member, all[item], axis, found);
        if (isShared) note(all[item], member, axis, found.toReversed());
      }
    }
  }
  return exits;
}

const absolute = (vector: Vector3): Vector3 => vector.clone().max(vector.clone().negate());
