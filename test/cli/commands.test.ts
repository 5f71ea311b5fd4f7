import { readFileSync } from 'node:fs';
import type { Profiler } from 'node:inspector';
import { describe, expect, test } from 'vitest';
import { STYLES } from '../../src/styles/index.js';
import { CLI, CUBE, PAIR, start, workspace } from '../support/workspace.js';

describe.each([
  ['render', /missing required argument/],
  ['paint cube.obj', /unknown command/],
  ['render cube.obj --stlye line', /Did you mean --style/],
  ['render cube.obj --style lien', /--style: .*line/],
  ['render cube.obj --size 0x5 --hidden-lines dotted', /--size: .*--hidden-lines: |--hidden-lines: .*--size: /s],
  ['render cube.obj --set lineWidht=2', /--set lineWidht: .*lineWidth/],
  ['render cube.obj -o cube.tiff', /cube.tiff must end in one of/],
  ['render cube.obj -o {nmae}.svg', /\{nmae\}/],
  ['render cube.obj -o {frame}.gif', /holds all frames/],
  ['render cube.obj --turntable -o a.svg', /moving output/],
  ['render cube.obj --root nowhere', /no folder/],
  ['styles lien', /no style "lien"/],
])('inkwright %s', (command, message) => {
  test('is refused as mistyped', async () => {
    const { run, list } = workspace({ 'cube.obj': CUBE });
    expect(await run(command)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
    expect(list()).toEqual(['cube.obj']);
  });
});

test('a bad input gets one line and status 1, with a stack trace only on request', async () => {
  const { run } = workspace({ 'empty.stl': '' });
  for (const name of ['empty.stl', 'missing.stl']) {
    const { status, stderr } = await run(`render ${name} -o a.svg`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^error: ${name}.*\n$`))]);
  }
  expect((await run('render empty.stl -o a.svg --verbose')).stderr).toMatch(/\n\s+at /);
});

test('info gives parts and bounds, and no name steers the terminal', async () => {
  const { run } = workspace({ 'pair.obj': PAIR.replace('Knob', 'Kn\u001b[2Job') });
  expect(JSON.parse((await run('info pair.obj --json')).stdout)).toMatchObject({
    triangles: 24,
    parts: [{ name: 'Base', triangles: 12 }, { triangles: 12 }],
    bounds: { min: [0, 0, 0], max: [18, 10, 10] },
    clips: [],
  });
  const { stdout } = await run('info pair.obj');
  expect(stdout).toMatch(/Size +18 × 10 × 10.*Base +1 +12/s);
  expect(stdout).not.toContain('\u001b');
});

test("styles lists every style, and a style file's parameters", async () => {
  const { run } = workspace({ 'mine.yaml': 'extends: line\nparameters: { lineWidth: 7 }' });
  expect((await run('styles')).stdout.match(/^\S+/gm)).toEqual(Object.keys(STYLES));
  expect((await run('styles mine.yaml')).stdout).toMatch(/lineWidth +width.* 7 /);
});

test('doctor names the driver; with no browser, it and render say what to do, and vectors still work', async () => {
  const { run, env, list } = workspace({ 'cube.obj': CUBE });
  expect(await run('doctor --install')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/GL driver +\w.*GPU +(yes|no).*Missing +nothing/s),
    stderr: '',
  });
  env.INKWRIGHT_BROWSER = './no-browser';
  for (const command of ['doctor', 'render cube.obj --view front,top']) {
    const { status, stderr } = await run(command);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*no-browser.*doctor --install.*\n$/)]);
  }
  expect((await run('render cube.obj -o cube.svg')).status).toBe(0);
  expect(list()).toEqual(['cube.obj', 'cube.svg']);
});

test('part flags reach their parts', async () => {
  const { run, text } = workspace({ 'pair.obj': PAIR });
  await run('render pair.obj --hide K* -o hidden.svg');
  expect(new Set(text('hidden.svg').match(/data-part="\w+"/g))).toEqual(new Set(['data-part="Base"']));
  await run('render pair.obj --callouts --parts-list parts.csv --view front,top -o {view}.svg');
  expect(text('parts.csv')).toMatch(/1,Base,1\r?\n2,Knob,1/);
  expect(text('top.svg').match(/<text/g)).toHaveLength(2);
  const { status, stderr } = await run('render pair.obj --frame Knbo -o a.svg');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/Knbo.*Knob/)]);
});

/** In the program's script, each module is a function that is named by its path. */
const LARGE_MODULES = {
  three: 'three.core.js',
  yaml: 'node_modules/yaml/',
  browser: 'src/node/browser/browser.ts',
  sharp: 'node_modules/sharp/',
};

test('a command runs only the code that it needs', async () => {
  const loadedBy = async (words: string) => {
    const { run, env, path, list, text } = workspace({
      'cube.obj': CUBE,
      's.yaml': 'version: 1\nmodels: [{source: cube.obj}]',
    });
    Object.assign(env, { NODE_V8_COVERAGE: path('coverage'), NODE_DISABLE_COMPILE_CACHE: '1' });
    expect((await run(words)).status).toBe(0);
    const names = list('coverage')
      .flatMap((file): Profiler.ScriptCoverage[] => JSON.parse(text(`coverage/${file}`)).result)
      .flatMap(({ url, functions }) => [
        url,
        ...functions.filter(({ ranges }) => ranges[0].count > 0).map(({ functionName }) => functionName),
      ]);
    return Object.entries(LARGE_MODULES).flatMap(([name, mark]) =>
      names.some((own) => own.includes(mark)) ? name : [],
    );
  };
  expect(readFileSync('dist/program.cjs').includes('THREE.WebGLRenderer:')).toBe(false);
  expect(await loadedBy('--help')).toEqual([]);
  expect(await loadedBy('render cube.obj -o a.svg')).toEqual(['three']);
  expect(await loadedBy('render s.yaml --size 32x32')).toEqual(['three', 'yaml', 'browser', 'sharp']);
});

test.skipIf(process.platform !== 'linux')('a terminal gets a bar during long work', async () => {
  const { folder, env } = workspace({ 'cube.obj': CUBE });
  const command = `node ${CLI} render cube.obj --turntable --duration 4000 --size 64x64 -o {frame}.svg`;
  const { child, printed, ended } = start(['script', '--quiet', '--command', command, '/dev/null'], folder, env);
  await expect.poll(() => printed.stdout, { timeout: 60_000 }).toMatch(/░.* \d+% +cube.obj/);
  child.stdin.end('\u0003');
  await ended;
});

test.skipIf(process.platform === 'win32')('a browser that ends at once is reported', async () => {
  const { run, write, path, env } = workspace({ 'cube.obj': CUBE });
  write('browser', '#!/bin/sh\nexit 3', 0o755);
  env.INKWRIGHT_BROWSER = path('browser');
  const { status, stderr } = await run('render cube.obj');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: The browser .* ended early \(status 3\)/)]);
});

test("a model's name asks for no frames", async () => {
  const { run, list } = workspace({ 'a{frame}.obj': CUBE });
  await run('render a{frame}.obj -o out/{name}.svg');
  expect(list('out')).toEqual(['a(frame).svg']);
});
