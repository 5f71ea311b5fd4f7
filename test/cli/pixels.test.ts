import { execFileSync, spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { STYLES } from '../../src/styles/index.js';
import { agreement, CUBE, PAIR, readPicture, workspace } from '../support/workspace.js';

const AEROPLANE = resolve('examples/models/aeroplane.glb');
const figures = (source: string, shared: string, ...each: string[]) =>
  `version: 1\nmodels: [{source: ${source}}]\n${shared}\nfigures:\n${each.map((figure) => `  - {${figure}}`).join('\n')}`;
/** The picture that an SVG holds under its paths. */
const underlayOf = (svg: string) =>
  readPicture(Buffer.from(/png;base64,([^"]+)".*<path/s.exec(svg)?.[1] ?? '', 'base64'));

test('PNG, WebP and JPEG hold one picture, the right way up and with straight alpha', async () => {
  const outputs = ['a.png', 'a.webp', 'a.JPEG'].map((name) => `output: ${name}`);
  const shared =
    'size: 201x120\nview: front\nbackground: transparent\nstyle: line\nparameters: {lineColor: red, lineWidth: 1.3}';
  const { run, picture } = workspace({ 'pair.obj': PAIR, 's.yaml': figures('pair.obj', shared, ...outputs) });
  expect(await run('render s.yaml -q')).toEqual({ status: 0, stdout: '', stderr: '' });
  const [png, webp, jpeg] = await Promise.all(['a.png', 'a.webp', 'a.JPEG'].map(picture));
  const hasInk = (y: number) => Array.from({ length: 50 }, (_, i) => png.at(140 + i, y)[3]).some(Boolean);
  expect([png.width, png.height, hasInk(30), hasInk(90)]).toEqual([201, 120, false, true]);

  const rim = Array.from({ length: 30 }, (_, x) => png.at(x, 60)).find(([, , , alpha]) => alpha > 0) as number[];
  expect(rim[3]).toBeLessThan(255);
  expect(rim[0]).toBeGreaterThan(250);
  expect(webp.data.filter((_, i) => i % 4 === 3)).toEqual(png.data.filter((_, i) => i % 4 === 3));
  const flat = await sharp(png.data, { raw: { ...png, channels: 4 } })
    .flatten({ background: 'white' })
    .png()
    .toBuffer();
  expect(agreement(jpeg, await readPicture(flat), 16)).toBeGreaterThan(0.99);
});

test('a tiled picture is the untiled one, in every style and on a sheet with callouts', async () => {
  const styles = Object.keys(STYLES).map((style) => `style: ${style}, name: ${style}`);
  const scene = figures(AEROPLANE, 'size: 300x220', ...styles, 'name: sheet, sheet: true, callouts: true');
  const { run, picture, list } = workspace({ 's.yaml': scene });
  const root = `--root ${resolve('examples')} -q`;
  for (const output of ['whole/{name}.png', 'tiled/{name}.png --tile 160']) {
    const { status, stderr } = await run(`render s.yaml ${root} -o ${output}`);
    expect(status, stderr).toBe(0);
  }
  expect(list('tiled')).toHaveLength(styles.length + 1);
  for (const name of list('tiled')) {
    const [whole, tiled] = [await picture(`whole/${name}`), await picture(`tiled/${name}`)];
    expect.soft(agreement(whole, tiled, 2), name).toBeGreaterThanOrEqual(0.999);
    expect.soft(new Set(whole.data).size, name).toBeGreaterThan(50);
  }
}, 300_000);

test('a figure in a batch is the one drawn alone', async () => {
  const { run, picture } = workspace({ 'cube.obj': CUBE, 'pair.obj': PAIR });
  await run(['render', AEROPLANE, 'cube.obj', 'pair.obj', '--size', '120x90', '--style', 'gooch,technical']);
  await run('render pair.obj --size 120x90');
  expect(agreement(await picture('pair-technical.png'), await picture('pair.png'), 0)).toBe(1);
});

test('an SVG filled with pixels has the picture, with no lines in it, under its strokes', async () => {
  const scene = figures(
    'cube.obj',
    'size: 160x120\nstyle: gooch',
    'output: a.svg, fills: pixels',
    'output: a.png, parameters: {lineWidth: 0}',
  );
  const { run, text, picture } = workspace({ 'cube.obj': CUBE, 's.yaml': scene });
  await run('render s.yaml');
  expect(agreement(await underlayOf(text('a.svg')), await picture('a.png'), 0)).toBe(1);
});

test("a texture parameter is read from the scene file's folder", async () => {
  const green = await sharp({ create: { width: 4, height: 1, channels: 3, background: '#008000' } })
    .png()
    .toBuffer();
  const scene =
    'version: 1\nmodels: [{source: cube.obj}]\nsize: 64x64\nstyle: gooch\nparameters: {palette: {texture: ramp.png}}';
  const { run, picture } = workspace({ 'in/cube.obj': CUBE, 'in/ramp.png': green, 'in/s.yaml': scene });
  await run('render in/s.yaml');
  expect(agreement({ data: (await picture('s.png')).at(22, 38) }, { data: [0, 128, 0, 255] }, 3)).toBe(1);
});

test.skipIf(spawnSync('ffprobe').error)(
  'films have every frame, at the right time and in the right colours',
  async () => {
    const outputs = ['a.gif', 'a.webm', 'a.mp4', '"f/{frame}.png"', 'clear.gif, background: transparent'];
    const shared = 'size: 101x75\nturntable: true\nduration: 0.5\nfps: 12\nstyle: gooch\nbackground: "#2060c0"';
    const scene = figures('pair.obj', shared, ...outputs.map((output) => `output: ${output}`));
    const { run, path, list, picture } = workspace({ 'pair.obj': PAIR, 's.yaml': scene });
    expect(await run('render s.yaml -q')).toMatchObject({ status: 0, stderr: '' });
    expect(list('f')).toEqual([1, 2, 3, 4, 5, 6].map((frame) => `000${frame}.png`));
    const [first, fourth] = [await picture('f/0001.png'), await picture('f/0004.png')];
    expect(agreement(first, fourth, 24)).toBeLessThan(0.9);

    for (const [name, width, height] of [
      ['a.gif', 101, 75],
      ['a.webm', 101, 75],
      ['a.mp4', 102, 76],
    ] as const) {
      const entries = 'stream=width,height,nb_read_frames:format=duration';
      const probe = execFileSync('ffprobe', [
        '-v',
        'error',
        '-count_frames',
        '-show_entries',
        entries,
        '-of',
        'json',
        path(name),
      ]);
      const { streams, format } = JSON.parse(probe.toString());
      expect(streams, name).toMatchObject([{ width, height, nb_read_frames: '6' }]);
      expect(Number(format.duration), name).toBeCloseTo(0.5, 1);
      const filter = 'select=eq(n\\,3),format=rgba,crop=101:75:0:0';
      const data = execFileSync('ffmpeg', [
        '-v',
        'error',
        '-i',
        path(name),
        '-vf',
        filter,
        '-frames:v',
        '1',
        '-f',
        'rawvideo',
        '-',
      ]);
      expect(agreement({ data }, fourth, 24), name).toBeGreaterThan(name === 'a.gif' ? 0.999 : 0.93);
      expect(agreement({ data: data.subarray(0, 4) }, { data: [32, 96, 192, 255] }, 4), name).toBe(1);
    }
    // A clear pixel must not show the frame before.
    const clear = await readPicture(path('clear.gif'), 3);
    const isBackground = (i: number) => fourth.data.readUInt32BE(i) === 0x2060c0ff;
    expect(clear.data.filter((alpha, i) => i % 4 === 3 && alpha > 0 && isBackground(i - 3))).toHaveLength(0);
  },
);

test("the picture under an SVG's strokes has no lines, not even a part's own", async () => {
  const scene = figures(
    'pair.obj',
    'size: 120x90\nstyle: technical',
    'output: plain.png, parameters: {lineWidth: 0}',
    'output: own.svg, fills: pixels, parts: {Knob: {parameters: {lineWidth: 4}}}',
  );
  const { run, picture, text } = workspace({ 'pair.obj': PAIR, 's.yaml': scene });
  await run('render s.yaml');
  expect(agreement(await underlayOf(text('own.svg')), await picture('plain.png'), 2)).toBe(1);
  expect(text('own.svg')).toMatch(/data-part="Knob"[^>]*stroke-width="8"/);
});

test('a small part at a scale, with no page, still gets lines that print', async () => {
  const work = workspace({ 'cube.obj': CUBE });
  await work.run('render cube.obj --scale 2:1 -o cube.svg');
  const svg = work.text('cube.svg');
  const mmPerPx = Number(/ width="([\d.]+)mm"/.exec(svg)[1]) / 1600;
  const widthsMm = [...svg.matchAll(/stroke-width="([\d.]+)"/g)].map(([, px]) => (px * mmPerPx).toFixed(2));
  expect(new Set(widthsMm)).toEqual(new Set(['0.36', '0.18']));
});
