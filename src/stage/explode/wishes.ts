import type { Move, Plan } from '../../assembly/types.js';
import { grouped } from '../../mesh/grouped.js';
import { movesOf } from './graph.js';
import type { Layout } from './layout.js';

/** A longer travel than a layout gave a move, which shows only once later pieces have their places. */
export type Wish = [move: Move, travel: number];

/** A screw or a nut that goes far to be seen takes its washers along. */
export function washersAtHeads({ travels, slacks }: Layout, { moves }: Plan): Wish[] {
  const joints = grouped(moves, ({ joint }) => joint?.fastener);
  joints.delete(undefined);
  const kindOf = ({ piece }: Move): string => (piece.type === 'unit' ? piece.kind : '');
  return [...joints.values()].flatMap((threaded) =>
    threaded.flatMap((move): Wish[] => {
      const slack = slacks.get(move) ?? 0;
      if (slack === 0 || !['screw', 'nut'].includes(kindOf(move))) return [];
      const washer = threaded.find(
        (other) =>
          kindOf(other) === 'washer' &&
          other.direction.dot(move.direction) > 0 &&
          move.seats.includes(other.piece.bodies[0]),
      );
      return washer && travels.get(washer) ? [[washer, (travels.get(washer) ?? 0) + slack]] : [];
    }),
  );
}

/** The copies of a sub-assembly come apart alike, each move as far as in any of them. */
export function alikeCopies({ travels }: Layout, { moves }: Plan): Wish[] {
  const builds = moves.flatMap(({ piece }) => (piece.type === 'build' ? piece : []));
  return [...grouped(builds, ({ copies }) => copies[0]).values()].flatMap((copies) => {
    const numbered = copies.flatMap((copy) => [...movesOf(copy).entries()]);
    return [...grouped(numbered, ([at]) => at).values()].flatMap((alike) => {
      const most = alike.reduce((far, [, move]) => Math.max(far, travels.get(move) ?? 0), 0);
      return alike.flatMap(([, move]): Wish[] => ((travels.get(move) ?? 0) < most ? [[move, most]] : []));
    });
  });
}
