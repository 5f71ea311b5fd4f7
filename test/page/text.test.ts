import { expect } from 'vitest';
import { standInsFor } from '../../src/page/text/stand-ins.js';
import { loadTypeface } from '../../src/page/text/typeface.js';
import { wrap } from '../../src/page/text/wrap.js';
import { box } from '../stage/support.js';
import { figureOf, readSvg, run, testWithReaders as test, writeVector } from '../vector/support.js';

const typeface = await loadTypeface();
const glyphsOf = (line) => typeface.shape(line).glyphs.map(({ id }) => id);
const oneByOne = (letters) => [...letters].map((one) => typeface.font.glyphForCodePoint(one.codePointAt(0)).id);
const titled = async (title) => ({
  ...(await figureOf([box('a', [1, 1, 1], [0, 0, 0])], { title, size: { width: 1600, height: 1200 } })),
  drawings: [],
});
const [A, B, C] = ['\u05d0', '\u05d1', '\u05d2'];

test.each([
  [`${A}${B} ${C} 25 Nm`, `Nm 25 ${C} ${B}${A}`],
  [`${A}${B} 12`, `12 ${B}${A}`],
  [`Step 1 ${A}${B}${C} end`, `Step 1 ${C}${B}${A} end`],
  [`${A} (${B}${C}) M6 x 1.5!`, `!M6 x 1.5 (${C}${B}) ${A}`],
  ['', ''],
])('%s is set in visual order', (line, fromTheLeft) => {
  expect(glyphsOf(line)).toEqual(oneByOne(fromTheLeft));
});

test('a wrapped line keeps the direction of its paragraph', () => {
  const first = A.repeat(8);
  const lines = wrap(`${first} M6 ${B}${C}`, typeface.widthEm(first) + 0.1, typeface);
  expect(glyphsOf(lines[1]).slice(0, 5)).toEqual(oneByOne(`${C}${B} M6`));
});

test('a PDF has the words in visual order, and an SVG tells its viewer the direction', async () => {
  const title = `${A}${B}${C} 25 Nm`;
  const figure = await titled(`${title}\nWall ${A}${B}${C} 17`);
  const boxes = run('pdftotext', ['-bbox', '-', '-'], await writeVector('pdf', figure)).toString();
  const words = [...boxes.matchAll(/<word xMin="(.+?)" yMin="(.+?)".*?>(.+?)</g)];
  words.sort((a, b) => Math.round(a[2] - b[2]) || a[1] - b[1]);
  expect(words.map((word) => word[3]).join(' ')).toBe(`Nm 25 ${C}${B}${A} Wall 17 ${C}${B}${A}`);
  const texts = readSvg(await writeVector('svg', figure)).filter(({ tag }) => tag === 'text');
  expect(texts.map(({ text }) => text)).toEqual([`\u202b${title}\u202c`, `Wall ${A}${B}${C} 17`]);
});

test('the diameter sign is drawn as Ø, and is %%c in a DXF', async () => {
  expect(glyphsOf('\u23006')).toEqual(oneByOne('Ø6'));
  const figure = await titled('Hole \u23006 5%\u2300');
  expect(readSvg(await writeVector('svg', figure)).find(({ tag }) => tag === 'text').text).toBe('Hole Ø6 5%Ø');
  expect(Buffer.from(await writeVector('dxf', figure)).toString()).toContain('\nHole %%c6 5%\u200c%%c\n');
});

test('only what the font lacks is replaced, and only by what means the same', () => {
  expect(typeface.drawable('M6\u3000\uff08\uff21\uff09 5\u339c \u22122\u2009µm')).toBe('M6 (A) 5mm \u22122\u2009µm');
  for (const [sign, plain] of ['\u00a0 ', '\u2009 ', '\u2212-', '\u00b5\u03bc', '\u03bc\u00b5', '\u03a9\u2126']) {
    expect(standInsFor(sign)).toContain(plain);
  }
  expect([...'²½'].flatMap(standInsFor)).toEqual([]);
  expect(() => typeface.requireGlyphs('\u2300 钢', 'label')).toThrow(/needs "钢" \(U\+94A2\), for/);
});
