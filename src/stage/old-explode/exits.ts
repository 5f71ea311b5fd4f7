import { Box3, Vector3 } from 'three';
import type { Span } from '../../mesh/cut/spans.js';
import { once } from '../../spec/once.js';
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
/** Nor does it look past this many blockers in a row: what lies beyond must leave before they do. */
const MOST_IN_ROW = 10;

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

  const inPathOf = ({ piece: own, unit }: Member, axis: Vector3): Member[] => {
    const sight = all.length > FAR_SIGHTED_PIECES ? Math.min(2 * own.size, size) : size;
    const path = new Box3().copy(own.box).expandByVector(absolute(axis).multiplyScalar(sight));
    return itemsMeeting(tree, path)
      .map((item) => all[item])
      .filter((other) => other.unit !== unit && path.intersectsBox(other.piece.box));
  };
  const lookAlong = once((axis: Vector3) => {
    const measured = once((own: Piece) => once((other: Piece) => prober.between(own, other, axis)));
    const between = (own: Piece, other: Piece): Obstruction[] =>
      isMeasuredBy(own, other, axis) ? measured(own)(other) : measured(other)(own).toReversed();
    const spanOf = once((piece: Piece) => spanAlong(piece.box, axis));
    const reachOf = once((member: Member) => {
      const others = inPathOf(member, axis).map(({ piece }) => piece);
      return reachAmong(member.piece, others, spanOf, between);
    });
    const sees = (member: Member, { piece }: Member): boolean =>
      spanOf(piece)[0] <= reachOf(member)[1] && spanOf(piece)[1] >= reachOf(member)[0];
    return { between, sees };
  });

  for (const member of all) {
    for (const axis of new Set(exits.get(member.unit)?.map((exit) => exit.axis))) {
      const isShared = WORLD_AXES.includes(axis);
      const { between, sees } = lookAlong(axis);
      for (const other of inPathOf(member, axis)) {
        if (!isMeasuredBy(member.piece, other.piece, axis)) continue;
        if (!sees(member, other) && !(isShared && sees(other, member))) continue;
        const found = between(member.piece, other.piece);
        note(member, other, axis, found);
        if (isShared) note(other, member, axis, found.toReversed());
      }
    }
  }
  return exits;
}

/** Along an axis that both have, the larger part, which sees further, measures for both. */
const isMeasuredBy = (own: Piece, other: Piece, axis: Vector3): boolean =>
  !WORLD_AXES.includes(axis) || (other.size - own.size || other.id - own.id) <= 0;

/** From where to where along an axis a part looks: each way, to the last of a full row of blockers. */
function reachAmong(
  own: Piece,
  others: Piece[],
  spanOf: (piece: Piece) => Span,
  between: (own: Piece, other: Piece) => Obstruction[],
): Span {
  if (others.length <= MOST_IN_ROW) return [-Infinity, Infinity];
  const [forwards, back] = [1, -1].map((sign, side) => {
    const nearOf = (piece: Piece): number => sign * spanOf(piece)[side];
    const middleOf = (piece: Piece): number => (sign * (spanOf(piece)[0] + spanOf(piece)[1])) / 2;
    let [last, count] = [own, 0];
    for (const other of others.toSorted((a, b) => nearOf(a) - nearOf(b))) {
      if (nearOf(other) <= middleOf(last) || between(own, other)[side].share < LEAST_SHARE) continue;
      last = other;
      if (++count === MOST_IN_ROW) return sign * nearOf(other);
    }
    return sign * Infinity;
  });
  return [back, forwards];
}

function spanAlong(box: Box3, axis: Vector3): Span {
  const middle = box.getCenter(new Vector3()).dot(axis);
  const half = box.getSize(new Vector3()).dot(absolute(axis)) / 2;
  return [middle - half, middle + half];
}

const absolute = (vector: Vector3): Vector3 => vector.clone().max(vector.clone().negate());
