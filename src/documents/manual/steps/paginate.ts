import type { Rectangle } from '../../../page/balloons/types.js';
import { viewText } from '../../../stage/camera/views.js';
import type { Design } from '../design.js';
import { type Action, sizeOf } from './action.js';
import { type Cell, layOutCell } from './cell.js';
import { type Focus, SIZES } from './insets.js';

export const GUTTER = 9;
/** A step takes a quarter of a page if its picture keeps this share of its size there, and its parts stay plain. */
const QUARTER = { leastShare: 0.56, leastSize: 1.5 * SIZES.legible, mostNeeds: 4 };
/** Steps in one view share a scale, as long as none loses more than this factor by it. */
const SCALE_SPREAD = 1.3;

/** Across its longer side. */
export function halvesOf(box: Rectangle, gutter: number): Rectangle[] {
  const [start, length] = box.width > box.height ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const half = (box[length] - gutter) / 2;
  return [0, 1].map((index) => ({ ...box, [start]: box[start] + index * (half + gutter), [length]: half }));
}

/** Two to four steps a page; one alone only when its text or its parts need the room. */
export function paginate(actions: Action[], looksOf: (action: Action) => Focus[], design: Design): Cell[][] {
  const { body, unit } = design;
  const halves = halvesOf(body, GUTTER * unit);
  const cellOf = (action: Action, box: Rectangle): Cell => layOutCell(action, looksOf(action), box, design);
  const trials = actions.map((action) => {
    const half = cellOf(action, halves[0]);
    const isPlain = half.insets.length === 0 && action.heading.needs.length <= QUARTER.mostNeeds;
    const quarter = isPlain ? cellOf(action, halvesOf(halves[0], GUTTER * unit)[0]) : undefined;
    const smallest = Math.min(...action.step.moves.map(({ piece }) => sizeOf(piece)));
    const isPossible = quarter && !quarter.isCrowded && quarter.insets.length === 0;
    const ease = isPossible
      ? Math.min(quarter.scale / half.scale / QUARTER.leastShare, (smallest * quarter.scale) / unit / QUARTER.leastSize)
      : 0;
    return { needsPage: half.isCrowded, ease };
  });

  // A row is half a page, with one step or two.
  const rows: number[][] = [];
  const easeOf = (index: number): number => Math.min(trials[index].ease, trials[index + 1]?.ease ?? 0);
  for (let index = 0; index < actions.length; index++) rows.push(easeOf(index) >= 1 ? [index, ++index] : [index]);
  if (rows.length % 2 === 1 && !trials.some(({ needsPage }) => needsPage)) evenOut(rows, easeOf);

  const pages: Cell[][] = [];
  while (rows.length > 0) {
    const isAlone = rows.length === 1 || rows.slice(0, 2).some(([first]) => trials[first].needsPage);
    const own = rows.splice(0, isAlone ? 1 : 2);
    const boxes = isAlone ? [body] : halves;
    pages.push(
      own.flatMap((row, at) => {
        const places = row.length === 1 ? [boxes[at]] : halvesOf(boxes[at], GUTTER * unit);
        return row.map((index, column) => cellOf(actions[index], places[column]));
      }),
    );
  }
  shareScales(pages.flat());
  return pages;
}

/** Fills the last page, by parting the tightest pair of steps or else by joining the easiest. */
function evenOut(rows: number[][], easeOf: (first: number) => number): void {
  const byEase = [...rows.keys()].sort((a, b) => easeOf(rows[a][0]) - easeOf(rows[b][0]));
  const parted = byEase.find((at) => rows[at].length === 2);
  const joined = byEase.findLast((at) => rows[at + 1] && easeOf(rows[at][0]) > 0);
  if (parted !== undefined) rows.splice(parted, 1, ...rows[parted].map((index) => [index]));
  else if (joined !== undefined) rows.splice(joined, 2, [rows[joined][0], rows[joined + 1][0]]);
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
