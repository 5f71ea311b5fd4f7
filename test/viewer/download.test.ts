import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addressOf, download, fileNameAt } from '../../src/viewer/engine/download.js';
import { CUBE } from '../support/workspace.js';
import { listen } from './support.js';

const FILES = {
  '/api/1': readFileSync('examples/models/aeroplane.glb'),
  '/api/2': '{ "asset": { "version": "2.0" } }',
  '/api/3': '{"models": [], "version": 1}',
  '/api/4': '\ufeff# A scene\r\nversion: 1\r\n',
  '/get.php?id=5': 'ISO-10303-21;\nHEADER;',
  '/v2/cube.obj': CUBE,
  '/v2/cube%20%231.mtl?v=3': 'newmtl steel',
};

async function fetched(path: string) {
  const origin = await listen(({ url = '' }, response) => {
    if (url === '/latest') response.writeHead(302, { location: '/v2/cube.obj' }).end();
    else response.writeHead(url in FILES ? 200 : 404).end(FILES[url]);
  });
  return download(new URL(path, origin), () => undefined);
}

test.each([
  ['https://a.test/m/Geh%C3%A4use%20%231.STEP?sig=a.b#top', 'Gehäuse #1.STEP'],
  ['https://a.test/100%.stl', '100%.stl'],
  ['https://a.test/download?id=7#part.3mf', 'part.3mf'],
  ['blob:https://a.test/0f-1e#part.glb', 'part.glb'],
])('%s is called %s', (address, name) => {
  expect(fileNameAt(new URL(address))).toBe(name);
});

test.each([
  ['/api/1', '1.glb'],
  ['/api/2', '2.glb'],
  ['/api/3', '3.yaml'],
  ['/api/4', '4.yaml'],
  ['/get.php?id=5', 'get.php.step'],
])('%s is known by its content as %s', async (path, name) => {
  expect((await fetched(path)).name).toBe(name);
});

test('side files are looked for where a redirect leads, and an error names the address without its query', async () => {
  const { name, resolver, address } = await fetched('/latest');
  const textOf = async (path: string) => new TextDecoder().decode(await resolver.read(path));
  expect([name, await textOf(name), await textOf('cube #1.mtl?v=3')]).toEqual(['cube.obj', CUBE, 'newmtl steel']);
  await expect(resolver.read('../0.bin?sig=x')).rejects.toThrow(`${address.origin}/0.bin answers 404, not found.`);
});

test.each(['//b.test/a.glb', 'https://b.test/a.glb', '\\\\b.test/a.glb'])('%s stays on the origin', (path) => {
  expect(addressOf(path, new URL('https://a.test/m/scene.yaml')).origin).toBe('https://a.test');
});
