import { Box2, BoxGeometry, CylinderGeometry, Matrix4, Vector2 } from 'three';
import { describe, expect, test } from 'vitest';
import { stockSize } from '../../src/documents/manual/sizes.js';
import { writePages } from '../../src/export/writers.js';
import { flatten } from '../../src/page/curves.js';
import { leavesOf } from '../../src/page/items.js';
import { leftOf } from '../../src/page/text/text.js';
import { LIMITS } from '../../src/spec/limits.js';
import { box, modelOf, part, tube } from '../stage/support.js';
import { groupsOf, kit, layOut, plate, screw, textsOf, wordsOf } from './support.js';

const SLOW = { timeout: 120_000 };

function boxOfShapes(shapes) {
  const bounds = new Box2();
  for (const points of shapes.flatMap(({ paths }) => paths.map((path) => flatten(path, 0.01)))) {
    for (let at = 0; at < points.length; at += 2) bounds.expandByPoint(new Vector2(points[at], points[at + 1]));
  }
  return bounds;
}

function boxOfText(text) {
  const left = leftOf(text);
  const right = left + text.size * text.typeface.widthEm(text.text);
  return new Box2(new Vector2(left, text.y - text.size * text.typeface.capHeightEm), new Vector2(right, text.y));
}

function expectTidy(pages) {
  for (const page of pages) {
    const paper = new Box2(new Vector2(4, 4), new Vector2(page.widthMm - 4, page.heightMm - 4));
    const texts = textsOf([page]).map((text) => ({ text: text.text, bounds: boxOfText(text) }));
    const shapes = leavesOf(page.layers).filter(({ type }) => type === 'shape');
    expect(paper.containsBox(boxOfShapes(shapes))).toBe(true);
    for (const [index, { text, bounds }] of texts.entries()) {
      expect(paper.containsBox(bounds), text).toBe(true);
      const met = texts.slice(0, index).filter((other) => other.bounds.intersectsBox(bounds));
      expect(met, text).toEqual([]);
    }
  }
}

test('a booklet has a cover, its parts, numbered steps and an exploded view', SLOW, async () => {
  const progress = [];
  const { pages, warnings, decided } = await layOut(
    kit(),
    { title: 'Lidded box' },
    { onProgress: (done) => progress.push(done) },
  );
  expect(warnings).toEqual([]);
  expect(pages.map(({ bookmark }) => bookmark).join('|')).toMatch(
    /^Lidded box\|Parts\|(Steps? [\d–]+\|)+Exploded view$/,
  );
  expect(wordsOf(pages, 'page-number')).toEqual(pages.slice(1).map((_, index) => String(index + 2)));
  expect(wordsOf(pages, 'step-number')).toEqual(decided.manual.steps.map((_, index) => String(index + 1)));

  const quantities = (own) => {
    const sums = {};
    for (const { part, items } of groupsOf(own, 'entry')) {
      sums[part] = (sums[part] ?? 0) + Number.parseInt(items.find(({ role }) => role === 'quantity').text, 10);
    }
    return sums;
  };
  const all = { Base: 1, Lid: 1, Washer: 2, Screw: 2, Knob: 1 };
  expect(quantities([pages[1]])).toEqual(all);
  expect(quantities(pages.slice(2))).toEqual(all);
  expect(groupsOf([pages.at(-1)], 'callout')).toHaveLength(5);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(new Set(progress).size).toBeGreaterThan(8);
  expectTidy(pages);
});

test('arrows point the way in', SLOW, async () => {
  const steps = [
    { view: 'front', add: ['Base', { part: 'Lid', from: [0, 30, 0] }] },
    { view: 'front', add: [{ part: 'Knob', from: [70, 0, 0] }] },
  ];
  const { pages } = await layOut(
    modelOf([box('Base', [60, 10, 40]), box('Lid', [50, 4, 30], [0, 7, 0]), box('Knob', [10, 10, 10], [0, 14, 0])]),
    { manual: { steps } },
  );
  const ways = groupsOf(pages, 'arrow').map(({ items }) => {
    const [[x, y], [tipX, tipY]] = [items[2], items[3]].map(({ paths }) => paths[0].points);
    return new Vector2(tipX - x, tipY - y).normalize().round().toArray().join();
  });
  expect([...new Set(ways)]).toEqual(['0,1', '-1,0']);
});

describe('fasteners', () => {
  test.each([
    ['mm', 1, 'Ø5 × 16 mm'],
    ['in', 1 / 25.4, 'Ø0.197 × 0.63 in'],
  ])('in %s are measured, and drawn at their true size on any paper', SLOW, async (unit, scale, size) => {
    const model = kit({ unit });
    model.root.scale.setScalar(scale);
    const { pages } = await layOut(model, { page: unit === 'mm' ? 'A4' : 'A3' });
    expect(wordsOf([pages[1]])).toEqual(expect.arrayContaining(['1:1', size]));
    const drawn = boxOfShapes(
      leavesOf(pages[1].layers).filter(({ type, part }) => type === 'shape' && part === 'Screw'),
    );
    // The head from above, a gap, and the screw from the side.
    const gap = 2.5 * (pages[1].widthMm / 210) ** 0.75;
    expect(drawn.max.x - drawn.min.x).toBeCloseTo(8.5 + gap + 19.5, 0);
    expect(drawn.max.y - drawn.min.y).toBeCloseTo(8.5, 1);
  });

  test('of a model with no unit claim no size', SLOW, async () => {
    const { pages } = await layOut({ ...kit(), unit: undefined });
    expect(wordsOf(pages).join(' ')).not.toMatch(/1:1|Ø/);
  });

  test('that are small beside the work get an inset', SLOW, async () => {
    const insets = async (width) => groupsOf((await layOut(kit({ width }))).pages, 'inset').length;
    expect(await insets(80)).toBe(0);
    expect(await insets(900)).toBeGreaterThan(0);
  });
});

test('a picture closes in on a small part of a long work', SLOW, async () => {
  const model = modelOf([box('Beam', [1200, 40, 40]), box('Clip', [24, 24, 24], [560, 32, 0])]);
  const { pages } = await layOut(model, { manual: { steps: [{ add: ['Beam'] }, { add: ['Clip'] }] } });
  const strokes = leavesOf(pages[2].layers).filter(({ part, pen }) => part === 'Clip' && pen?.color[0] > 0);
  // With all of the beam on the page, it would be under 7 mm wide.
  expect(boxOfShapes(strokes).getSize(new Vector2()).x).toBeGreaterThan(12);
  expect(groupsOf(pages, 'inset')).toEqual([]);
  expect(groupsOf(pages, 'close-up')).toHaveLength(1);
  expectTidy(pages);
});

test('all that goes on one screw is shown in a row, with the wall in its place', SLOW, async () => {
  const [washer, nut] = [tube(5, 2.65, 1), tube(4.6, 2.5, 4, 6)];
  const model = modelOf([
    part('Plate', plate([60, 6, 40], [[0, 0]])),
    part('Nut', nut, [0, -3, 0]),
    part('Washer', washer, [0, -0.5, 0]),
    part('Screw', screw(5, 16), [0, 7, 0]),
    part('Washer', washer, [0, 6.5, 0]),
  ]);
  const { pages } = await layOut(model, { manual: { steps: [{ add: ['Plate', 'Washer', 'Screw', 'Nut'] }] } });
  const row = leavesOf(groupsOf(pages, 'stack')).flatMap(({ role, text }) => text ?? (role === 'wall' ? role : []));
  expect(row).toEqual(['1×', '4', '3', 'wall', '3', '2']);
});

test('the work is turned over, with a mark, for what goes on from below', SLOW, async () => {
  const model = modelOf([
    box('Top', [200, 10, 200]),
    box('Tray', [90, 6, 90], [0, 8, 0]),
    box('Foot', [30, 20, 30], [0, -15, 0]),
  ]);
  const { pages, decided } = await layOut(model, { manual: { steps: [{ add: ['Top', 'Tray'] }, { add: ['Foot'] }] } });
  expect(decided.manual.steps.map(({ upsideDown }) => upsideDown)).toEqual([undefined, true]);
  expect(groupsOf(pages, 'turn-over')).toHaveLength(1);
});

test('work that starts on its head has the mark in its first step', SLOW, async () => {
  const model = modelOf([box('Top', [200, 10, 200]), box('Foot', [30, 20, 30], [0, -15, 0])]);
  const { pages } = await layOut(model, { manual: { steps: [{ upsideDown: true, add: ['Top', 'Foot'] }] } });
  expect(groupsOf(pages, 'turn-over')).toHaveLength(1);
});

test('a rod has its diameter, and a part number is not broken', SLOW, async () => {
  const model = modelOf([box('Block', [60, 40, 60]), part('Rod', new CylinderGeometry(6, 6, 90, 48), [0, 65, 0])]);
  const items = [{ number: 1, part: 'Rod', name: 'A rod of beech, fluted and glued', partNumber: 'HW-000812' }];
  const { pages } = await layOut({ ...model, unit: 'mm' }, { items, page: 'A5' });
  expect(wordsOf([pages[1]])).toContain('Ø12 × 90 mm');
  expect(wordsOf([pages.at(-1)])).toContain('HW-000812');
});

test.each(['A6', 'A5-landscape', 'letter', '120x300mm'])(
  'long and odd texts fit on %s, and stay text',
  SLOW,
  async (page) => {
    const name = `<b>&amp; Ünterlegscheibe_${'sehr_lang_'.repeat(12)}`;
    const text = `הברג את הבורג\n${'Tighten évenly, </text> and crosswise. '.repeat(30)}`;
    const manual = { title: `${name} ${name}`, steps: [{ text, add: ['Base', 'Lid'] }] };
    const { pages } = await layOut(kit({ knob: name }), { page, manual });
    expectTidy(pages);
    expect(
      wordsOf(pages, 'step-text')
        .join(' ')
        .match(/crosswise/g),
    ).toHaveLength(30);
    const svg = new TextDecoder().decode(await writePages('svg', [pages[0]]));
    expect(svg).toContain('&lt;b&gt;&amp;amp;');
    expect(svg).not.toContain('<b>');
  },
);

test("a name that the font lacks is a warning, and the author's own text an error", SLOW, async () => {
  const { pages, warnings } = await layOut(kit({ knob: '旋钮 A' }));
  expect(warnings).toEqual([expect.stringMatching(/旋钮 A.*--font/)]);
  expect(wordsOf(pages)).toContain('?? A');
  await expect(layOut(kit(), { manual: { steps: [{ text: '旋钮' }] } })).rejects.toThrow(/--font/);
});

test('one part has a cover and a parts page, and says why there is no more', SLOW, async () => {
  const { pages, warnings } = await layOut(modelOf([part('Screw', screw(5, 16))]));
  expect(pages).toHaveLength(2);
  expect(warnings).toEqual([expect.stringContaining('only one part')]);
});

test('parts that touch nothing are each added once', SLOW, async () => {
  const { decided } = await layOut(
    modelOf([1, 2, 3].map((side) => box(`Block ${side}`, [side, side, side], [9 * side, 0, 0]))),
  );
  const added = decided.manual.steps.flatMap(({ add }) => add.map(({ part }) => part));
  expect(added.sort()).toEqual(['Block 1', 'Block 2', 'Block 3']);
});

test('too many parts, or too small a page, are refused', SLOW, async () => {
  const cube = new BoxGeometry();
  const heap = Array.from({ length: LIMITS.manualParts + 1 }, (_, index) =>
    part('Brick', cube, [index % 70, 0, Math.floor(index / 70)]),
  );
  await expect(layOut(modelOf(heap))).rejects.toThrow(`a manual can hold ${LIMITS.manualParts}`);
  await expect(layOut(kit(), { page: '40x40mm' })).rejects.toThrow(/larger --page/);
});

test('sizes are in inches if the model was designed in them, as on a drawing', () => {
  const bar = { geometry: new BoxGeometry(254, 25.4, 12.7), worldFromBody: new Matrix4() };
  expect(stockSize(bar, { unit: 'mm' })).toBe('254 × 25.4 × 12.7 mm');
  expect(stockSize(bar, { unit: 'mm', authoredUnit: 'in' })).toBe('10 × 1 × 0.5 in');
});
