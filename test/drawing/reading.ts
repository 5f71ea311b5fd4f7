import { flatten } from '../../src/page/curves.js';
import { leavesOf } from '../../src/page/items.js';
import { outlinesOf } from '../../src/page/text/text.js';
import type { Dimension, Group, Item, Page, Shape, Text } from '../../src/page/types.js';

// Reads a finished page as a person would, with nothing of the code that laid it out.

type Box = [left: number, top: number, right: number, bottom: number];

const FLATNESS_MM = 0.02;

export const textsIn = (items: readonly Item[] | Page['layers']): Text[] =>
  leavesOf(items).filter((item) => item.type === 'text');

export const wordsOf = ({ items }: Group): string =>
  textsIn(items)
    .map(({ text }) => text)
    .join(' ');

export function groupsOf({ layers }: Page, ...roles: string[]): Group[] {
  const within = (items: Item[]): Group[] =>
    items.flatMap((item) =>
      item.type !== 'group' ? [] : roles.includes(item.role ?? '') ? [item] : within(item.items),
    );
  return layers.flatMap(({ items }) => within(items));
}

/** The words of every dimension and note, in alphabetical order. */
export const dimensionsOn = (page: Page): string[] =>
  groupsOf(page, 'length', 'ordinate', 'angle', 'note').map(wordsOf).sort();

const pairsOf = (flat: number[]): number[][] =>
  Array.from({ length: flat.length / 2 }, (_, at) => flat.slice(2 * at, 2 * at + 2));

function boxOf(points: number[][]): Box {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** Liang and Barsky's clipping. */
function crosses([left, top, right, bottom]: Box, from: number[], to: number[], margin: number): boolean {
  let [enter, leave] = [0, 1];
  for (const [axis, [low, high]] of [
    [left, right],
    [top, bottom],
  ].entries()) {
    const step = to[axis] - from[axis] || 1e-12;
    const [a, b] = [(low - margin - from[axis]) / step, (high + margin - from[axis]) / step];
    [enter, leave] = [Math.max(enter, Math.min(a, b)), Math.min(leave, Math.max(a, b))];
  }
  return enter <= leave;
}

/** Every text whose box, drawn tight round its letters, meets a line, an arrow, another text or the paper's edge. */
export function clashesOn(page: Page): string[] {
  const labels = textsIn(page.layers)
    .filter(({ text }) => text.trim())
    .map((text) => {
      const [cos, sin] = [Math.cos(text.angleRad ?? 0), Math.sin(text.angleRad ?? 0)];
      const level = ([x, y]: number[]) => [x * cos + y * sin, y * cos - x * sin];
      const ink = outlinesOf(text).flatMap((path) => pairsOf(flatten(path, FLATNESS_MM)));
      const box = boxOf(ink.map(level));
      const corners = [
        [0, 1],
        [2, 1],
        [2, 3],
        [0, 3],
        [0, 1],
      ].map(([x, y]) => [box[x] * cos - box[y] * sin, box[x] * sin + box[y] * cos]);
      return { text: text.text, level, box, corners };
    });
  const edge = [
    [0, 0],
    [page.widthMm, 0],
    [page.widthMm, page.heightMm],
    [0, page.heightMm],
    [0, 0],
  ];
  const lines = page.layers.flatMap(({ name, items }) =>
    leavesOf(items)
      .filter(
        (item): item is Shape => item.type === 'shape' && !item.isBlank && Boolean(item.pen || item.role === 'arrow'),
      )
      .flatMap(({ paths, pen, role }) =>
        paths.map((path) => ({
          name: `${name} ${role ?? 'line'}`,
          margin: (pen?.width ?? 0) / 2,
          points: pairsOf(flatten(path, FLATNESS_MM)),
          owner: undefined,
        })),
      ),
  );
  const all = [
    ...lines,
    { name: "the paper's edge", margin: 0, points: edge, owner: undefined },
    ...labels.map((label) => ({ name: `"${label.text}"`, margin: 0, points: label.corners, owner: label })),
  ];
  return labels.flatMap((label) =>
    all
      .filter(({ owner, points, margin }) => {
        const own = owner === label ? [] : points.map(label.level);
        return own.some((point, at) => at > 0 && crosses(label.box, own[at - 1], point, margin));
      })
      .map(({ name }) => `"${label.text}" touches ${name}`),
  );
}

/** The boxes of the views: of visible lines that overlap or all but touch. */
export function viewsOn({ layers }: Page): Box[] {
  const paths = leavesOf(layers.filter(({ name }) => name === 'visible')).flatMap((item) =>
    item.type === 'shape' ? item.paths : [],
  );
  let views: Box[] = [];
  const isApart = (a: Box, b: Box) => a[0] > b[2] + 1 || b[0] > a[2] + 1 || a[1] > b[3] + 1 || b[1] > a[3] + 1;
  for (let box of paths.map((path) => boxOf(pairsOf(flatten(path, 0.002))))) {
    for (
      let met = views.filter((own) => !isApart(own, box));
      met.length > 0;
      met = views.filter((own) => !isApart(own, box))
    ) {
      views = views.filter((own) => !met.includes(own));
      box = boxOf([box, ...met].flatMap((own) => [own.slice(0, 2), own.slice(2)]));
    }
    views.push(box);
  }
  return views;
}

/** A dimension between two lines, level or upright. `ends` are in the model's unit, from its view's left or top. */
export interface Length {
  words: string;
  ends: [number, number];
  /** The same for all that run the same way in one view. */
  row: string;
  /** Of its view, in its direction. */
  span: number;
}

export function lengthsOn(page: Page): Length[] {
  const views = viewsOn(page);
  const lengthAt = (words: string, points: readonly (readonly number[])[], way: number, unitsPerMm: number): Length => {
    const [x, y] = points[1];
    const gaps = views.map(([left, top, right, bottom]) => Math.max(left - x, x - right, top - y, y - bottom));
    const view = gaps.indexOf(Math.min(...gaps));
    const measured = (place: number) => (place - views[view][way]) * unitsPerMm;
    const ends = points.map((point) => measured(point[way])) as [number, number];
    return { words, ends, row: `${view} ${way}`, span: measured(views[view][way + 2]) };
  };
  const lengths = groupsOf(page, 'length').map((group) => {
    const { from, to, angleRad, unitsPerMm } = group.dimension as Extract<Dimension, { type: 'linear' }>;
    return lengthAt(wordsOf(group), [from, to], Number(Math.abs(Math.sin(angleRad)) > 0.5), unitsPerMm);
  });
  // An ordinate has one line, and counts from the 0 of its row, at the scale in the title block.
  const ratio = textsIn(page.layers).findLast(({ text }) => /^\d+:\d+$/.test(text));
  const [onPaper, inModel] = (ratio?.text ?? '1:1').split(':').map(Number);
  const ordinates = groupsOf(page, 'ordinate').map((group) => {
    const line = group.items.find((item): item is Shape => item.type === 'shape');
    const [start, next] = pairsOf([...(line?.paths[0].points ?? [])]);
    const way = Number(Math.abs(next[0] - start[0]) > Math.abs(next[1] - start[1]));
    return lengthAt(wordsOf(group), [start, start], way, inModel / onPaper);
  });
  const fromDatum = ordinates.map(({ ends: [, to], ...own }): Length => {
    const datum = ordinates.find(({ words, row }) => words === '0' && row === own.row);
    return { ...own, ends: [datum?.ends[0] ?? Number.NaN, to] };
  });
  return [...lengths, ...fromDatum];
}
