import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { build } from 'esbuild';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { visitor } from '../studio/support.js';
import { corpusPath, hasCorpus, manifest } from '../support/corpus.js';
import { agreement, CUBE } from '../support/workspace.js';
import { readersFolder } from './support.js';

const visit = visitor();

test("the Gooch example's own shaders give the built-in style's picture", async () => {
  const work = readersFolder();
  const builtIn = work.text('examples/gooch/palette.yaml').replace(/palette: .*/, 'lineWidth: 0');
  work.write('examples/gooch/built-in.yaml', builtIn);
  await work.run('render examples/gooch/shaders.yaml examples/gooch/built-in.yaml --size 480x270');
  const [own, ours] = await Promise.all([work.picture('shaders.png'), work.picture('built-in.png')]);
  expect(own.at(0, 0)).toEqual([255, 204, 51, 255]);
  expect(own.at(240, 135)).not.toEqual(own.at(0, 0));
  expect(agreement(own, ours, 2)).toBeGreaterThan(0.995);
});

/** A figure for each palette: the front of a cube so near the light that t runs from about 0.5 to 1 across it. */
async function drawPalettes(work, palettes, lightPosition) {
  const figures = palettes.map((texture, at) => ({ name: `p${at}`, parameters: { palette: { texture } } }));
  const scene = {
    version: 1,
    models: [{ source: 'cube.obj' }],
    style: 'gooch',
    size: '96x96',
    camera: { view: 'front' },
  };
  work.write('cube.obj', CUBE);
  work.write('scene.json', JSON.stringify({ ...scene, parameters: { lineWidth: 0, lightPosition }, figures }));
  expect(await work.run('render scene.json')).toMatchObject({ status: 0 });
  return Promise.all(figures.map(({ name }) => work.picture(`${name}.png`)));
}

test("a palette's top row gives the tone", async () => {
  const work = readersFolder();
  const rows = Buffer.from([200, 0, 0, 0, 100, 0, 0, 0, 255, 0, 0, 255]);
  work.write(
    'two.png',
    await sharp(rows, { raw: { width: 2, height: 2, channels: 3 } })
      .png()
      .toBuffer(),
  );
  // From the side, t is one half.
  const [picture] = await drawPalettes(work, ['two.png'], [1e6, 5, 10]);
  expect(picture.at(48, 48)).toEqual([100, 50, 0, 255]);
});

test.skipIf(!hasCorpus || spawnSync('ffmpeg').error)(
  'every TGA and BMP of the corpus is the same palette as its PNG from ffmpeg',
  async () => {
    const work = readersFolder();
    const images = manifest.map(({ file }) => file).filter((file) => /\.(tga|bmp)$/.test(file));
    for (const image of images) {
      work.write(image, readFileSync(corpusPath(image)));
      execFileSync('ffmpeg', ['-v', 'error', '-i', work.path(image), '-pix_fmt', 'rgb24', work.path(`${image}.png`)]);
    }
    const pictures = await drawPalettes(
      work,
      images.flatMap((image) => [image, `${image}.png`]),
      [1, 1, 12],
    );
    expect(images.length).toBeGreaterThanOrEqual(12);
    for (const [at, image] of images.entries())
      expect(agreement(pictures[2 * at], pictures[2 * at + 1], 1), image).toBe(1);
    expect(agreement(pictures[0], pictures.at(-1), 1)).toBeLessThan(0.5);
  },
);

test('the keyboard steers the bear through the crayon world, and not through the house', async () => {
  const contents = "import * as game from './examples/crayon-walk/game.js'; window.game = game;";
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    write: false,
    logLevel: 'error',
  });
  const html = readFileSync('examples/crayon-walk/index.html');
  const server = createServer(({ url }, response) => {
    const isScript = url === '/game.js';
    response.setHeader('Content-Type', isScript ? 'text/javascript' : 'text/html');
    response.end(isScript ? outputFiles[0].text : html);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const home = `http://127.0.0.1:${server.address().port}/`;
  const { page } = await visit(`${home}?paused&time=night`, { viewport: { width: 160, height: 100 } });
  await page.keyboard.down('ArrowRight');
  await page.evaluate('game.draw(250)');
  await page.keyboard.up('ArrowRight');
  expect(await page.evaluate('game.walker.root.position.x')).toBeGreaterThan(0.5);
  expect(await page.evaluate('game.walker.root.rotation.y')).toBeGreaterThan(1.2);
  expect(await page.evaluate('game.ink.stats.passes')).toEqual(expect.arrayContaining(['crayon.frag', 'bend']));

  await page.evaluate('game.walker.root.position.set(-4.5, 0, -1.3)');
  await page.keyboard.down('w');
  await page.evaluate('game.draw(500)');
  expect(await page.evaluate('game.walker.root.position.z')).toBeCloseTo(-1.5);

  await page.getByLabel('Style').selectOption('hatch');
  expect(await page.evaluate('game.ink.style')).toBe('hatch');
  expect(page.url()).toBe(`${home}?style=hatch&time=night`);
});
