import fc from 'fast-check';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { linesForPage, pagesOf, prepareFigure, writePages } from '../../src/figure.js';
import { clipPath } from '../../src/page/clip.js';
import { flatten } from '../../src/page/curves.js';
import { leavesOf } from '../../src/page/items.js';
import { circle } from '../../src/page/paths.js';
import { Table } from '../../src/page/table.js';
import { leftOf } from '../../src/page/text/text.js';
import { loadTypeface } from '../../src/page/text/typeface.js';
import { wrap } from '../../src/page/text/wrap.js';
import { box, modelOf, sceneOf } from '../stage/support.js';
import { readDxf, readSvg, run, testWithReaders } from '../vector/support.js';

const A4 = { widthMm: 297, heightMm: 210 };
const front = { view: 'front' };

async function drawn(objects, settings, format = 'svg') {
  const figure = await prepareFigure(sceneOf(settings), [modelOf(objects)], { format });
  return { ...figure, pages: pagesOf(figure, await linesForPage(figure, 0)) };
}

const blocks = (count, name = (i) => `Block ${i} a`) =>
  Array.from({ length: count }, (_, i) =>
    box(name(i), [1, 1 + i / count, 1], [2 * (i % 12), 0, 2 * Math.floor(i / 12)]),
  );
const plate = () => [
  box('plate', [100, 50, 2]),
  box('pin', [2, 2, 2], [-30, 10, 2]),
  box('pin', [2, 2, 2], [30, -10, 2]),
];

const itemsOf = (page, ...names) => page.layers.flatMap(({ name, items }) => (names.includes(name) ? items : []));
const textsOf = (page, ...names) => leavesOf(itemsOf(page, ...names)).filter(({ type }) => type === 'text');
const rowsOf = (page) => itemsOf(page, 'table').filter(({ role }) => role === 'row');

function boxOf(items) {
  const points = leavesOf(items).flatMap((item) => {
    if (item.type === 'shape') return item.paths.flatMap((path) => flatten(path, 0.001));
    const { y, size, text, typeface } = item;
    return [leftOf(item), y - 0.75 * size, leftOf(item) + size * typeface.widthEm(text), y + 0.2 * size];
  });
  const [xs, ys] = [0, 1].map((axis) => points.filter((_, at) => at % 2 === axis).sort((a, b) => a - b));
  return { left: xs[0], right: xs.at(-1), top: ys[0], bottom: ys.at(-1) };
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

test('text is wrapped whole, at spaces where it can be, and keeps its line ends', async () => {
  const typeface = await loadTypeface();
  expect(wrap('one two three\r\n\r\nfour', 4, typeface)).toEqual(['one two', 'three', '', 'four']);
  expect(wrap('q\u0301x', 0.1, typeface)).toEqual(['q\u0301', 'x']);
  expect(wrap('screw_92125A126', 7, typeface)).toEqual(['screw_', '92125A126']);
  const property = fc.property(
    fc.stringMatching(/^[a-zW é]{1,80}$/),
    fc.integer({ min: 2, max: 20 }),
    (text, width) => {
      const lines = wrap(text, width, typeface);
      expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
      expect(lines.filter((line) => typeface.widthEm(line) > width)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('a circle that is cut stays one arc, which ends on the border', () => {
  const [{ points, curves }, ...others] = clipPath(circle(0, 0, 2), (x) => x - 1, 0.01);
  expect(others).toEqual([]);
  expect(curves.reduce((sum, { sweepRad }) => sum + sweepRad, 0)).toBeCloseTo((2 * Math.PI) / 3, 9);
  expect([points[0], points.at(-2)].map((x) => +x.toFixed(9))).toEqual([1, 1]);
});

test('on seeded pages nothing overlaps, all lies on the page, and each row is set or reported', async () => {
  const side = fc.integer({ min: 500, max: 1800 });
  const cases = fc.record({
    size: fc.record({ width: side, height: side }),
    count: fc.integer({ min: 3, max: 70 }),
    words: fc.integer({ min: 0, max: 9 }),
    detailCount: fc.integer({ min: 0, max: 3 }),
    format: fc.constantFrom('svg', 'pdf'),
    camera: fc.constantFrom({}, { projection: 'perspective' }, { height: 3 }),
  });
  for (const { count, words, detailCount, format, ...more } of fc.sample(cases, { seed: 1, numRuns: 14 })) {
    const objects = blocks(count, (i) => `${i} ${'long name '.repeat(i % 5 ? 0 : words)}x`);
    const details = objects.slice(0, detailCount).map(({ name }) => ({ part: name }));
    const text = { title: 'A title '.repeat(words), caption: 'Some words of a caption. '.repeat(2 * words) };
    const { pages, warnings } = await drawn(objects, { ...more, ...text, details, partsTable: true }, format);
    for (const page of pages) {
      const insets = itemsOf(page, 'details').filter(({ role }) => role === 'detail');
      const boxes = [itemsOf(page, 'visible'), ...[...insets, ...textsOf(page, 'text', 'table')].map((item) => [item])]
        .filter((items) => items.length > 0)
        .map(boxOf);
      expect(boxes.filter((a, i) => boxes.slice(0, i).some((b) => overlap(a, b)))).toEqual([]);
      const room = boxes.flatMap(({ left, right, top, bottom }) => [
        left,
        top,
        page.widthMm - right,
        page.heightMm - bottom,
      ]);
      expect(Math.min(...room)).toBeGreaterThan(-1e-6);
    }
    const set = pages.flatMap(rowsOf).length;
    if (format === 'pdf') expect(set).toBe(count);
    expect(warnings.some((warning) => warning.includes(`${set} of its ${count} rows`))).toBe(set < count);
  }
});

describe('a long table', () => {
  const settings = { partsTable: true, title: 'Kit', page: A4, size: { width: 1600, height: 1200 } };

  test('flows into columns, and says so where one page cannot hold it', async () => {
    const { pages, warnings } = await drawn(blocks(50), settings);
    expect([rowsOf(pages[0]).length, warnings]).toEqual([50, []]);
    expect(textsOf(pages[0], 'table').filter(({ text }) => text === 'Qty')).toHaveLength(2);

    const cut = await drawn(blocks(260), settings);
    expect(textsOf(cut.pages[0], 'table').at(-1).text).toBe(`and ${260 - rowsOf(cut.pages[0]).length} more`);
    expect(cut.warnings.join()).toMatch(/of its 260 rows.*PDF/);
  });

  testWithReaders('runs on to further pages of a PDF', async () => {
    const { pages, warnings } = await drawn(blocks(260), settings, 'pdf');
    const printed = run('pdftotext', ['-layout', '-', '-'], await writePages('pdf', pages)).toString();
    expect([new Set(printed.match(/Block \d+ a/g)).size, warnings]).toEqual([260, []]);
    expect(printed.match(/Kit/g)).toHaveLength(pages.length);
    expect(pages.length).toBeGreaterThan(1);
  });
});

test('the drawing keeps its scale, and the table makes way for it', async () => {
  const settings = { page: A4, camera: front, partsTable: true, title: 'Plate' };
  for (const scale of [1, 2.8]) {
    const { pages } = await drawn(plate(), { ...settings, scale }, 'pdf');
    const { left, right } = boxOf(itemsOf(pages[0], 'visible'));
    expect([+(right - left).toFixed(3), pages.length, rowsOf(pages[0]).length]).toEqual([100 * scale, 1, 2]);
  }
  const square = () => [box('plate', [280, 175, 2])];
  expect((await drawn(square(), { ...settings, scale: 1 }, 'pdf')).pages.map((page) => rowsOf(page).length)).toEqual([
    0, 1,
  ]);
  await expect(drawn(square(), { ...settings, scale: 1 })).rejects.toThrow(/does not fit/);
});

test('a scale with no page makes one on which the text can be read', async () => {
  const [page] = (await drawn([box('die', [5, 5, 5])], { camera: front, scale: 2, caption: 'Small' })).pages;
  const { left, right } = boxOf(itemsOf(page, 'visible'));
  expect([right - left, textsOf(page, 'text')[0].size].map((mm) => +mm.toFixed(4))).toEqual([10, 2.5]);
});

describe('a detail', () => {
  const settings = { page: A4, scale: 1, camera: front, details: [{ part: 'pin#2', zoom: 4 }] };

  test('is its part at that zoom, with the same pens, and its mark lies around the part', async () => {
    const { pages, layout } = await drawn(plate(), settings);
    const [page] = pages;
    const [inset, mark] = ['detail', 'mark'].map((role) => itemsOf(page, 'details').find((item) => item.role === role));
    const strokesOf = (layer) => itemsOf(page, layer).filter(({ label }) => label === 'pin');
    const { left, right } = boxOf(strokesOf('details'));
    expect(right - left).toBeCloseTo(8, 4);
    expect(leavesOf(strokesOf('details'))[0].pen).toEqual(leavesOf(strokesOf('visible'))[0].pen);

    const [[rim], [ring]] = [inset, mark].map(({ items }) => items[0].paths[0].curves);
    expect(rim.radiusX / ring.radiusX).toBeCloseTo(4, 9);
    expect((left + right) / 2).toBeCloseTo(rim.x, 0);
    const pin = new Vector3(30, -10, 2).project(layout.views[0].camera);
    expect(Math.hypot(ring.x - ((1 + pin.x) * 297) / 2, ring.y - ((1 - pin.y) * 210) / 2)).toBeLessThan(0.3);
    expect(textsOf(page, 'details').map(({ text }) => text)).toEqual(['A (4:1)', 'A']);
  });

  test('ends at its rim, and warns when that crops the part or it is covered', async () => {
    const objects = [...plate(), box('core', [1, 1, 1])];
    const { warnings } = await drawn(objects, {
      camera: front,
      details: [{ part: 'plate', zoom: 1 }, { part: 'core' }],
    });
    expect(warnings).toEqual([
      expect.stringMatching(/A \(plate\) shows only/),
      expect.stringMatching(/B \(core\) is not visible/),
    ]);
    const cropped = await drawn(objects, { camera: front, details: [{ part: 'pin#1', zoom: 1 }] });
    const own = itemsOf(cropped.pages[0], 'details');
    const [rim] = own.find(({ role }) => role === 'detail').items[0].paths[0].curves;
    const points = leavesOf(own.filter(({ label }) => label)).flatMap(({ paths }) => paths[0].points);
    const distances = points.flatMap((x, at) => (at % 2 ? [] : Math.hypot(x - rim.x, points[at + 1] - rim.y)));
    expect(Math.max(...distances)).toBeCloseTo(rim.radiusX, 6);
  });

  test('of a missing or hidden part, or in a moving figure, is refused', async () => {
    await expect(drawn(plate(), { details: [{ part: 'pin#3' }] })).rejects.toThrow(/details: "pin#3" counts past/);
    await expect(drawn(plate(), { ...settings, parts: [{ pattern: 'pin', hidden: true }] })).rejects.toThrow(/hidden/);
    await expect(drawn(plate(), { ...settings, animation: { turntable: true } }, 'gif')).rejects.toThrow(/one pose/);
  });
});

testWithReaders('text, table and details have layers of their own, and leave a DXF at 1:1', async () => {
  const title = '<b>&"50% ^J';
  const { pages } = await drawn(plate(), { camera: front, title, partsTable: true, details: [{ part: 'pin' }] }, 'dxf');
  const texts = readSvg(await writePages('svg', pages)).filter(({ tag }) => tag === 'text');
  expect(new Set(texts.map(({ layer }) => layer))).toEqual(new Set(['details', 'text', 'table']));
  const { problems, entities } = readDxf(await writePages('dxf', pages));
  expect([problems, entities.find(({ layer }) => layer === 'TEXT').text]).toEqual([[], title]);
  const xs = entities.flatMap(({ layer, points }) => (layer === 'VISIBLE' ? points.map(([x]) => x) : []));
  expect([Math.min(...xs), Math.max(...xs)]).toEqual([-50, 50]);
});

testWithReaders('in a DXF file, a long line keeps its width in any font', async () => {
  const caption = 'A plate with two pins, seen from the front';
  const { pages } = await drawn(plate(), { page: A4, scale: 1, camera: front, title: 'Plate', caption }, 'dxf');
  const { left, right } = boxOf(textsOf(pages[0], 'text').slice(1));
  const texts = readDxf(await writePages('dxf', pages)).entities.filter(({ type }) => type === 'TEXT');
  expect(texts.map(({ fit }) => fit)).toEqual([null, expect.closeTo(right - left, 3)]);
});

test('the lines of a caption that runs from the right are flush right', async () => {
  const [page] = (await drawn(plate(), { page: A4, camera: front, caption: 'שלום עולם ומלואו\nשלום' })).pages;
  const [first, second] = textsOf(page, 'text').map((text) => boxOf([text]));
  expect(second.right).toBeCloseTo(first.right);
  expect(second.left).toBeGreaterThan(first.left + 5);
});

test('a row that is higher than a page is set smaller, and not left out', async () => {
  const lettering = { typeface: await loadTypeface(), ink: [0, 0, 0, 1], paper: [1, 1, 1, 1] };
  const rows = ['short', 'long '.repeat(30), 'last'].map((text) => ({ cells: [text] }));
  const table = new Table([{ heading: 'Part', anchor: 'start', mostEm: 3 }], rows, lettering);
  const pages = table.drawOverPages(0, { x: 0, y: 0, width: 30, height: 40 }, 3);
  expect(pages.map(boxOf).filter(({ right, bottom }) => right > 30 || bottom > 40)).toEqual([]);
  const words = leavesOf(pages.flat()).flatMap(({ text }) => text ?? []);
  expect(words.filter((word) => word !== 'Part')).toEqual(['short', ...Array(30).fill('long'), 'last']);
});
