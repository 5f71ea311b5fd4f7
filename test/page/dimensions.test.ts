import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Draft } from '../../src/page/dimensions/draft.js';
import { spread } from '../../src/page/dimensions/ordinates.js';
import { placeLines, placeNotes } from '../../src/page/dimensions/place.js';
import type { FlatDimension } from '../../src/page/dimensions/types.js';
import { Outline } from '../../src/page/outline.js';
import { loadTypeface } from '../../src/page/text/typeface.js';
import { clashesOn, groupsOf, wordsOf } from '../drawing/reading.js';

const [LEFT, TOP, WIDTH, HEIGHT] = [400, 400, 100, 60];
const BLACK = [0, 0, 0, 1] as const;
const PEN = { name: 'thin', color: BLACK, width: 0.25 };
const PLATE = { points: [LEFT, TOP, LEFT + WIDTH, TOP, LEFT + WIDTH, TOP + HEIGHT, LEFT, TOP + HEIGHT], closed: true };

const typeface = await loadTypeface();

function placed(dimensions: FlatDimension[]) {
  const draft = new Draft(Outline.around([PLATE.points]), [PLATE], { typeface, ink: BLACK, paper: BLACK }, PEN, 1);
  const unplaced = [...placeLines(draft, dimensions), ...placeNotes(draft, dimensions)];
  const items = [{ type: 'shape', paths: [PLATE], pen: { ...PEN, width: 0.5 } }, ...draft.items];
  return { unplaced, page: { widthMm: 900, heightMm: 900, layers: [{ name: 'all', pen: PEN, items }] } };
}

const level = (from: number, to: number, side = 'bottom'): FlatDimension => ({
  type: 'length',
  from: [LEFT + from, TOP + HEIGHT],
  to: [LEFT + to, TOP + HEIGHT],
  along: [1, 0],
  text: String(+(to - from).toFixed(1)),
  side,
});

const rowsOf = (page) =>
  Object.fromEntries(
    groupsOf(page, 'length').map((group) => [wordsOf(group), +(group.dimension.through[1] - TOP - HEIGHT).toFixed(6)]),
  );

test('shorter lengths stand nearer, in even rows, and a chain shares one', () => {
  const { page } = placed([level(0, 100), level(0, 70), level(0, 25), level(25, 55), level(55, 58)]);
  expect(rowsOf(page)).toEqual({ 25: 10, 30: 10, 3: 10, 70: 18, 100: 26 });
  expect(rowsOf(placed([level(0, 2), level(2, 40)]).page)).toEqual({ 2: 10, 38: 10 });
});

test('a gap too small for its arrows has them outside', () => {
  const reachOf = (length: number) => {
    const [group] = groupsOf(placed([level(0, length)]).page, 'length');
    const xs = group.items
      .filter(({ role }) => role === 'arrow')
      .flatMap(({ paths }) => paths[0].points.filter((_, at) => at % 2 === 0));
    return [Math.min(...xs) - LEFT, Math.max(...xs) - LEFT];
  };
  expect(reachOf(20)).toEqual([0, 20]);
  expect(reachOf(4)).toEqual([-3, 7]);
});

test("the author's offset is kept", () => {
  expect(rowsOf(placed([{ ...level(0, 100), offset: 23 }, level(0, 50)]).page)).toEqual({ 50: 10, 100: 23 });
});

test('crowded numbers are spread about their places, and give way to what is heavy', () => {
  const things = (...places: number[]) => places.map((place) => ({ place, weight: 1 }));
  expect(spread(things(0, 10, 11, 12, 30), 5)).toEqual([0, 6, 11, 16, 30]);
  expect(spread([{ place: 1, weight: 1e9 }, ...things(2)], 5).map(Math.round)).toEqual([1, 6]);
});

const tenths = (most: number) => fc.integer({ min: 0, max: 10 * most }).map((count) => count / 10);
const point = fc.tuple(tenths(WIDTH), tenths(HEIGHT)).map(([x, y]) => [LEFT + x, TOP + y] as const);
const words = fc.constantFrom('5', '12.5', 'Ø118.25', '4 × 20 (= 80)');
const isApart = (a: number, b: number) => Math.abs(a - b) > 0.5;

const anyDimension: fc.Arbitrary<FlatDimension> = fc.oneof(
  fc
    .record({ from: point, to: point, text: words, side: fc.constantFrom('top', 'bottom', 'left', 'right') })
    .filter(({ from, to }) => isApart(from[0], to[0]) && isApart(from[1], to[1]))
    .map((own) => ({ ...own, type: 'length', along: own.side === 'top' || own.side === 'bottom' ? [1, 0] : [0, 1] })),
  fc
    .record({ to: point, text: words })
    .map((own) => ({ ...own, type: 'ordinate', from: [LEFT, TOP], along: [1, 0], side: 'top' })),
  fc
    .record({ at: point, radius: fc.constantFrom(1, 4) })
    .map((target) => ({ type: 'note', lines: ['4× Ø5.5 THRU', 'EQUALLY SPACED'], targets: [target] })),
  point.map((vertex) => ({
    type: 'angle',
    vertex,
    from: [vertex[0] + 10, vertex[1]],
    to: [vertex[0] + 10, vertex[1] - 6],
    text: '31°',
  })),
);

test('whatever is asked for, no text touches anything, and each dimension is drawn or given back', {
  timeout: 120_000,
}, () => {
  let [asked, refused] = [0, 0];
  const holds = (dimensions: FlatDimension[]) => {
    const { page, unplaced } = placed(dimensions);
    expect(clashesOn(page)).toEqual([]);
    const drawn = groupsOf(page, 'length', 'ordinate', 'note', 'angle').filter((group) => wordsOf(group) !== '0');
    expect(drawn.length + unplaced.filter(({ text }) => text !== '0').length).toBe(dimensions.length);
    [asked, refused] = [asked + dimensions.length, refused + unplaced.length];
  };
  fc.assert(fc.property(fc.array(anyDimension, { minLength: 6, maxLength: 16 }), holds), { seed: 1, numRuns: 40 });
  expect(refused / asked).toBeLessThan(0.1);
});
