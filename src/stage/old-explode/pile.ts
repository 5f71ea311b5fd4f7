import { Vector3 } from 'three';
import { treeOf } from '../box-search.js';
import type { Piece } from './piece.js';

const FEWEST_BLOCKS = 24;
/** The largest block is at most this many times the size of the smallest. */
const SIZE_RANGE = 3;
/** The clear space between blocks, as a share of their size. */
const GAP = 0.15;
/** The least and most by which distances may grow. */
const GROWTH = [0.5, 1.5] as const;

/**
 * A pile of like blocks, such as bricks or cells, has no order of assembly to show, and is clearest when it just swells.
 * Gives the share by which its distances must grow, or nothing when the parts are no such pile.
 */
export function growthOfPile(pieces: readonly Piece[]): number | undefined {
  const sizes = Float64Array.from(pieces, ({ size }) => size).sort();
  if (pieces.length < FEWEST_BLOCKS || sizes[sizes.length - 1] > SIZE_RANGE * sizes[0]) return undefined;
  if (pieces.some(({ part }) => (part.rule.explode ?? !part.rule.merge) !== true)) return undefined;
  const boxes = pieces.map(({ box }) => box.clone().expandByScalar((GAP * sizes[0]) / 2));
  const middles = boxes.map((box) => box.getCenter(new Vector3()));
  let growth: number = GROWTH[0];
  treeOf(boxes).pairs(0, 0, (a, b) => {
    const needed = (['x', 'y', 'z'] as const).map((axis) => {
      const halves = boxes[a].max[axis] - middles[a][axis] + boxes[b].max[axis] - middles[b][axis];
      return halves / Math.abs(middles[a][axis] - middles[b][axis]) - 1;
    });
    growth = Math.max(growth, Math.min(...needed));
  });
  return growth <= GROWTH[1] ? growth : undefined;
}
