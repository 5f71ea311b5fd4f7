import { describe, expect, test } from 'vitest';
import { prepareFigure } from '../../src/documents/figure/figure.js';
import { linesForPage } from '../../src/documents/figure/lines.js';
import { pagesOf } from '../../src/documents/figure/pages.js';
import { writePages } from '../../src/export/writers.js';
import { parseScene } from '../../src/parse/index.js';
import { resolverOf } from '../io/writers/shapes.js';
import { box, modelOf } from '../stage/support.js';
import { clashesOn, dimensionsOn, groupsOf, textsIn } from './reading.js';

const resolver = resolverOf({});

/** A base of 80 × 50 × 10 with a corner at the origin, and a block of 20 × 20 × 30 on it. */
const model = () =>
  modelOf([box('Base', [80, 50, 10], [40, 25, 5]), box('Block', [20, 20, 30], [40, 25, 25])], { up: 'z', unit: 'mm' });

const dimensions = [
  { from: [0.5, 0, 0], to: [79, 0, 0.3], along: 'x' },
  { from: [80, 0, 0], to: [80, 50, 0] },
  { from: [30, 15, 10], to: [30, 15, 40] },
  { from: [80, 50, 0], to: [50, 35, 40], along: 'z' },
];

async function pageOf(keys: object, format = 'svg' as const) {
  const scene = await parseScene({ version: 1, models: [{ source: 'model.glb' }], dimensions, ...keys }, { resolver });
  const figure = await prepareFigure(scene, [model()], { format, resolver });
  const [page] = pagesOf(figure, await linesForPage(figure, 0, {}));
  return { page, warnings: figure.warnings };
}

describe('dimensions on a figure', () => {
  test.each([
    {},
    { projection: 'perspective' },
    { section: 'y=25' },
    { page: 'A5', title: 'Stand' },
    { callouts: true },
  ])('give true sizes, clear of all else, with %j', async (keys) => {
    const { page, warnings } = await pageOf(keys);
    expect([dimensionsOn(page), clashesOn(page), warnings]).toEqual([['30', '40', '50', '80'], [], []]);
  });

  test('lie in a plane of an isometric view, true to its scale, in every vector format', async () => {
    const { page } = await pageOf({});
    const lengths = groupsOf(page, 'length').map(({ items }) => {
      const [text] = textsIn(items);
      const [from, to] = items.filter(({ role }) => role === 'arrow').map(({ paths }) => paths[0].points);
      expect(Math.abs(text.slantRad ?? 0)).toBeCloseTo(Math.PI / 6, 3);
      expect(Math.abs(Math.cos(3 * (text.angleRad ?? 0)))).toBeCloseTo(0, 3);
      return Math.hypot(to[0] - from[0], to[1] - from[1]) / Number(text.text);
    });
    for (const length of lengths) expect(length / lengths[0]).toBeCloseTo(1, 3);
    const [svg, dxf] = await Promise.all(
      (['svg', 'dxf'] as const).map(async (format) => new TextDecoder().decode(await writePages(format, [page]))),
    );
    expect(svg).toMatch(/skewX\(-?30(\.0\d*)?\)[^>]*>80</);
    expect(dxf).toMatch(/\n1\n80\n50\n-?[\d.]+\n51\n-?30/);
  });

  test('move with their parts in an exploded view, and one between two parts is left out', async () => {
    const { page, warnings } = await pageOf({ explode: 1, view: 'front', dimensions: dimensions.slice(2) });
    expect([dimensionsOn(page), warnings]).toEqual([['30'], [expect.stringContaining('parts that have moved apart')]]);
    const { from, to } = groupsOf(page, 'length')[0].dimension as { from: number[]; to: number[] };
    const corners = page.layers
      .find(({ name }) => name === 'visible')
      ?.items.flatMap(function points(item) {
        return item.type === 'group'
          ? item.items.flatMap(points)
          : item.part === 'Block'
            ? item.paths.flatMap((path) => path.points.filter((_, at) => at % 2))
            : [];
      });
    expect([to[1], from[1]].map((y) => +y.toFixed(1))).toEqual(
      [Math.min(...corners), Math.max(...corners)].map((y) => +y.toFixed(1)),
    );
  });

  test('are written in inches when that is asked for', async () => {
    expect(dimensionsOn((await pageOf({ units: 'in' })).page)).toEqual(['1.181', '1.575', '1.969', '3.15']);
  });
});
