import { describe, expect, test } from 'vitest';
import type { SceneFile } from '../../src/parse/index.js';
import { build, modelOf } from '../support/built-parts.js';
import { type Design, type Point, randomPlate, randomShaft, revised } from '../support/random-designs.js';
import { faultsOn } from './faults.js';
import { dimensionsOn } from './reading.js';
import { sheetOf } from './sheet-of.js';

const sheetFor = async (design: Design, keys?: Partial<SceneFile>) =>
  sheetOf(await modelOf(build(design), 'stl'), keys);
const told = (warnings: string[]) => warnings.filter((warning) => !warning.includes('has no unit'));

function plateOf(length: number, ...holes: [diameter: number, ...places: [number, number][]][]): Design {
  const drillings = holes.map(([diameter, ...places]) => ({
    diameter,
    entries: places.map(([x, y]): Point => [x, y, 6]),
    axis: [0, 0, -1] as Point,
  }));
  return { name: 'plate', plate: { size: [length, 50, 6], radius: 4 }, drillings };
}

describe('a saved sheet', () => {
  test('loses the dimensions of a hole that has gone, keeps them off its neighbour, and tells of what is new', async () => {
    const { decided } = await sheetFor(plateOf(80, [5, [20, 15]], [8, [30, 20]], [3, [60, 20]]));
    const { pages, warnings } = await sheetFor(plateOf(80, [8, [30, 20]], [3, [60, 26]], [12, [64, 40]]), {
      drawing: decided.drawing,
    });
    expect(dimensionsOn(pages[0]).filter((words) => words.includes('Ø'))).toEqual(['Ø3 THRU', 'Ø8 THRU']);
    expect(told(warnings).join('\n')).toMatch(/hole: \[20, 15, 6\] }, is left out: its hole is no longer in the model/);
    expect(warnings.filter((warning) => warning.includes('what was at [20, 15, 6]'))).toHaveLength(2);
    expect(warnings.join('\n')).toMatch(/a new hole of size 12/);
  });

  test('locates both of two holes that were in line, and shrinks to stay on its page', async () => {
    const { decided } = await sheetFor(plateOf(80, [8, [30, 20]], [3, [60, 20]]));
    const next = plateOf(400, [8, [30, 17]], [3, [60, 26]]);
    const { pages, warnings } = await sheetFor(next, decided);
    expect([faultsOn(pages[0], next), told(warnings)]).toEqual([
      [],
      [expect.stringMatching(/no longer fits its page.* 1:\d/)],
    ]);
  });

  test.each([
    ['a grid that has moved and grown apart from a lone hole', randomPlate(101), 101],
    ['a groove apart from the step whose diameter it has taken', randomShaft(106), 106],
  ])('tells %s', async (_, design, seed) => {
    const next = await modelOf(build(revised(design, seed)), 'stl');
    const { decided } = await sheetFor(design);
    const [followed, fresh] = [await sheetOf(next, { drawing: decided.drawing }), await sheetOf(next)];
    const diametersOn = ({ pages }) => dimensionsOn(pages[0]).filter((words) => words.includes('Ø'));
    expect([diametersOn(followed), told(followed.warnings)]).toEqual([diametersOn(fresh), []]);
  });

  test('tells of a ledge that is new', async () => {
    const before = plateOf(80);
    const { decided } = await sheetFor(before);
    const { warnings } = await sheetFor(
      { ...before, plate: { size: [80, 50, 6], radius: 4, ledge: { x: 60, z: 3 } } },
      decided,
    );
    expect(told(warnings)).toEqual([
      expect.stringMatching(/new flat faces, which no dimension locates, at \[.*\], \[60,/),
    ]);
  });

  test('keeps one pitch for a row that has gained a hole, and moves a section with its hole', async () => {
    const row = (count: number, pitch: number) =>
      Array.from({ length: count }, (_, at): [number, number] => [10 + at * pitch, 10]);
    const { decided } = await sheetFor(plateOf(80, [4, ...row(4, 15)], [10, [30, 32]]));
    const views = [...(decided.drawing?.views ?? []), { name: 'Z', of: 'front', section: 'x=30' }];
    const after = await sheetFor(plateOf(100, [4, ...row(5, 15)], [11, [38, 32]]), {
      drawing: { ...decided.drawing, views },
    });
    expect(dimensionsOn(after.pages[0])).toEqual(
      expect.arrayContaining(['4 × 15 (= 60)', '5× Ø4 THRU', 'Ø11 THRU', '100']),
    );
    expect(after.decided.drawing?.views?.at(-1)).toMatchObject({ name: 'Z', section: 'x=38' });
  });
});

describe('dimensions written by hand', () => {
  const drawing = {
    views: [{ name: 'front', view: 'top' }],
    dimensions: [
      { from: [0, 0, 0], to: [80, 0, 0], along: 'x' },
      { from: [0.4, 9, 0], to: [21, 14.5, 6], along: 'x', prefix: '(', suffix: ')' },
      { from: [40, 0.3, 6], to: [42, 49, 6] },
      { hole: [20, 15, 0] },
      { radius: [1.5, 1, 3], suffix: ' typ.' },
    ],
  };
  const keys = { models: [{ source: 'part.stl', up: 'z' }], drawing } as Partial<SceneFile>;

  test.each([
    ['as it was', plateOf(80, [5, [20, 15]]), ['(20)', '4× R4 typ.', '50', '80', 'Ø5 THRU']],
    [
      'longer, with its hole moved and grown',
      plateOf(95, [6, [27, 17]]),
      ['(27)', '4× R4 typ.', '50', '95', 'Ø6 THRU'],
    ],
    ['shorter', plateOf(70, [5, [20, 15]]), ['(20)', '4× R4 typ.', '50', '70', 'Ø5 THRU']],
  ])('are measured on the plate %s', async (_, design, expected) => {
    const { pages, warnings } = await sheetFor(design, keys);
    expect([dimensionsOn(pages[0]), told(warnings)]).toEqual([expected, []]);
  });

  test('are left out, with a warning each, where there is nothing to measure', async () => {
    const { pages, warnings } = await sheetFor(plateOf(80, [5, [60, 35]]), keys);
    expect(dimensionsOn(pages[0])).toEqual(['4× R4 typ.', '50', '80']);
    expect(told(warnings)).toEqual([
      expect.stringMatching(/^Dimension 2, .* no corner, edge or hole near \[21, 14.5, 6\]/),
      expect.stringMatching(/^Dimension 4, .* no hole near/),
    ]);
  });
});
