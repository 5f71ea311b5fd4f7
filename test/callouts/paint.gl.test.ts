import { expect, test } from 'vitest';
import { layOutFigure, paintCallouts, writeVector } from '../../src/documents/figure/vector.js';
import { stage } from '../../src/stage/index.js';
import { STYLES } from '../../src/styles/index.js';
import { box, modelOf, sceneOf } from '../stage/support.js';

async function labelledFigure() {
  const parts = [{ pattern: 'a', label: 'Écrou Ωж' }];
  const scene = sceneOf({ callouts: true, parts, size: { width: 1600, height: 1200 } });
  const staged = stage(scene, [modelOf([box('a'), box('b', [1, 2, 1], [2, 0, 0])])]);
  const layout = await layOutFigure(scene, staged, { style: STYLES.line });
  return { scene, style: STYLES.line, stage: staged, layout, drawings: [] };
}

function whitePaper(width, height) {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  return context;
}

/** How many pixels differ by more than `tolerance`, for each dark pixel. */
function mismatch(a, b, tolerance) {
  const [first, second] = [a, b].map((context) => context.getImageData(0, 0, 1600, 1200).data);
  let [dark, different] = [0, 0];
  for (let at = 0; at < first.length; at += 4) {
    if (first[at] < 128) dark++;
    if (Math.abs(first[at] - second[at]) > tolerance) different++;
  }
  return different / dark;
}

test('callouts painted in tiles are those painted at once', async () => {
  const { callouts } = (await labelledFigure()).layout;
  const [whole, joined] = [whitePaper(1600, 1200), whitePaper(1600, 1200)];
  paintCallouts(whole, callouts);
  const cut = { x: Math.round(callouts.items[0].x), y: Math.round(callouts.items[0].y) };
  for (const offset of [{ x: 0, y: 0 }, { x: cut.x, y: 0 }, { x: 0, y: cut.y }, cut]) {
    const tile = whitePaper(offset.x ? 1600 - cut.x : cut.x, offset.y ? 1200 - cut.y : cut.y);
    paintCallouts(tile, callouts, offset);
    joined.drawImage(tile.canvas, offset.x, offset.y);
  }
  expect(mismatch(whole, joined, 64)).toBeLessThan(0.002);
});

test("a browser accepts an SVG's font, and shows the callouts as they are painted", async () => {
  const figure = await labelledFigure();
  const svg = await writeVector('svg', figure);
  const [source] = /url\(data:font[^)]+\)/.exec(new TextDecoder().decode(svg));
  expect((await new FontFace('subset', source).load()).status).toBe('loaded');

  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  await image.decode();
  const [painted, shown] = [whitePaper(1600, 1200), whitePaper(1600, 1200)];
  paintCallouts(painted, figure.layout.callouts);
  shown.drawImage(image, 0, 0);
  expect(mismatch(painted, shown, 160)).toBeLessThan(0.02);
});

test('a PDF with text can be written in a browser', async () => {
  const pdf = new TextDecoder('latin1').decode(await writeVector('pdf', await labelledFigure()));
  expect(pdf).toMatch(/^%PDF-1\.6.*Arimo.*%%EOF\s*$/s);
});
