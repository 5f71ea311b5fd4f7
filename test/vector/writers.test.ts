import sharp from 'sharp';
import { CylinderGeometry } from 'three';
import { describe, expect, vi } from 'vitest';
import { shadingOf } from '../../src/documents/figure/paint/shading.js';
import { lineParameters } from '../../src/spec/lines.js';
import { STYLES } from '../../src/styles/index.js';
import { box, part } from '../stage/support.js';
import {
  figureOf,
  inkAgreement,
  lengthOf,
  pathPoints,
  pdfPixels,
  readDxf,
  readSvg,
  run,
  svgPixels,
  testWithReaders as test,
  writeVector,
} from './support.js';

const cube = (name = 'cube') => [box(name, [10, 10, 10])];
const pegInSlab = () => [box('slab', [30, 4, 20]), part('peg', new CylinderGeometry(4, 4, 20, 48), [5, 4, 0])];
const write = async (format, ...args) => writeVector(format, await figureOf(...args));
const total = (entities, layer) =>
  entities.filter((entity) => entity.layer === layer).reduce((sum, { points }) => sum + lengthOf(points), 0);

const HOSTILE = '"><script>alert(1)</script>&amp; ]]> ) Tj \\U+0041 %%d ^J Ωж';

describe('SVG', () => {
  test('has its groups, with a stroked path of the right part for each line', async () => {
    const elements = readSvg(await write('svg', pegInSlab(), { hiddenLines: 'dashed' }));
    expect(elements[0]).toMatchObject({ width: '800', height: '600', viewBox: '0 0 800 600' });
    expect(elements.map(({ id }) => id)).toEqual(expect.arrayContaining(['visible', 'hidden', 'section', 'callouts']));
    const paths = (layer) => elements.filter((element) => element.tag === 'path' && element.layer === layer);
    expect(new Set(paths('visible').map((path) => path['data-part']))).toEqual(new Set(['slab', 'peg']));
    const widths = Object.fromEntries(paths('visible').map((path) => [path.class, Number(path['stroke-width'])]));
    expect(widths.outline).toBe(2 * widths.crease);
    expect(paths('hidden').length).toBeGreaterThan(2);
    for (const path of paths('hidden')) {
      const [dash, gap] = path['stroke-dasharray'].split(' ').map((length) => length / path['stroke-width']);
      expect([Math.round(dash), Math.round(gap), path['stroke-linecap']]).toEqual([12, 3, 'butt']);
    }
  });

  test("a kind's colour wins over a part's, and that over the style's; with none, a darker shade", async () => {
    const colors = async (settings) => {
      const paths = readSvg(await write('svg', [part('a', new CylinderGeometry(), [0, 0, 0], '#c86400')], settings));
      return Object.fromEntries(paths.filter(({ tag }) => tag === 'path').map((path) => [path.class, path.stroke]));
    };
    const parameters = { lineColor: [0, 0, 1, 1], outlineColor: [0, 1, 0, 1] };
    expect(await colors({ parameters })).toMatchObject({ outline: '#00ff00', crease: '#0000ff' });
    const parts = [{ pattern: 'a', lineColor: [1, 0, 0, 1] }];
    expect(await colors({ parameters, parts })).toMatchObject({ outline: '#00ff00', crease: '#ff0000' });
    const style = { ...STYLES.line, parameters: lineParameters({ width: 2 }) };
    expect((await colors({ style })).crease).toBe('#5a2d00');
  });

  test("a part's own parameters apply to it alone, and a ghost's lines are faint", async () => {
    const parts = [
      { pattern: 'peg', parameters: { lineWidth: 5 } },
      { pattern: 'slab', ghost: true },
    ];
    const paths = readSvg(await write('svg', pegInSlab(), { parts }));
    const crease = (name) => paths.find((path) => path['data-part'] === name && path.class === 'crease');
    expect([crease('peg')['stroke-width'], crease('peg')['stroke-opacity']]).toEqual(['5', undefined]);
    expect([crease('slab')['stroke-width'], crease('slab')['stroke-opacity']]).toEqual(['0.8', '0.52']);
  });

  test("has the style's paper, or none", async () => {
    const corner = async (settings) => (await svgPixels(await write('svg', cube(), settings))).at(2, 2);
    expect(await corner({})).toEqual([255, 255, 255, 255]);
    expect(await corner({ background: [1, 0, 0, 1] })).toEqual([255, 0, 0, 255]);
    expect((await corner({ background: [0, 0, 0, 0] }))[3]).toBe(0);
  });
});

describe('PDF', () => {
  test('shows the same ink as the SVG, as vectors', async () => {
    const figure = await figureOf(pegInSlab(), { hiddenLines: 'dashed', parameters: { lineWidth: 3 } });
    const pdf = await writeVector('pdf', figure);
    const [fromSvg, fromPdf] = [await svgPixels(await writeVector('svg', figure)), await pdfPixels(pdf)];
    expect([fromPdf.width, fromPdf.height]).toEqual([800, 600]);
    expect(inkAgreement(fromSvg, fromPdf, 1)).toBeGreaterThan(0.995);
    expect(inkAgreement(fromPdf, fromSvg, 1)).toBeGreaterThan(0.995);
    expect(run('pdfimages', ['-list', '-'], pdf).toString().trim().split('\n')).toHaveLength(2);
  });
});

test('a shaded picture lies under the lines in SVG and PDF, and keeps its alpha', async () => {
  const green = { create: { width: 400, height: 600, channels: 4, background: '#00c800' } };
  const underlay = await sharp(green).extend({ right: 400, background: '#0000' }).png().toBuffer();
  const figure = await figureOf(cube(), { parameters: { lineWidth: 4 } });
  figure.shading = await shadingOf(figure, true, async () => underlay);
  const fromSvg = await svgPixels(await writeVector('svg', figure));
  const fromPdf = await pdfPixels(await writeVector('pdf', figure));
  for (const picture of [fromSvg, fromPdf]) {
    expect(picture.at(20, 20)).toEqual([0, 200, 0, 255]);
    expect(picture.at(399, 400)).toEqual([0, 0, 0, 255]);
  }
  expect(fromSvg.at(780, 20)[3]).toBe(0);
  expect(fromPdf.at(780, 20)).toEqual([255, 255, 255, 255]);
});

describe('DXF', () => {
  test('holds an isometric cube at its true lengths, with hidden lines dashed by their linetype', async () => {
    const dxf = readDxf(await write('dxf', cube(), { hiddenLines: 'dashed' }, { model: { unit: 'mm' } }));
    expect(dxf).toMatchObject({ problems: [], units: 4 });
    expect(dxf.layers).toMatchObject({ VISIBLE: 'Continuous', HIDDEN: 'HIDDEN', SECTION: 'Continuous' });
    expect(dxf.layers).toHaveProperty('CALLOUTS');
    expect(total(dxf.entities, 'VISIBLE')).toBeCloseTo(73.485, 3);
    expect(total(dxf.entities, 'HIDDEN')).toBeCloseTo(24.495, 3);
    expect(dxf.dashes.HIDDEN[0] / dxf.dashes.HIDDEN[1]).toBeCloseTo(4, 3);
    expect(dxf.entities.every(({ part, rgb }) => part === 'cube' && rgb === null)).toBe(true);
  });

  test.each([
    [{}, 'in', 1],
    [{ page: { widthMm: 297, heightMm: 210 }, scale: 2 }, undefined, 0],
  ])("has the model's own coordinates, whatever the page: %j", async (settings, unit, units) => {
    const block = [box('block', [4, 2, 1], [1000, -50, 0])];
    const dxf = readDxf(await write('dxf', block, { ...settings, camera: { view: 'front' } }, { model: { unit } }));
    const corners = dxf.entities.flatMap(({ points }) => points.map((point) => point.map((x) => +x.toFixed(5)).join()));
    expect(new Set(corners)).toEqual(new Set(['998,-51', '1002,-51', '1002,-49', '998,-49']));
    expect(dxf.units).toBe(units);
  });

  test("claims no units in perspective, and keeps a part's own colour", async () => {
    const settings = { camera: { projection: 'perspective' }, parts: [{ pattern: '*', lineColor: [1, 0, 0, 1] }] };
    const dxf = readDxf(await write('dxf', cube(), settings, { model: { unit: 'mm' } }));
    expect(dxf).toMatchObject({ problems: [], units: 0 });
    expect(dxf.entities[0].rgb).toEqual([255, 0, 0]);
    expect(total(dxf.entities, 'VISIBLE') / 73.485).toBeCloseTo(1, 0);
  });
});

describe('pages and scales', () => {
  const A4 = { widthMm: 297, heightMm: 210 };
  const front = { view: 'front' };
  const plate = (scale = 1) => [box('plate', [200 * scale, 100 * scale, scale])];

  function inkSize({ data, width }) {
    const dark = [...Array(data.length / 4).keys()].filter((pixel) => data[4 * pixel] < 128);
    const columns = dark.map((pixel) => pixel % width).sort((a, b) => a - b);
    return [columns.at(-1) - columns[0] + 1, Math.floor(dark.at(-1) / width) - Math.floor(dark[0] / width) + 1];
  }

  test.each([
    ['mm', 1],
    ['m', 0.001],
    [undefined, 1],
  ])('200 mm at 1:2 measure 100 mm on A4, in a model in %s', async (unit, factor) => {
    const figure = await figureOf(plate(factor), { page: A4, scale: 0.5, camera: front }, { model: { unit } });
    const pdf = await writeVector('pdf', figure);
    expect(run('pdfinfo', ['-'], pdf).toString()).toMatch(/841\.89 x 595\.27\d* pts \(A4\)/);
    const fourPxPerMm = '101.6';
    const svg = await svgPixels(await writeVector('svg', figure), '-d', fourPxPerMm, '-p', fourPxPerMm);
    // The outline, of 0.5 mm, is centred on the edge.
    for (const picture of [svg, await pdfPixels(pdf, fourPxPerMm)]) expect(inkSize(picture)).toEqual([402, 202]);
  });

  test('on A4 thick and thin lines are 0.5 and 0.25 mm, unless a width is given', async () => {
    const widthsMm = async (parameters) => {
      const [root, ...rest] = readSvg(await write('svg', cube(), { page: A4, hiddenLines: 'dashed', parameters }));
      expect([root.width, root.height]).toEqual(['297mm', '210mm']);
      const mm = (px) => +((px * 297) / root.viewBox.split(' ')[2]).toFixed(3);
      return Object.fromEntries(rest.filter(({ d }) => d).map((path) => [path.class, mm(path['stroke-width'])]));
    };
    expect(await widthsMm({})).toEqual({ outline: 0.5, crease: 0.25, hidden: 0.25 });
    expect(await widthsMm({ lineWidth: '0.35mm' })).toMatchObject({ outline: 0.7, crease: 0.35 });
  });

  test('a scale with no page makes a page around the drawing', async () => {
    const [root, ...rest] = readSvg(await write('svg', plate(), { scale: 2, camera: front }));
    const lengthPx = rest.reduce((sum, { d }) => sum + (d ? lengthOf(pathPoints(d)) : 0), 0);
    expect((lengthPx * Number.parseFloat(root.width)) / 800).toBeCloseTo(1200, 1);
  });

  test('a page too large for PDF units is written with a larger unit', async () => {
    const pdf = await write('pdf', plate(100), { scale: 1, camera: front });
    const text = Buffer.from(pdf).toString('latin1');
    const [unit, width] = [/\/UserUnit (\d+)/, /\/MediaBox \[0 0 (\S+)/].map((pattern) =>
      Number(pattern.exec(text)[1]),
    );
    expect(width).toBeLessThanOrEqual(14_400);
    expect((unit * width * 25.4) / 72).toBeCloseTo(20_000 / (1 - 0.075), 0);
  });

  test('a scale that does not fit, or that has no meaning, is refused', async () => {
    await expect(figureOf(plate(), { page: A4, scale: 2, camera: front })).rejects.toThrow(
      /scale of 2:1 the drawing does not fit a page of 297 × 210 mm\. Use a scale of 1:1 or less/,
    );
    await expect(figureOf(plate(), { page: A4, scale: 1.43, camera: front })).resolves.toBeDefined();
    await expect(figureOf(plate(), { page: A4, scale: 1.44, camera: front })).rejects.toThrow(/does not fit/);
    await expect(figureOf(plate(), { scale: 1, camera: { projection: 'perspective' } })).rejects.toThrow(/no scale/);
  });
});

describe('names and labels stay text', () => {
  const name = `${HOSTILE}\n0\nEOF\u0000\ud800`;
  const cleaned = `${HOSTILE} 0 EOF \ufffd`;
  const settings = { name, callouts: true, parts: [{ pattern: '*', label: HOSTILE }] };

  test('in SVG', async () => {
    const svg = await write('svg', cube(name), settings);
    const elements = readSvg(svg);
    expect(elements.map(({ tag }) => tag)).not.toContain('script');
    expect(elements.find(({ tag }) => tag === 'path')['data-part']).toBe(cleaned);
    expect(elements.find(({ tag }) => tag === 'text').text).toBe(HOSTILE);
    expect((await svgPixels(svg)).width).toBe(800);
  });

  test('in PDF', async () => {
    const pdf = await write('pdf', cube(name), settings);
    expect(run('pdftotext', ['-', '-'], pdf).toString().trim()).toBe(HOSTILE);
    expect(run('pdfinfo', ['-'], pdf).toString()).toContain(cleaned);
  });

  test('in DXF', async () => {
    const { problems, entities } = readDxf(await write('dxf', cube(name), settings));
    expect(problems).toEqual([]);
    expect(entities.find(({ type }) => type === 'TEXT').text.replaceAll('\u200c', '')).toBe(HOSTILE);
    expect(entities.every(({ part }) => part.endsWith('0 EOF \ufffd'))).toBe(true);
  });

  test('a caret in a DXF starts no control character, even where the name is cut', async () => {
    expect(readDxf(await write('dxf', cube('x^2^J'))).entities[0].part).toBe('x^ 2^ J');
    expect(readDxf(await write('dxf', cube(`${'x'.repeat(254)}^J`))).entities[0].part).toBe('x'.repeat(254));
  });

  test('a name too long for DXF is cut between letters', async () => {
    expect(readDxf(await write('dxf', cube('ж'.repeat(300)))).entities[0].part).toBe('ж'.repeat(127));
  });
});

test.each(['svg', 'pdf', 'dxf'])('the same figure gives the same %s bytes at another time', async (format) => {
  const first = await write(format, pegInSlab(), { callouts: true });
  vi.setSystemTime('2040-01-01');
  const second = await write(format, pegInSlab(), { callouts: true });
  vi.useRealTimers();
  expect(Buffer.from(first).equals(second)).toBe(true);
});
