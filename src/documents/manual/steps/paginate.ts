import { grouped } from '../../../mesh/grouped.js';
import type { Rectangle } from '../../../page/types.js';
import { once } from '../../../spec/once.js';
import { cheapest } from '../../../stage/build/step-views.js';
import { viewText } from '../../../stage/camera/views.js';
import type { Booklet } from '../booklet.js';
import type { Design } from '../design.js';
import { type Action, apparentSizeOf } from './action.js';
import { type Cell, type Inset, layOutCell } from './cell.js';
import { type Focus, wantedDiameter } from './insets.js';

export const GUTTER = 9;
/** On A4: the side of a square as large as a step's picture, its smallest part, and an inset, when nothing is wanting. */
const AMPLE = { picture: 76, piece: 8, inset: 50 };
/** A step of more moves than this wants a larger picture. */
const FEW_MOVES = 6;
/** What a fault costs the reader. A page more is the unit. */
const COSTS = {
  alone: 0.25,
  narrow: 0.35,
  smallPicture: 2,
  smallPiece: 0.9,
  inset: 0.1,
  cropped: 0.12,
  crowded: 2,
  lostInset: 5,
};
/** Steps in one view share a scale, as long as none loses more than this factor by it. */
const SCALE_SPREAD = 1.3;

type Split = 'across' | 'along';

/** Equal parts, one after the other on the box's longer side (`across`) or its shorter one. */
function split(box: Rectangle, how: Split, count: number, gutter: number): Rectangle[] {
  const [start, length] =
    box.width > box.height === (how === 'across') ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const each = (box[length] - (count - 1) * gutter) / count;
  return Array.from({ length: count }, (_, index) => ({
    ...box,
    [start]: box[start] + index * (each + gutter),
    [length]: each,
  }));
}

/** The ways to divide a page, each in reading order. */
function gridsOf({ body, unit }: Design): Rectangle[][] {
  const gutter = GUTTER * unit;
  const [first, second] = split(body, 'across', 2, gutter);
  const [one, other] = [first, second].map((half) => split(half, 'across', 2, gutter));
  return [
    [first, second],
    [...one, ...other],
    [...one, second],
    [first, ...other],
    split(body, 'across', 3, gutter),
    split(body, 'along', 2, gutter),
    [body],
  ];
}

/** Two to four steps a page, or one that needs it all: the breaks and grids that cost the reader least. */
export function paginate(actions: Action[], looksOf: (action: Action) => Focus[], { design, keep }: Booklet): Cell[][] {
  const grids = gridsOf(design);
  const costsOf = once((action: Action) => keep(['costs', action.key], () => new Map<string, number>()));
  const costIn = ({ width, height }: Rectangle, action: Action): number => {
    const [costs, size] = [costsOf(action), `${width} ${height}`];
    if (!costs.has(size)) {
      const looks = looksOf(action);
      costs.set(size, costOf(layOutCell(action, looks, { x: 0, y: 0, width, height }, design), looks, design.unit));
    }
    return costs.get(size) as number;
  };
  const best: { cost: number; grid: Rectangle[] }[] = [];
  best[actions.length] = { cost: 0, grid: [] };
  for (let first = actions.length - 1; first >= 0; first--) {
    const choices = grids
      .filter(({ length }) => first + length <= actions.length)
      .map((grid) => {
        const isNarrow = Math.max(grid[0].width / grid[0].height, grid[0].height / grid[0].width) > 2.5;
        const page =
          1 + (grid.length === 1 ? COSTS.alone : 0) + (isNarrow ? COSTS.narrow : 0) + best[first + grid.length].cost;
        return { grid, cost: grid.reduce((sum, box, at) => sum + costIn(box, actions[first + at]), page) };
      });
    best[first] = cheapest(choices);
  }
  const pages: Cell[][] = [];
  for (let first = 0; first < actions.length; first += best[first].grid.length) {
    pages.push(
      best[first].grid.map((box, at) => layOutCell(actions[first + at], looksOf(actions[first + at]), box, design)),
    );
  }
  shareScales(pages.flat().filter(({ frame }) => !frame));
  return pages;
}

function costOf({ action: { step, outline }, scale, frame, insets, zoom }: Cell, looks: Focus[], unit: number): number {
  const shortOf = (ample: number, size: number): number =>
    Math.min(5, Math.max(0, Math.log((ample * unit) / size) || 0));
  const busy = step.moves.length === 0 ? 0.6 : Math.max(1, step.moves.length / FEW_MOVES) ** 0.4;
  const [width, height] = (['width', 'height'] as const).map((side) =>
    Math.min(outline[side] * scale, frame?.[side] ?? Infinity),
  );
  const side = Math.max(Math.sqrt(width * height), Math.hypot(width, height) / 2);
  const picture = shortOf(AMPLE.picture * busy, side) * (insets.some(({ focus }) => focus.isWhole) ? 0.65 : 1);
  const pieces = [...grouped(step.moves, ({ piece }) => piece.key).values()].map((moves) => {
    const scales = insets
      .filter(({ focus }) => moves.some((move) => focus.moves.includes(move)))
      .map((inset) => inset.scale);
    return shortOf(AMPLE.piece, apparentSizeOf(moves[0].piece) * Math.max(scale, ...scales));
  });
  const costOfInset = ({ focus, disc }: Inset): number =>
    COSTS.inset + shortOf(Math.min(AMPLE.inset, wantedDiameter(focus, unit) / unit), 2 * disc.radius);
  const lost = looks.filter((look) => !insets.some(({ focus }) => focus === look)).length;
  return (
    COSTS.smallPicture * (Math.min(picture, 0.7) * picture + picture / 5) +
    COSTS.smallPiece * Math.max(0, ...pieces) +
    insets.reduce((sum, inset) => sum + costOfInset(inset), 0) +
    (zoom < 1 ? COSTS.crowded * (0.25 - Math.log(zoom)) : 0) +
    (frame ? COSTS.cropped : 0) +
    COSTS.lostInset * lost
  );
}

function shareScales(cells: Cell[]): void {
  const viewOf = ({ action: { step, view } }: Cell): string =>
    [step.build.name, viewText(view.view), view.upsideDown].join();
  for (let first = 0, end = 1; first < cells.length; first = end++) {
    const scalesTo = (last: number): number[] => cells.slice(first, last).map(({ scale }) => scale);
    const joins = (): boolean =>
      viewOf(cells[end]) === viewOf(cells[first]) &&
      Math.max(...scalesTo(end + 1)) <= SCALE_SPREAD * Math.min(...scalesTo(end + 1));
    while (end < cells.length && joins()) end++;
    const scale = Math.min(...scalesTo(end));
    for (const cell of cells.slice(first, end)) cell.scale = scale;
  }
}
