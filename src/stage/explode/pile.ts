import { type Box3, Vector3 } from 'three';
import { treeOf } from '../box-search.js';
import type { Planned } from '../build/planned.js';
import { boundsOf, supportOf } from '../support-function.js';
import { sizeOf } from './spacing.js';

const FEWEST_BLOCKS = 24;
/** The largest block is at most this many times the size of the smallest. */
const SIZE_RANGE = 3;
/** The clear space between blocks, as a share of their size. */
const GAP = 0.15;
/** The least and most by which distances may grow. */
const GROWTH = [0.5, 1.5] as const;

/**
 * A pile of like blocks, such as bricks or cells, has no order of assembly to show, and is clearest when it just swells.
 * Gives each body's move, or nothing when the parts are no such pile.
 */
export function swellingOf({ parts, seated, bounds, scene }: Planned): Vector3[] | undefined {
  if (parts.length < FEWEST_BLOCKS || scene.manual?.steps.length) return undefined;
  if (parts.some(({ rule }) => (rule.explode ?? !rule.merge) !== true || rule.direction)) return undefined;
  const toMiddle = bounds.getCenter(new Vector3()).negate();
  const boxes = seated.map((mesh) => boundsOf(supportOf([mesh])).translate(toMiddle));
  const growth = growthOf(boxes);
  return growth === undefined ? undefined : boxes.map((box) => box.getCenter(new Vector3()).multiplyScalar(growth));
}

/** The share by which distances must grow. */
function growthOf(blocks: readonly Box3[]): number | undefined {
  const sizes = Float64Array.from(blocks, sizeOf).sort();
  if (sizes[sizes.length - 1] > SIZE_RANGE * sizes[0]) return undefined;
  const boxes = blocks.map((box) => box.clone().expandByScalar((GAP * sizes[0]) / 2));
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
