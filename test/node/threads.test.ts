import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Mesh, TorusKnotGeometry } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { expect, test } from 'vitest';
import { CUBE, start, workspace } from '../support/workspace.js';

/** Prints all that happens in its order, and how many threads it has started. */
const PROGRAM = `
  import { render } from '${pathToFileURL(resolve('dist/node.js'))}';
  const events = [];
  let threads = 0;
  process.on('worker', () => threads++);
  const [onWarning, onWritten, onError] = ['warning', 'wrote', 'error'].map((kind) => (what) => events.push(kind + ' ' + what));
  await render(process.argv.slice(2), 'out/{name}.svg', { overrides: { size: '200x150' }, onWarning, onWritten, onError });
  console.log(JSON.stringify({ events, threads }));
`;

test('a batch gives the same files and messages in the same order on one, two and three threads, and ends', async () => {
  const knot = new STLExporter().parse(new Mesh(new TorusKnotGeometry(10, 3, 1000, 50)), { binary: true });
  // The first model and the number of the others make the batch look long.
  const models = { 'knot.stl': new Uint8Array(knot.buffer) };
  for (let at = 0; at < 81; at++) models[`${at}.obj`] = [CUBE, '', `mtllib missing.mtl\nusemtl a\n${CUBE}`][at % 3];
  const runs = [];
  for (const count of ['1', '2', '3']) {
    const { folder, env, list, text } = workspace({ ...models, 'program.mjs': PROGRAM });
    const command = [process.execPath, 'program.mjs', ...Object.keys(models)];
    const { status, stdout, stderr } = await start(command, folder, { ...env, INKWRIGHT_WORKERS: count }).ended;
    expect([status, stderr]).toEqual([0, '']);
    runs.push({ ...JSON.parse(stdout), files: list('out').map((name) => text(`out/${name}`)) });
  }
  expect(runs[0].events.slice(1, 5).map((event) => event.split(' ')[0])).toEqual([
    'wrote',
    'error',
    'warning',
    'wrote',
  ]);
  expect(runs).toEqual([0, 1, 2].map((threads) => ({ ...runs[0], threads })));
});

test('a number of workers that is none is refused before anything is drawn', async () => {
  const { env, run, list } = workspace({ 'a.obj': CUBE });
  env.INKWRIGHT_WORKERS = 'many';
  const { status, stderr } = await run('render a.obj -o a.svg');
  expect([status, stderr, list()]).toEqual([2, expect.stringContaining('INKWRIGHT_WORKERS is "many"'), ['a.obj']]);
});
