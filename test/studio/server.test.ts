import { once } from 'node:events';
import { rmSync, statSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { CUBE, workspace } from '../support/workspace.js';
import { eventually, serve } from './support.js';

const FILES = {
  'a.yaml': 'version: 1\nmodels: [{ source: cad/cube.obj }, { source: ../outside.stl }]\nexplode: far\n',
  'cad/cube.obj': `mtllib cube.mtl\n${CUBE}`,
  'cad/cube.mtl': 'newmtl a\n',
  'cad/private.obj': CUBE,
  '../outside.stl': 'solid private',
};

const WORK = '/work?id=0123456789abcdef';

async function statusOf(url: string, path: string, options = {}) {
  const query = new URL(url).search.replace('?', path.includes('?') ? '&' : '?');
  const [response] = await once(request(url, { path: path + query, ...options }).end(), 'response');
  response.destroy();
  return response.statusCode;
}

test('it serves the app and the files that the scene uses, even one with a mistake, and no others', async () => {
  const { url, path } = await serve(FILES, 'a.yaml');
  const file = (name: string) => `/file?${new URLSearchParams({ path: name })}`;
  for (const served of ['/', ...['a.yaml', 'cad/cube.obj', 'cad/cube.mtl'].map(file)]) {
    expect(await statusOf(url, served), served).toBe(200);
  }
  const others = ['cad/private.obj', '../outside.stl', path('../outside.stl'), 'cad'].map(file);
  for (const refused of [...others, '/a.yaml', '/../cli.js', '/assets/..%2f..%2fcli.js', '/%', '//']) {
    expect(await statusOf(url, refused), refused).toBe(404);
  }
  rmSync(path('cad/cube.mtl'));
  symlinkSync(path('../outside.stl'), path('cad/cube.mtl'));
  expect(await statusOf(url, file('cad/cube.mtl'))).toBe(404);
});

test('it refuses a foreign Host or Origin, and all but reading', async () => {
  const { url } = await serve(FILES, 'a.yaml');
  const { port, origin } = new URL(url);
  for (const path of ['/', '/changes', '/file?path=a.yaml']) {
    for (const headers of [{ host: `other.test:${port}` }, { origin: 'http://other.test' }, { origin: 'null' }]) {
      expect(await statusOf(url, path, { headers })).toBe(403);
    }
    expect(await statusOf(url, path, { headers: { origin } })).toBe(200);
    expect(await statusOf(url, path, { headers: { host: `localhost:${port}` } })).toBe(200);
    expect(await statusOf(url, path, { method: 'PUT' })).toBe(405);
  }
});

test("without this run's secret it gives the app, and nothing of the user's", async () => {
  const { url, again } = await serve(FILES, 'a.yaml');
  const { origin, search } = new URL(url);
  const otherRun = new URL(await again('a.yaml')).search;
  for (const query of ['', '?token=', search.slice(0, -1), otherRun]) {
    const address = `${origin}/${query}`;
    expect(await statusOf(address, '/')).toBe(200);
    for (const path of ['/changes', '/file?path=a.yaml', '/work'])
      expect(await statusOf(address, path), path).toBe(403);
    for (const method of ['PUT', 'DELETE']) expect(await statusOf(address, WORK, { method })).toBe(403);
    expect(await (await fetch(`${origin}/session.json${query}`)).json()).toEqual({ isLocked: true });
  }
});

test.runIf(process.platform === 'linux')('the address in the process list gives the secret only once', async () => {
  const { write, env, path, begin, list, text } = workspace();
  write('browser', '#!/bin/sh\necho "$1" > draft && mv draft address\n', 0o755);
  Object.assign(env, { BROWSER: path('browser'), XDG_CURRENT_DESKTOP: 'X-Generic', DISPLAY: '', WAYLAND_DISPLAY: '' });
  const { printed } = begin('studio --port 0');
  await eventually(list).toContain('address');
  const [launched, url] = [text('address').trim(), printed.stdout.trim()];
  expect(launched).not.toContain(new URL(url).searchParams.get('token'));
  expect([(await fetch(launched)).url, (await fetch(launched)).url]).toEqual([url, launched]);
});

test('kept edits go to a folder that only the user can read, and nowhere else', async () => {
  const { url, cache, list, write } = await serve();
  const call = (path: string, method = 'GET', body?: string) =>
    fetch(new URL(`${path}${new URL(url).search.replace('?', '&')}`, url), { method, body });
  expect((await call(WORK, 'PUT', '{"a":1}')).status).toBe(204);
  expect((await call('/work?id=../a', 'PUT', '{}')).status).toBe(400);
  expect(await statusOf(url, WORK, { method: 'PUT', headers: { 'content-length': 2 ** 26 } })).toBe(413);
  expect([list(cache), statSync(`${cache}/studio`).mode & 0o777]).toEqual([['studio'], 0o700]);
  write(`${cache}/studio/${'f'.repeat(16)}.json`, '{"cut off');
  expect(await (await call('/work?')).json()).toEqual([{ a: 1 }]);
  await call(WORK, 'DELETE');
  expect(await (await call('/work?')).json()).toEqual([]);
});

test('a missing file, a taken port and a mistyped port each get one line', async () => {
  const { port } = new URL((await serve()).url);
  const { run } = workspace();
  expect(await run('studio none.step --no-open')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: none\.step.*\n$/),
  });
  expect(await run(`studio --port ${port} --no-open`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Port ${port}`),
  });
  expect(await run('studio --port 70000')).toMatchObject({ status: 2 });
});
