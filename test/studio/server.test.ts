import { once } from 'node:events';
import { rmSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { CUBE, workspace } from '../support/workspace.js';
import { serve } from './support.js';

const FILES = {
  'a.yaml': 'version: 1\nmodels: [{ source: cad/cube.obj }, { source: ../outside.stl }]\nexplode: far\n',
  'cad/cube.obj': `mtllib cube.mtl\n${CUBE}`,
  'cad/cube.mtl': 'newmtl a\n',
  'cad/private.obj': CUBE,
  '../outside.stl': 'solid private',
};

async function statusOf(url: string, path: string, options = {}) {
  const [response] = await once(request(url, { path, ...options }).end(), 'response');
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
