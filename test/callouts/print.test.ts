import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create } from 'fontkit';
import { describe, expect } from 'vitest';
import { partsListCsv } from '../../src/figure.js';
import { loadTypeface } from '../../src/page/text/typeface.js';
import { STYLES } from '../../src/styles/index.js';
import { box, staged } from '../stage/support.js';
import {
  figureOf,
  inkAgreement,
  pdfPixels,
  readDxf,
  readSvg,
  run,
  svgPixels,
  testWithReaders as test,
  writeVector,
} from '../vector/support.js';

const LABELS = ['Écrou M3×8', 'Βίδα', 'Шайба'];
const blocks = () => ['a', 'b', 'c', 'd'].map((name, i) => box(name, [1, 1 + i, 1], [2 * i, 0, 0]));
const labelled = (...labels) => labels.map((label, i) => ({ pattern: 'abcd'[i], label }));
const settings = { callouts: true, size: { width: 1600, height: 1200 }, parts: labelled(...LABELS) };
const embeddedFont = (svg) => create(Buffer.from(/font\/otf;base64,([^)]+)/.exec(Buffer.from(svg))[1], 'base64'));

test('balloons are the same in SVG and in PDF, and their text is text', async () => {
  const figure = { ...(await figureOf(blocks(), settings)), drawings: [] };
  const [svg, pdf] = [await writeVector('svg', figure), await writeVector('pdf', figure)];
  const [fromSvg, fromPdf] = [await svgPixels(svg), await pdfPixels(pdf)];
  expect(inkAgreement(fromSvg, fromPdf, 1)).toBeGreaterThan(0.98);
  expect(inkAgreement(fromPdf, fromSvg, 1)).toBeGreaterThan(0.98);

  const texts = readSvg(svg).filter(({ tag }) => tag === 'text');
  expect(texts.map(({ text, layer }) => [text, layer])).toEqual([...LABELS, '4'].map((text) => [text, 'callouts']));
  const printed = run('pdftotext', ['-', '-'], pdf).toString();
  for (const label of LABELS) expect(printed).toContain(label);
  expect(run('pdffonts', ['-'], pdf).toString()).toMatch(/Arimo.* yes yes yes/);
});

test('an SVG carries the glyphs that it needs, and no others', async () => {
  const figure = await figureOf(blocks(), settings);
  const svg = await writeVector('svg', figure);
  const [embedded, whole] = [embeddedFont(svg), (await loadTypeface()).font];
  expect(svg.length).toBeLessThan(30_000);
  expect(embedded.hasGlyphForCodePoint('z'.codePointAt(0))).toBe(false);
  for (const character of LABELS.join('').replace(' ', '')) {
    const [copy, original] = [embedded, whole].map((font) => font.glyphForCodePoint(character.codePointAt(0)));
    expect(copy.advanceWidth / embedded.unitsPerEm).toBe(original.advanceWidth / whole.unitsPerEm);
    expect(Math.abs(copy.bbox.maxY - original.bbox.maxY)).toBeLessThan(2);
  }
});

test('a DXF has the balloons on their layer', async () => {
  const { problems, entities } = readDxf(await writeVector('dxf', await figureOf(blocks(), settings)));
  const of = (type) => entities.filter((entity) => entity.type === type && entity.layer === 'CALLOUTS');
  expect(problems).toEqual([]);
  expect(of('TEXT').map(({ text, part }) => part + text)).toEqual([...LABELS, '4'].map((text, i) => 'abcd'[i] + text));
  expect([of('LINE').length, of('CIRCLE').length]).toEqual([4, 1]);
});

test('balloons can be read on any paper', async () => {
  const colors = async (more) => {
    const [{ items }] = (await figureOf(blocks(), { callouts: true, ...more })).layout.annotation;
    const { pen, fill } = items[0].items.find(({ role }) => role === 'balloon');
    return [pen.color[1], fill[1]];
  };
  const [paleInk, bluePaper] = await colors({ style: STYLES.blueprint });
  expect(paleInk - bluePaper).toBeGreaterThan(0.4);
  expect(await colors({ background: [0, 0, 0, 1] })).toEqual([1, 0]);
  expect(await colors({ background: [0, 0, 0, 0] })).toEqual([0, 1]);
});

describe('fonts', () => {
  const bold = createRequire(import.meta.url).resolve('@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf');
  const withFont = (bytes) =>
    figureOf(blocks(), { ...settings, font: 'fonts/mine.ttf' }, { resolver: { read: async () => bytes } });

  test('another font is used in both files', async () => {
    const figure = await withFont(new Uint8Array(readFileSync(bold)));
    expect(run('pdffonts', ['-'], await writeVector('pdf', figure)).toString()).toContain('Arimo-Bold');
    expect(readSvg(await writeVector('svg', figure)).find(({ tag }) => tag === 'text')['font-weight']).toBe('700');
    const letter = (font) => font.glyphForCodePoint('c'.codePointAt(0)).advanceWidth;
    expect(letter(embeddedFont(await writeVector('svg', figure)))).toBe(letter(create(readFileSync(bold))));
  });

  test('a WOFF file, and the first font of a collection, are embedded like any other', async () => {
    const woff = createRequire(import.meta.url).resolve(
      '@fontsource/instrument-serif/files/instrument-serif-latin-400-normal.woff',
    );
    const ttf = readFileSync(bold);
    const ttc = Buffer.concat([Buffer.from('ttcf\0\x01\0\0\0\0\0\x01\0\0\0\x10', 'latin1'), ttf]);
    for (let table = 0; table < ttf.readUInt16BE(4); table++) {
      ttc.writeUInt32BE(ttf.readUInt32BE(20 + 16 * table) + 16, 36 + 16 * table);
    }
    for (const bytes of [readFileSync(woff), ttc]) {
      const resolver = { read: async () => bytes };
      const figure = await figureOf(blocks(), { callouts: true, font: 'mine', parts: labelled('Écrou') }, { resolver });
      const outline = (font) => font.glyphForCodePoint('É'.codePointAt(0)).path.toSVG();
      expect(outline(embeddedFont(await writeVector('svg', figure)))).toBe(
        outline((await loadTypeface('mine', resolver)).font),
      );
      expect(run('pdftotext', ['-', '-'], await writeVector('pdf', figure)).toString()).toContain('Écrou');
    }
  });

  test('a file that is no font, or half of one, is refused by name', async () => {
    for (const bytes of [new TextEncoder().encode('<html>'), readFileSync(bold).subarray(0, 4000), new Uint8Array()]) {
      await expect(withFont(bytes)).rejects.toThrow(/fonts\/mine\.ttf cannot be read as a font/);
    }
  });

  test('a missing glyph is named, with its label', async () => {
    await expect(figureOf(blocks(), { callouts: true, parts: labelled('M3 螺') })).rejects.toThrow(
      /label "M3 螺" needs "螺" \(U\+87BA\).*--font/,
    );
  });
});

describe('the parts list', () => {
  const read = 'import csv, io, json, sys; text = sys.stdin.buffer.read().decode("utf-8-sig")';
  const rowsOf = (csv, delimiter = ',') => {
    const print = `print(json.dumps(list(csv.reader(io.StringIO(text), delimiter="${delimiter}"))))`;
    return JSON.parse(run('/usr/bin/python3', ['-c', `${read}; ${print}`], csv));
  };

  test('counts the shown parts of each item', async () => {
    const bolt = box('Bolt, "long" Ø3');
    const objects = [bolt, bolt.clone(), ...blocks()];
    const parts = [...labelled('A1', false), { pattern: 'c', hidden: true }];
    const csv = await partsListCsv(staged(objects, { parts }).parts);
    expect([...csv.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    expect(rowsOf(csv)).toEqual([
      ['number', 'name', 'quantity'],
      ['1', 'Bolt, "long" Ø3', '2'],
      ['A1', 'a', '1'],
      [expect.stringMatching(/^\d$/), 'd', '1'],
    ]);
  });

  test('has no cell that runs as a formula, whatever the spreadsheet splits at', async () => {
    const names = ['=1+1', '+A1', '-2+3', '@SUM(A1)', '\t=1', ' =1', 'x\n=1', 'x,=1', 'x;=1', 'x; "=1', 'x\t=1'];
    const objects = names.map((name, i) => box(name, [1, 1, 1 + i]));
    const csv = await partsListCsv(staged(objects, { parts: [{ pattern: '+A1', label: '=2' }] }).parts);
    expect(rowsOf(csv)).toHaveLength(names.length + 1);
    for (const delimiter of [',', ';', '\\t']) {
      expect(rowsOf(csv, delimiter).flatMap((row) => row.filter((cell) => /^[\s"]*[=+\-@]/.test(cell)))).toEqual([]);
    }
  });
});
