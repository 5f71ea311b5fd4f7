import { CylinderGeometry, ExtrudeGeometry, Path, Shape, TorusKnotGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { leavesOf } from '../../src/page/items.js';
import { loadCorpus, loadFromDisk } from '../io/support.js';
import { box, modelOf, part } from '../stage/support.js';
import { hasCorpus } from '../support/corpus.js';
import { tessellator } from '../support/tessellator.js';
import { clashesOn, dimensionsOn, groupsOf, textsIn, viewsOn, wordsOf } from './reading.js';
import { sheetOf } from './sheet-of.js';

const SLOW = { timeout: 180_000 };

function plate(width: number, height: number, thickness: number, holes: [x: number, y: number, diameter: number][]) {
  const shape = new Shape().moveTo(0, 0).lineTo(width, 0).lineTo(width, height).lineTo(0, height);
  shape.holes = holes.map(([x, y, diameter]) => new Path().absarc(x, y, diameter / 2, 0, 2 * Math.PI, true));
  return part('plate', new ExtrudeGeometry(shape, { depth: thickness, bevelEnabled: false, curveSegments: 16 }));
}

const inMm = (...objects) => modelOf(objects, { unit: 'mm' });
const drilled = () =>
  inMm(
    plate(80, 50, 6, [
      [10, 12, 5],
      [70, 12, 5],
    ]),
  );
const wordsOn = (page) => textsIn(page.layers).map(({ text }) => text);
const itemsIn = (page, layer: string) => leavesOf(page.layers.filter(({ name }) => name === layer));

describe('the bearing bracket', SLOW, async () => {
  const model = await loadFromDisk('examples/models/bearing-bracket.step', { tessellator });
  const sheet = await sheetOf(model);
  const [page] = sheet.pages;

  test('has each of its sizes once', () => {
    expect(dimensionsOn(page)).toEqual(
      [
        ...['110', '44', '78', '12', '16', '55', '48', 'R30', '4× R6'],
        ...['4× Ø6.6 THRU CBORE Ø11 × 6.5 DEEP', '12', '86', '11', '22'],
        ...['Ø26 THRU CBORE Ø35 × 10 DEEP', '6× Ø4.2 × 10 DEEP EQUALLY SPACED', 'Ø46 PCD'],
      ].sort(),
    );
    expect([sheet.warnings, clashesOn(page)]).toEqual([[], []]);
  });

  test('is cut in one view alone, through its bore', () => {
    expect(sheet.decided.drawing.views.map(({ name, section }) => section ?? name)).toEqual([
      'front',
      'top',
      'x=0',
      'iso',
    ]);
    const hatched = itemsIn(page, 'section').flatMap(({ paths }) => paths[0].points.filter((_, at) => at % 2 === 0));
    expect(Math.max(...hatched) - Math.min(...hatched)).toBeCloseTo(44, 0);
    expect(groupsOf(page, 'letter').map(wordsOf)).toEqual(['A', 'A']);
    // The front is whole, and so is the top.
    expect(viewsOn(page).filter(([left, , right]) => Math.abs(right - left - 110) < 0.1)).toHaveLength(2);
  });

  test.each([
    ['third', 1],
    ['first', -1],
  ])('in %s angle has its views in line, on their proper sides', async (angle, sign) => {
    const views = viewsOn((await sheetOf(model, { drawing: { angle } })).pages[0]);
    const [front, top, side] = [
      [110, 78],
      [110, 44],
      [44, 78],
    ].map(([width, height]) =>
      views.find(([left, upper, right, lower]) => Math.hypot(right - left - width, lower - upper - height) < 0.1),
    );
    expect(top[0]).toBeCloseTo(front[0], 1);
    expect(side[1]).toBeCloseTo(front[1], 1);
    expect([Math.sign(front[1] - top[1]), Math.sign(side[0] - front[0])]).toEqual([sign, sign]);
  });

  test('on too small a page gives up dimensions, and says which', async () => {
    const small = await sheetOf(model, { page: 'A6' });
    expect(clashesOn(small.pages[0])).toEqual([]);
    expect(dimensionsOn(small.pages[0]).length).toBeLessThan(dimensionsOn(page).length);
    expect(small.warnings.join()).toMatch(/No room on the sheet for: .*Ø46 PCD/);
    await expect(sheetOf(model, { page: 'A4', scale: '5:1' })).rejects.toThrow(/5:1 the drawing does not fit/);
  });
});

test('a skew plate is squared up', SLOW, async () => {
  const skew = drilled();
  skew.root.children[0].rotation.set(0.3, 0.7, -0.4);
  const [square, turned] = await Promise.all([drilled(), skew].map((model) => sheetOf(model)));
  expect(dimensionsOn(square.pages[0])).toEqual(['10', '12', '2× Ø5 THRU', '50', '6', '60', '80']);
  // Either long edge may be the datum.
  expect(
    dimensionsOn(turned.pages[0])
      .map((words) => words.replace('38', '12'))
      .sort(),
  ).toEqual(dimensionsOn(square.pages[0]));
});

test('a shaft lies level in one view', SLOW, async () => {
  const { pages, decided } = await sheetOf(inMm(part('pin', new CylinderGeometry(6, 6, 70, 48))));
  expect(dimensionsOn(pages[0])).toEqual(['70', 'Ø12']);
  expect(decided.drawing.views.map(({ name }) => name)).toEqual(['front', 'iso']);
  expect(
    Math.abs(Math.cos(groupsOf(pages[0], 'length').find((group) => wordsOf(group) === '70').dimension.angleRad)),
  ).toBe(1);
});

test("inches follow the file's unit, and a model with none says so", SLOW, async () => {
  const inches = await sheetOf(modelOf([plate(50.8, 25.4, 3.175, [])], { unit: 'mm', authoredUnit: 'in' }));
  expect(dimensionsOn(inches.pages[0])).toEqual(['0.125', '1', '2']);
  const bare = await sheetOf(modelOf([plate(50.8, 25.4, 3, [])]));
  expect(wordsOn(bare.pages[0])).toContain('mm (assumed)');
  expect(bare.warnings.join()).toMatch(/has no unit/);
});

test('scattered holes are tagged and tabled, each with its place', SLOW, async () => {
  const holes = Array.from({ length: 20 }, (_, at): [number, number, number] => [
    8 + 9 * at + (at % 3),
    8 + ((at * at * 7 + at * 31) % 103),
    4,
  ]);
  const { pages, warnings } = await sheetOf(inMm(plate(200, 120, 4, holes)));
  expect(groupsOf(pages[0], 'row').map(wordsOf)).toEqual(holes.map(([x, y], at) => `A${at + 1} ${x} ${y} Ø4 THRU`));
  expect([groupsOf(pages[0], 'tag').length, warnings, clashesOn(pages[0])]).toEqual([20, [], []]);
});

test('a hole that is too small to read is noted in a detail', SLOW, async () => {
  const { pages, decided } = await sheetOf(inMm(plate(400, 200, 20, [[50, 50, 1]])));
  expect(decided.drawing.views.at(-1)).toMatchObject({
    name: 'A',
    of: 'front',
    detail: { at: [50, 50, expect.any(Number)] },
  });
  expect(decided.drawing.dimensions.find(({ hole }) => hole).in).toBe('A');
  expect([groupsOf(pages[0], 'letter').map(wordsOf), clashesOn(pages[0])]).toEqual([['A'], []]);
});

test(
  'an assembly has its open holes, a balloon for each item, and a section for one that is shut in',
  SLOW,
  async () => {
    const pin = part('pin', new CylinderGeometry(2.5, 2.5, 20, 32).rotateX(Math.PI / 2), [10, 12, 3]);
    const square = (half: number) =>
      new Shape().moveTo(-half, -half).lineTo(half, -half).lineTo(half, half).lineTo(-half, half);
    const ring = new ExtrudeGeometry(Object.assign(square(15), { holes: [square(4)] }), {
      depth: 8,
      bevelEnabled: false,
    });
    const shut = [
      part('cover', ring, [40, 30, 6]),
      box('core', [8, 8, 8], [40, 30, 10]),
      box('lid', [30, 30, 3], [40, 30, 15.5]),
    ];
    const { pages, warnings } = await sheetOf(inMm(drilled().root.children[0], pin, ...shut));
    expect(dimensionsOn(pages[0])).toContain('Ø5 THRU');
    expect(groupsOf(pages[0], 'callout').map(wordsOf).sort()).toEqual(['1', '2', '3', '4', '5']);
    expect(groupsOf(pages[0], 'row').map(wordsOf)).toEqual([
      '1 plate 1',
      '2 pin 1',
      '3 cover 1',
      '4 core 1',
      '5 lid 1',
    ]);
    expect(wordsOn(pages[0])).toContain('SECTION A–A');
    expect([warnings, clashesOn(pages[0])]).toEqual([[], []]);
  },
);

test('a section along a pin leaves it whole, and one across it does not', SLOW, async () => {
  const pin = () => part('rod', new CylinderGeometry(2.5, 2.5, 20, 32).rotateX(Math.PI / 2), [10, 12, 3]);
  const hatchedLength = async (section: string) => {
    const views = [{ name: 'front' }, { name: 'A', of: 'front', section }];
    const { pages } = await sheetOf(inMm(drilled().root.children[0], pin()), {
      scale: 1,
      drawing: { views, dimensions: [] },
    });
    const across = itemsIn(pages[0], 'section').flatMap(({ paths }) =>
      paths.flatMap(({ points }) => points.filter((_, at) => at % 2 === 0)),
    );
    return across.length > 0 ? Math.round(Math.max(...across) - Math.min(...across)) : 0;
  };
  expect([await hatchedLength('x=10'), await hatchedLength('z=10')]).toEqual([6, 5]);
});

test('an organic shape has its three sizes, and a note that the model defines the rest', SLOW, async () => {
  const { pages, warnings } = await sheetOf(inMm(part('knot', new TorusKnotGeometry(20, 6, 96, 16))));
  expect(dimensionsOn(pages[0])).toHaveLength(3);
  expect(wordsOn(pages[0]).join()).toMatch(/AS IN THE 3D MODEL/);
  expect(warnings.join()).toMatch(/free-form/);
});

test('the author places a view, and is told if it then meets the title block', SLOW, async () => {
  const at = (place: number[]) =>
    sheetOf(drilled(), {
      page: 'A4-landscape',
      scale: 1,
      drawing: { views: [{ name: 'front', at: place }], dimensions: [] },
    });
  const good = await at([100, 60]);
  expect(viewsOn(good.pages[0])[0].map(Math.round)).toEqual([60, 35, 140, 85]);
  expect(good.warnings).toEqual([]);
  expect((await at([200, 170])).warnings.join()).toMatch(
    /meet the border, the title block, a table or another view: front/,
  );
});

test.skipIf(!hasCorpus).each([
  [
    'motor-plate',
    [
      '30',
      '5',
      '15.5',
      '20',
      'Ø22 PCD',
      '2× Ø2.5 × 8 DEEP',
      '2× R1',
      '4× Ø3 THRU CSK Ø7 × 90°',
      'CBORE Ø18.5 × 3.5 DEEP',
    ],
  ],
  ['barrel-flange', ['Ø70', 'Ø40', '8', 'Ø56 PCD', '12× Ø5.5 THRU EQUALLY SPACED', 'CHAMFER 3 × 45°']],
  [
    'thumbwheel-drive-screw',
    ['23.5', 'Ø10', 'Ø6', 'Ø5', 'Ø3', '0.5', '2', '3', 'Ø1.6 × 3.8 DEEP', 'CHAMFER 0.5 × 45°'],
  ],
  ['nist-ctc-01-ap242', ['4× Ø35 THRU', '4× Ø25 THRU', '2× Ø20 × 45 DEEP']],
  ['nist-ctc-03-inch', ['Ø2 THRU', 'Ø1.5 THRU', 'Ø1.065 THRU', '4× Ø0.625 THRU', '4× Ø0.438 THRU', '4× Ø0.188 THRU']],
  ['nist-ctc-05-inch', ['10× Ø0.75 THRU', 'Ø17.5 PCD', '4× Ø0.313 × 1.2 DEEP', '3× Ø0.422 × 1.2 DEEP', 'Ø10']],
])('the sheet of %s says what it must, with no clash', SLOW, async (name, phrases) => {
  const { pages, warnings } = await sheetOf(await loadCorpus(`parts/${name}.step`, { tessellator }));
  const said = dimensionsOn(pages[0]).map((words) => ` ${words} `);
  expect(phrases.filter((phrase) => !said.some((words) => words.includes(` ${phrase} `)))).toEqual([]);
  expect([clashesOn(pages[0]), warnings.filter((warning) => warning.startsWith('No room'))]).toEqual([[], []]);
});
