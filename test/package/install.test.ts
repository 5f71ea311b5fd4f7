import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright';
import sirv from 'sirv';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { findBrowser } from '../../src/node/browser/find.js';
import { agreement, CUBE, readPicture, start } from '../support/workspace.js';

const INSTALL = ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund'];
const SLOW_MS = 900_000;
const [, OLDEST, NEWEST_NEXT] = /^>=0\.(\d+)\.0 <0\.(\d+)\.0$/.exec(manifest.peerDependencies.three) ?? [];
const NEWEST = String(Number(NEWEST_NEXT) - 1);

const base = mkdtempSync(join(tmpdir(), 'inkwright-package-'));
const [source, packed, fromGit] = ['source', 'packed', 'from-git'].map((name) => join(base, name));
const env = { INKWRIGHT_CACHE: join(base, 'cache') };
const tool = (name: string) => resolve('node_modules/.bin', name);
afterAll(() => rmSync(base, { recursive: true, force: true }));

async function run(folder: string, ...command: string[]) {
  const { status, stdout, stderr } = await start(command, folder, env).ended;
  expect(status, `${command.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

async function installInto(folder: string, ...packages: string[]) {
  cpSync('test/package/app', folder, { recursive: true });
  for (const model of ['gearbox.step', 'aeroplane.glb']) cpSync(`examples/models/${model}`, join(folder, model));
  writeFileSync(join(folder, 'cube.obj'), CUBE);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  await run(folder, ...INSTALL, ...packages);
}

/** What one of the app's pages reports. */
async function drawnBy(folder: string, path: string) {
  const server = createServer(sirv(folder, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--enable-unsafe-swiftshader'] });
  try {
    const page = await browser.newPage();
    const failure = new Promise<never>((_, fail) =>
      page.on('pageerror', fail).on('console', (line) => line.type() === 'error' && fail(new Error(line.text()))),
    );
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`, { waitUntil: 'commit' });
    const result = page.locator('body[data-result]').getAttribute('data-result', { timeout: SLOW_MS });
    return JSON.parse((await Promise.race([result, failure])) ?? '');
  } finally {
    await browser.close();
    server.close();
  }
}

function expectRedCubeWithBlueLines({ technical, swapped }: Record<string, number[]>) {
  // The app's own style swaps red and blue.
  expect(swapped.filter((value, at) => Math.abs(value - technical[at % 2 ? at : at ^ 2]) > 1)).toEqual([]);
  const pixels = Array.from({ length: technical.length / 4 }, (_, at) => technical.slice(4 * at, 4 * at + 3));
  expect(pixels.filter(([r, g, b]) => r > Math.max(g, b) + 40).length).toBeGreaterThan(2000);
  expect(pixels.filter(([r, g, b]) => b > Math.max(r, g) + 200).length).toBeGreaterThan(400);
}

// The working tree as a repository of its own, since building in place would pull dist from under the other tests.
beforeAll(async () => {
  const files = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(source, file));
  await run(source, 'git', 'init', '--quiet');
  await run(source, 'git', 'add', '.');
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  await run(source, 'git', ...identity, 'commit', '--quiet', '-m', 'Test');
  await installInto(fromGit, `git+${pathToFileURL(source)}`);

  cpSync('dist', join(source, 'dist'), { recursive: true });
  await run(source, 'npm', 'pkg', 'delete', 'scripts.prepare');
  const [{ filename }] = JSON.parse(await run(source, 'npm', 'pack', '--json'));
  await installInto(packed, join(source, filename), `three@0.${NEWEST}`, `@types/three@0.${NEWEST}`);
}, SLOW_MS);

describe.each([
  ['npm pack', packed, 'gearbox.step'],
  ['a git URL', fromGit, 'aeroplane.glb'],
])('installed from %s', (_, folder, model) => {
  const inkwright = join(folder, 'node_modules/.bin/inkwright');

  test('it draws PNG, SVG and PDF', async () => {
    for (const output of ['a.png', 'a.svg', 'a.pdf']) {
      await run(folder, inkwright, 'render', model, '--size', '320x240', '--callouts', '-o', output);
    }
    expect(new Set((await readPicture(join(folder, 'a.png'))).data).size).toBeGreaterThan(200);
    expect(readFileSync(join(folder, 'a.svg'), 'utf8')).toMatch(/data-part=.*<text/s);
    expect(readFileSync(join(folder, 'a.pdf'), 'latin1')).toMatch(/^%PDF-.*%%EOF/s);
  });

  test('it serves the studio', async () => {
    const { child, printed } = start([inkwright, 'studio', 'cube.obj', '--port', '0', '--no-open'], folder, env);
    onTestFinished(() => void child.kill());
    await expect.poll(() => printed.stdout, { timeout: 60_000 }).toMatch(/http:\S+\n/);
    const address = /http:\S+/.exec(printed.stdout)?.[0] as string;
    const [, script] = /<script[^>]+src="(.+?)"/.exec(await (await fetch(address)).text()) ?? [];
    expect((await fetch(new URL(script, address))).headers.get('content-type')).toMatch(/javascript/);
  });
});

test('publint finds nothing', async () => {
  const tarball = readdirSync(source).find((name) => name.endsWith('.tgz')) as string;
  expect(await run(source, tool('publint'), 'run', tarball, '--strict')).toContain('All good');
});

test('the licences of what is built in come with it', () => {
  const notices = readFileSync(join(packed, 'node_modules/inkwright/dist/licenses.md'), 'utf8');
  for (const text of [
    '## three ',
    'GNU LESSER GENERAL PUBLIC LICENSE',
    'SIL OPEN FONT LICENSE',
    'Apache License',
    'Arseny Kapoulkine',
    'For Zstandard software',
    'Open CASCADE exception (version 1.0)',
  ]) {
    expect(notices).toContain(text);
  }
});

test.each(['nodenext', 'preserve'])('the entries have types, with "module": "%s"', async (module) => {
  const compilerOptions = { module, target: 'es2023', strict: true, noEmit: true, skipLibCheck: true };
  writeFileSync(join(packed, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['typed.ts'] }));
  expect(await run(packed, tool('tsc'), '-p', '.')).toBe('');
});

test('a Vite app draws, and bundles no loader, schema or Node code', async () => {
  await run(packed, tool('vite'), 'build', '--sourcemap');
  const assets = join(packed, 'dist/assets');
  const [script, map, ...others] = readdirSync(assets).sort();
  const { sources, sourcesContent } = JSON.parse(readFileSync(join(assets, map), 'utf8'));
  const packages = new Set(sources.join('\n').match(/(?<=node_modules\/)[^/]+/g));
  const folders = new Set<string>(sourcesContent.join('\n').match(/(?<=^\/\/ src\/)\w+(?=\/)/gm));
  expect([others, packages]).toEqual([[], new Set(['inkwright', 'three'])]);
  const rooms = ['render', 'io', 'cad', 'parse', 'export', 'documents', 'node'];
  expect(rooms.filter((room) => folders.has(room))).toEqual(['render']);
  // Half of it is three.
  expect(statSync(join(assets, script)).size).toBeLessThan(1_200_000);
  expectRedCubeWithBlueLines((await drawnBy(join(packed, 'dist'), 'index.html')).pictures);
});

test('esbuild bundles figures for a browser with no settings', async () => {
  writeFileSync(join(packed, 'live.js'), "export { drawScene, loadModel } from 'inkwright/figure';");
  await run(packed, tool('esbuild'), 'live.js', '--bundle', '--format=esm', '--outfile=live.bundle.js');
});

test(
  'a Vite app reads STEP and writes the picture that the command line does',
  async () => {
    await run(packed, tool('vite'), 'build', 'figure');
    const { png, pdf } = await drawnBy(join(packed, 'figure/dist'), 'index.html');
    await run(packed, 'npx', 'inkwright', ...'render gearbox.step --size 320x240 --callouts -o same.png'.split(' '));
    const [inPage, inNode] = [await readPicture(Buffer.from(png)), await readPicture(join(packed, 'same.png'))];
    expect(agreement(inPage, inNode, 2)).toBeGreaterThan(0.999);
    expect(Buffer.from(pdf).toString('latin1')).toMatch(/^%PDF-.*\/Image.*%%EOF/s);
  },
  SLOW_MS,
);

test(
  'an import map and a Node program draw alike on the newest and the oldest three',
  async () => {
    const drawn = [];
    for (const revision of [NEWEST, OLDEST]) {
      await run(packed, ...INSTALL, `three@0.${revision}`);
      expect(JSON.parse(await run(packed, 'node', 'program.js'))).toEqual({ file: 'program.svg', agree: true });
      const page = await drawnBy(packed, 'plain.html');
      expect(page.revision).toBe(revision);
      expectRedCubeWithBlueLines(page.pictures);
      drawn.push(page.pictures);
    }
    for (const [style, data] of Object.entries<number[]>(drawn[0])) {
      expect(agreement({ data }, { data: drawn[1][style] }, 2), style).toBeGreaterThan(0.999);
    }
  },
  SLOW_MS,
);
