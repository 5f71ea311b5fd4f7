import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { shadingOf } from '../../src/documents/figure/paint/shading.js';
import { pagesOf, writePages } from '../../src/figure.js';
import { box } from '../stage/support.js';
import { agreement, boxesObj, CUBE, PAIR, workspace } from '../support/workspace.js';
import { inkAgreement, laidOut, run as runReader, svgPixels, testWithReaders } from '../vector/support.js';

const BOOK = `version: 1
models: [{ source: pair.obj }]
size: 400x300
output: book.pdf
figures:
  - { title: Übersicht, partsTable: true }
  - { caption: No title, page: A5 }
  - { title: The cube, models: [{ source: cube.obj }] }
`;
const pagesIn = (path) => runReader('pdftotext', [path, '-']).toString().split('\f').slice(0, -1);

testWithReaders(
  'figures that name one PDF are its pages, with bookmarks, and a failure leaves the old file',
  async () => {
    const { run, path, write, list } = workspace({ 'book.yaml': BOOK, 'pair.obj': PAIR, 'cube.obj': CUBE });
    expect(await run('render book.yaml')).toMatchObject({ status: 0, stderr: expect.not.stringContaining('warning') });
    expect(pagesIn(path('book.pdf')).map((text) => text.split('\n')[0])).toEqual(['Übersicht', 'No title', 'The cube']);
    const outline = runReader('pdftohtml', ['-xml', '-stdout', path('book.pdf')]).toString();
    expect(outline.match(/<item .*</g)).toEqual(['<item page="1">Übersicht<', '<item page="3">The cube<']);

    expect((await run('render book.yaml cube.obj -o all.pdf')).status).toBe(0);
    expect(pagesIn(path('all.pdf'))).toHaveLength(4);

    const before = ['book.pdf', 'all.pdf'].map((name) => readFileSync(path(name)));
    write('pair.obj', 'not a model');
    write('bad.yaml', 'version: 7');
    for (const words of [
      'render book.yaml',
      'render bad.yaml cube.obj -o all.pdf',
      'render bad.yaml cube.obj -o {style}.pdf',
    ]) {
      expect(await run(words)).toMatchObject({ status: 1, stderr: expect.stringMatching(/\.pdf was not written/) });
    }
    expect(['book.pdf', 'all.pdf'].map((name) => readFileSync(path(name)))).toEqual(before);
    expect(list().filter((name) => name.startsWith('.') || name === 'line.pdf')).toEqual([]);
  },
);

testWithReaders('--watch writes all pages again when the model of one changes', async () => {
  const { begin, path, write } = workspace({ 'a.obj': PAIR, 'b.obj': CUBE });
  const { printed } = begin('render a.obj b.obj --parts-table --watch -o book.pdf');
  const rounds = () => `${printed.stdout}${printed.stderr}`.split('watching').length - 1;
  await expect.poll(rounds, { timeout: 60_000 }).toBe(1);
  write('a.obj', boxesObj(['Renamed', [0, 0, 0], 1]));
  await expect.poll(rounds, { timeout: 60_000 }).toBe(2);
  expect(pagesIn(path('book.pdf'))).toEqual([expect.stringContaining('Renamed'), expect.stringContaining('Cube')]);
});

test('a line picture needs no browser, and is what the GPU would paint', async () => {
  const figures = [
    { name: 'plain', hiddenLines: 'dashed', callouts: true, title: 'Pair', details: [{ part: 'Knob', zoom: 2 }] },
    { name: 'clear', background: 'transparent', section: 'z', parts: { Knob: { highlight: true } } },
    { name: 'ghost', style: 'blueprint', view: '80:10', parts: { Knob: { color: '#ffffffc0' } } },
  ];
  const shared = { version: 1, models: [{ source: 'pair.obj' }], size: '400x300', parameters: { lineWidth: 2 } };
  const { run, env, picture } = workspace({
    'pair.obj': PAIR,
    'a.json': JSON.stringify({ ...shared, style: 'line', figures }),
  });
  // With no lights there are no sprites, but only the GPU could draw them.
  expect((await run('render a.json --show-lights -o gpu/{name}.png')).status).toBe(0);
  env.INKWRIGHT_BROWSER = '/no/such/browser';
  expect((await run('render a.json --show-lights -o gpu/{name}.png')).status).not.toBe(0);
  expect(await run('render a.json -o {name}.png,svg')).toMatchObject({ status: 0 });
  for (const { name } of figures) {
    expect(agreement(await picture(`${name}.png`), await picture(`gpu/${name}.png`), 12), name).toBeGreaterThan(0.998);
  }
  const [png, svg] = [await picture('plain.png'), await picture('plain.svg')];
  expect(Math.min(inkAgreement(png, svg, 1), inkAgreement(svg, png, 1))).toBeGreaterThan(0.98);
});

testWithReaders('librsvg opens an SVG whose shading is too large for one attribute', async () => {
  const size = { width: 2000, height: 1800 };
  const create = { ...size, channels: 3, background: 'grey', noise: { type: 'gaussian', mean: 128, sigma: 60 } };
  const noise = await sharp({ create }).raw().toBuffer();
  const pngOfRows = (top, height) =>
    sharp(noise, { raw: { ...size, channels: 3 } })
      .extract({ left: 0, top, width: size.width, height })
      .png({ compressionLevel: 0 })
      .toBuffer();
  const figure = await laidOut([box('cube')], { size });
  const shading = await shadingOf(figure, true, pngOfRows);
  expect(shading.length).toBeGreaterThan(1);
  const { at } = await svgPixels(await writePages('svg', pagesOf(figure, [], shading)));
  for (let y = 0; y < size.height; y++) expect(at(7, y)[0]).toBe(noise[3 * (y * size.width + 7)]);
});
