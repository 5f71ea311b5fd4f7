import {
  type Bar,
  type Box,
  barAt,
  barsMeet,
  boxAround,
  boxesMeet,
  heightOf,
  middleOf,
  moved,
  shifted,
  widthOf,
} from '../../../page/plane.js';
import type { Point } from '../../../page/types.js';
import type { Block } from './block.js';
import type { Panel } from './tables.js';

/** The views that meet something where the author has put them, or has put the view that they follow. */
export function misplacedOf(
  blocks: readonly Block[],
  panels: readonly Panel[],
  places: Map<Block | Panel, Point>,
  { room, taken }: { room: Box; taken: Box },
): { misplaced: Block[]; overflows: boolean } {
  const isPlaced =
    blocks.some(({ view: { spec } }) => spec.at || spec.gap !== undefined) || panels.some(({ at }) => at);
  if (!isPlaced) return { misplaced: [], overflows: false };
  const barsOf = (thing: Block | Panel): Bar[] => {
    const boxes = 'view' in thing ? thing.boxes : [{ minX: 0, minY: 0, maxX: thing.width, maxY: thing.height }];
    return boxes.map((box) => barOf(box, places.get(thing)));
  };
  const meets = (block: Block, others: Bar[]): boolean => {
    const own = barsOf(block);
    const whole = boxAround(own);
    return others.some(
      (other) => boxesMeet(whole, other) && own.some((bar) => boxesMeet(bar, other) && barsMeet(bar, other)),
    );
  };
  const overflowing = blocks.filter((block) => overflowOf([block], places, room) > 0 || meets(block, [barOf(taken)]));
  const misplaced = blocks.filter(
    (block) =>
      overflowing.includes(block) ||
      meets(block, [...blocks, ...panels].filter((one) => one !== block).flatMap(barsOf)),
  );
  return { misplaced, overflows: overflowing.length > 0 };
}

/** A slanted line keeps its own shape, since the box around it is mostly empty. */
function barOf(box: Box | Bar, shift: Point = [0, 0]): Bar {
  return 'along' in box
    ? barAt(moved(box.middle, shift, 1), box.along, box.halfLength, box.halfWidth)
    : barAt(moved(middleOf(box), shift, 1), [1, 0], widthOf(box) / 2, heightOf(box) / 2);
}

/** How far these views reach beyond the room, on all its sides together. */
export function overflowOf(blocks: readonly Block[], places: Map<Block | Panel, Point>, room: Box): number {
  const all = boxAround([room, ...blocks.map((block) => shifted(boxAround(block.boxes), places.get(block) as Point))]);
  return widthOf(all) - widthOf(room) + (heightOf(all) - heightOf(room));
}
