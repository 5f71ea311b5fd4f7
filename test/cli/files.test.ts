import {
  chmodSync,
  linkSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { step as stepText } from '../io/writers/cad.js';
import { box } from '../io/writers/shapes.js';
import { CLI, CUBE, PAIR, start, workspace } from '../support/workspace.js';

const red = () =>
  sharp({ create: { width: 2, height: 2, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
const textured = (library: string) =>
  `mtllib ${library}\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n`;

test('a batch reports a bad file, draws the rest and exits 1', async () => {
  const { run, list } = workspace({ 'a.obj': CUBE, 'bad.obj': '', 'bad.yaml': 'version: 1', 'é $&.OBJ': PAIR });
  const flags = '--view front,30:20 -o out/deep/{name}-{view}-{style}.svg'.split(' ');
  const { status, stderr } = await run(['render', 'a.obj', 'bad.obj', 'bad.yaml', 'é $&.OBJ', ...flags]);
  expect(status).toBe(1);
  expect(stderr.match(/^error: bad\.\w+/gm)).toEqual(['error: bad.yaml', 'error: bad.obj']);
  expect(list('out/deep')).toEqual(
    ['a', 'é $&'].flatMap((name) => [`${name}-30_20-line.svg`, `${name}-front-line.svg`]),
  );
});

test('two results never land on one path, and both are named before anything is drawn', async () => {
  const { run, list } = workspace({ 'first.obj': CUBE, 'a/part.obj': CUBE, 'b/Part.obj': CUBE });
  const twins = await run('render first.obj a/part.obj b/Part.obj -o {name}.svg');
  expect(twins).toMatchObject({ status: 2, stderr: expect.stringMatching(/a\/part.obj and b\/Part.obj/) });
  expect((await run('render first.obj --view top,left -o a.svg')).stderr).toMatch(/view top.*view left/);
  expect(list()).toEqual(['a', 'b', 'first.obj']);
});

test("no output replaces an input: not its own texture, another model's, or a link to one", async () => {
  const files = {
    'spot.obj': textured('spot.mtl'),
    'spot.mtl': 'newmtl skin\nmap_Kd spot.png',
    'spot.png': await red(),
  };
  const { run, path } = workspace({ ...files, 'other/spot.obj': CUBE, 'z.obj': files['spot.obj'] });
  linkSync(path('spot.obj'), path('alias.svg'));
  for (const words of ['spot.obj', 'other/spot.obj z.obj --size 32x32', 'spot.obj -o alias.svg']) {
    expect(await run(`render ${words}`)).toMatchObject({ status: 1, stderr: expect.stringContaining('not replaced') });
  }
  expect(readFileSync(path('spot.png'))).toEqual(files['spot.png']);
});

test('a scene file reads and writes only within the fence, links resolved', async () => {
  const scene = (source: string, output = 'a.svg') => `version: 1\nmodels: [{source: ${source}}]\noutput: ${output}`;
  const { run, path, list } = workspace({
    '../outside/cube.obj': CUBE,
    'cube.obj': CUBE,
    'up.yaml': scene('../outside/cube.obj'),
    'linked.yaml': scene('link/cube.obj'),
    'writes.yaml': scene('cube.obj', 'link/new/a.svg'),
  });
  symlinkSync(path('../outside'), path('link'));
  for (const name of ['up', 'linked', 'writes']) {
    expect(await run(`render ${name}.yaml`)).toMatchObject({ status: 1, stderr: expect.stringContaining('--root') });
  }
  expect(list('../outside')).toEqual(['cube.obj']);
  expect((await run('render up.yaml --root ../outside')).status).toBe(0);
  expect((await run('render ../outside/cube.obj -o b.svg')).status).toBe(0);
});

test('side files are found under another letter case or Unicode form', async () => {
  const { run, picture } = workspace({
    'a.obj': textured('MATERIALS\\Café.mtl'.normalize('NFC')),
    ['Materials/CAFÉ.Mtl'.normalize('NFD')]: 'newmtl skin\nKd 1 1 1\nmap_Kd sKin.png',
    'Materials/SkiN.png': await red(),
  });
  expect(await run('render a.obj --view front --size 64x64 -q')).toMatchObject({ status: 0, stderr: '' });
  const [r, g, b] = (await picture('a.png')).at(20, 44);
  expect(r).toBeGreaterThan(Math.max(g, b) + 40);
});

test('figures go where the scene file says, or where -o does', async () => {
  const { run, list } = workspace({
    'guide/pair.obj': PAIR,
    'guide/guide.yaml': `version: 1\nmodels: [{source: pair.obj}]\nfigures:
      - { name: whole, output: "figures/{name}.svg" }
      - { name: ../top, view: top, output: figures/plan.dxf }`,
  });
  await run('render guide/guide.yaml');
  expect(list('guide/figures')).toEqual(['plan.dxf', 'whole.svg']);
  await run('render guide/guide.yaml -o out/{name}.pdf');
  expect(list('out')).toEqual(['.._top.pdf', 'whole.pdf']);
});

test.skipIf(process.platform === 'win32')(
  'a write that fails leaves the old file, and one that works keeps its mode',
  async () => {
    const { run, folder, path, text, list } = workspace({ 'cube.obj': CUBE, 'cube.svg': 'old' });
    chmodSync(path('cube.svg'), 0o600);
    for (const output of ['cube.svg', 'new/folder/cube.svg']) {
      const full = await start(['sh', '-c', `ulimit -f 0; exec node ${CLI} render cube.obj -o ${output}`], folder)
        .ended;
      expect(full).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(`Cannot write ${output}: file too large`),
      });
    }
    expect([text('cube.svg'), list()]).toEqual(['old', ['cube.obj', 'cube.svg']]);
    await run('render cube.obj -o cube.svg');
    expect([text('cube.svg').includes('<svg'), statSync(path('cube.svg')).mode & 0o777]).toEqual([true, 0o600]);
  },
);

test('--watch redraws what changed, and outlives a bad save', async () => {
  const { begin, write, path, text } = workspace({ 'a.obj': CUBE, 'b.obj': CUBE });
  const { printed } = begin('render a.obj b.obj --watch -o {name}.svg');
  const round = (count: number) =>
    expect.poll(() => printed.stderr.match(/watching/g)?.length, { timeout: 30_000 }).toBe(count);
  await round(1);
  write('a.obj', '');
  await round(2);
  expect(text('a.svg')).toContain('Cube');
  write('saved', PAIR);
  renameSync(path('saved'), path('a.obj'));
  await round(3);
  expect(text('a.svg')).toContain('Knob');
  expect(printed.stderr.match(/wrote \S+|error/g)).toEqual(['wrote a.svg', 'wrote b.svg', 'error', 'wrote a.svg']);
});

test("--watch follows a STEP part's own file, and one beyond the fence is not read", async () => {
  const part = (file: string) => ({ product: { name: file, file }, at: [0, 0, 0] });
  const leg = (at: number[]) => stepText({ name: 'Leg', solids: [{ shape: box('') }, { shape: box('', at) }] });
  const top = stepText({ name: 'Top', children: [part('leg.stp'), part('../far.stp')] });
  const { begin, write, text } = workspace({
    'top.step': top,
    'leg.stp': leg([0, 0, 5]),
    '../far.stp': leg([5, 0, 0]),
  });
  const { printed } = begin('render top.step --watch -o a.svg');
  const round = (count: number) =>
    expect.poll(() => printed.stderr.match(/watching/g)?.length, { timeout: 60_000 }).toBe(count);
  await round(1);
  expect(printed.stderr).toMatch(/needs \.\.\/far.stp: .* lies outside/);
  const before = text('a.svg');
  write('leg.stp', leg([0, 0, 9]));
  await round(2);
  expect(text('a.svg')).not.toBe(before);
});

test('a STEP file is tessellated once for its content, and a damaged entry is rebuilt', async () => {
  const step = readFileSync('examples/models/bearing-bracket.step');
  const { run, cache } = workspace({ 'a.step': step, 'renamed.STEP': step });
  const first = JSON.parse((await run('info a.step --json')).stdout);
  const entry = join(cache, readdirSync(cache)[0]);
  const [{ ino }, sound, entries] = [statSync(entry), readFileSync(entry), readdirSync(cache)];
  expect(JSON.parse((await run('info renamed.STEP --json')).stdout)).toEqual({ ...first, name: 'renamed' });
  expect([readdirSync(cache), statSync(entry).ino]).toEqual([entries, ino]);

  writeFileSync(entry, Buffer.from(sound).fill(7, sound.length - 999));
  expect(JSON.parse((await run('info a.step --json')).stdout)).toEqual(first);
  expect(readFileSync(entry).subarray(-999)).toEqual(sound.subarray(-999));
});

test('{frame} numbers the frames, but not when it is part of a name', async () => {
  const { run, list } = workspace({ 'a{frame}.obj': CUBE });
  await run('render a{frame}.obj --turntable --duration 1 --fps 2 -o out/{name}-{frame}.svg');
  expect(list('out')).toEqual(['a(frame)-0001.svg', 'a(frame)-0002.svg']);
});
