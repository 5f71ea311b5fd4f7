import { expect, test } from 'vitest';
import { marksOf } from '../../src/export/raster/marks.js';
import { paintMarks } from '../../src/export/raster/raster.js';
import { layOutFigure, pagesOf, writePages } from '../../src/figure.js';
import { stage } from '../../src/stage/index.js';
import { STYLES } from '../../src/styles/index.js';
import { box, modelOf, sceneOf } from '../stage/support.js';

async function labelledPages() {
  const parts = [{ pattern: 'a', label: 'Écrou Ωж' }];
  const scene = sceneOf({ callouts: true, parts, size: { width: 1600, height: 1200 } });
  const staged = stage(scene, [modelOf([box('a'), box('b', [1, 2, 1], [2, 0, 0])])]);
  const layout = await layOutFigure(scene, staged, { style: STYLES.line });
  return pagesOf({ scene, style: STYLES.line, stage: staged, layout }, []);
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

test("a browser accepts an SVG's font, and shows the callouts as they are painted", async () => {
  const pages = await labelledPages();
  const svg = await writePages('svg', pages);
  const [source] = /url\(data:font[^)]+\)/.exec(new TextDecoder().decode(svg));
  expect((await new FontFace('subset', source).load()).status).toBe('loaded');

  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  await image.decode();
  const [painted, shown] = [whitePaper(1600, 1200), whitePaper(1600, 1200)];
  const pixels = painted.getImageData(0, 0, 1600, 1200);
  paintMarks(pixels, 0, marksOf(pages[0].layers, pages[0].picture.pxPerMm));
  painted.putImageData(pixels, 0, 0);
  shown.drawImage(image, 0, 0);
  expect(mismatch(painted, shown, 160)).toBeLessThan(0.002);
});

test('a PDF with text can be written in a browser', async () => {
  const pdf = new TextDecoder('latin1').decode(await writePages('pdf', await labelledPages()));
  expect(pdf).toMatch(/^%PDF-1\.6.*Arimo.*%%EOF\s*$/s);
});
