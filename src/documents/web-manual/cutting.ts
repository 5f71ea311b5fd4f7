import { leavesOf } from '../../page/items.js';
import type { Page, Rectangle } from '../../page/types.js';
import { shrunk } from '../manual/design.js';
import type { Cell } from '../manual/steps/cell.js';

/** Around the work, for the width of lines and balloons; and around a text, for letters that overshoot. In units of the design. */
const MARGINS = { work: 4, words: 1 };

/** A piece of a page, with patches of paper over some of it. */
export interface Cutting {
  box: Rectangle;
  patches: Rectangle[];
}

/** A step's drawings, without its number, text and parts box: the web page has those in its own type. */
export function cuttingOf(cell: Cell, { layers }: Page, unit: number): Cutting {
  const { area, frame, insets, header, scale, at, action } = cell;
  // A step that adds nothing has only its words.
  if (action.placed.length === 0) return { box: cell.box, patches: [] };
  const about = (x: number, y: number, width: number, height: number): Rectangle => ({
    ...{ x: x - width / 2, y: y - height / 2 },
    ...{ width, height },
  });
  const marks = leavesOf(layers.filter(({ name }) => name === 'arrows' || name === 'callouts'))
    .flatMap((leaf) => (leaf.type === 'shape' ? leaf.paths : []))
    .flatMap(({ points }) => points.flatMap((x, index) => (index % 2 ? [] : about(x, points[index + 1], 0, 0))));
  const drawn = [
    frame ?? about(...at, scale * action.outline.width, scale * action.outline.height),
    ...insets.map(({ disc }) => about(disc.x, disc.y, 2 * disc.radius, 2 * disc.radius)),
    ...header.drawings,
    ...marks.filter(({ x, y }) => x > area.x && x < area.x + area.width && y > area.y && y < area.y + area.height),
  ].map((own) => shrunk(own, -MARGINS.work * unit));
  const spanOf = (start: 'x' | 'y', side: 'width' | 'height'): [from: number, length: number] => {
    const from = Math.max(area[start], Math.min(...drawn.map((own) => own[start])));
    return [from, Math.min(area[start] + area[side], Math.max(...drawn.map((own) => own[start] + own[side]))) - from];
  };
  const [[x, width], [y, height]] = [spanOf('x', 'width'), spanOf('y', 'height')];
  const words = header.taken.filter((own) => !header.drawings.includes(own));
  return { box: { x, y, width, height }, patches: words.map((own) => shrunk(own, -MARGINS.words * unit)) };
}
