import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { type Browser, chromium } from 'playwright';
import sirv from 'sirv';
import { globSync } from 'tinyglobby';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { findBrowser } from '../../src/node/browser/find.js';
import { QUICKEST_DRIVER } from '../support/drivers.js';
import { agreement, CUBE, readPicture, start } from '../support/workspace.js';

const SLOW_MS = 900_000;
const [, OLDEST, NEWEST_NEXT] = /^>=0\.(\d+)\.0 <0\.(\d+)\.0$/.exec(manifest.peerDependencies.three) ?? [];
const NEWEST = String(Number(NEWEST_NEXT) - 1);

const base = mkdtempSync(join(tmpdir(), 'inkwright-package-'));
const [source, app] = ['source', 'app'].map((name) => join(base, name));
const installed = join(app, 'node_modules/inkwright');
const inkwright = join(app, 'node_modules/.bin/inkwright');
const tarball = join(source, `inkwright-${manifest.version}.tgz`);
const env = { INKWRIGHT_CACHE: join(base, 'cache'), INKWRIGHT_BROWSER_FLAGS: QUICKEST_DRIVER.join(' ') };
const tool = (name: string) => resolve('node_modules/.bin', name);
let browser: Browser;

async function run(folder: string, ...command: string[]) {
  const { status, stdout, stderr } = await start(command, folder, env).ended;
  expect(status, `${command.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** What one of the app's pages reports. */
async function drawnBy(folder: string, path: string) {
  const server = createServer(sirv(folder, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const page = await browser.newPage();
  try {
    const failure = new Promise<never>((_, fail) =>
      page.on('pageerror', fail).on('console', (line) => line.type() === 'error' && fail(new Error(line.text()))),
    );
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`, { waitUntil: 'commit' });
    const result = page.locator('body[data-result]').getAttribute('data-result', { timeout: SLOW_MS });
    return JSON.parse((await Promise.race([result, failure])) ?? '');
  } finally {
    await page.close();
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

// The package builds itself from the tracked files alone, as it does when npm installs it from git. That is done in a
// copy, since building in place would pull dist from under the other tests.
beforeAll(async () => {
  const files = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(source, file));
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'), 'junction');
  await run(source, 'npm', 'pack', '--silent');

  cpSync('test/package/app', app, { recursive: true });
  for (const model of ['models/bearing-bracket.step', 'lights/knot.glb', 'models/bear.glb']) {
    cpSync(`examples/${model}`, join(app, basename(model)));
  }
  writeFileSync(join(app, 'cube.obj'), CUBE);
  writeFileSync(join(app, 'package.json'), '{ "type": "module" }');
  const threes = [`three@0.${NEWEST}`, `@types/three@0.${NEWEST}`, `oldest-three@npm:three@0.${OLDEST}`];
  await run(app, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', tarball, ...threes);
  browser = await chromium.launch({ executablePath: findBrowser(), args: QUICKEST_DRIVER });
}, SLOW_MS);

afterAll(async () => {
  await browser?.close();
  rmSync(base, { recursive: true, force: true });
});

test('each WebAssembly file and font is there once, as it is or in base64', () => {
  const read = (folder: string, patterns: string[]) =>
    globSync(patterns, { cwd: folder }).map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));
  const files = read(installed, ['**']);
  const others = read(join(app, 'node_modules'), ['**/*.{wasm,ttf}', '!{inkwright,three,oldest-three}/**']);
  for (const original of [
    'occt-import-js/dist/occt-import-js.wasm',
    'draco3d/draco_decoder.wasm',
    'three/examples/jsm/libs/basis/basis_transcoder.wasm',
    'harfbuzzjs/dist/harfbuzz-subset.wasm',
    '@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf',
    '@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf',
  ]) {
    // It starts at a multiple of three bytes, so its base64 is a piece of the whole file's.
    const piece = readFileSync(`node_modules/${original}`).subarray(150_000, 150_300);
    const holders = [...files, ...others].filter(
      ({ bytes }) => bytes.includes(piece) || bytes.includes(piece.toString('base64')),
    );
    expect(
      holders.map(({ name }) => name),
      original,
    ).toHaveLength(1);
  }
  const large = files.filter(({ bytes }) => bytes.length > 200_000);
  const copies = large.filter((file) => large.some((other) => other !== file && other.bytes.equals(file.bytes)));
  expect(copies.map(({ name }) => name)).toEqual([]);
});

test('it draws SVG and PDF, and unpacks Draco', async () => {
  for (const output of ['a.svg', 'a.pdf']) await run(app, inkwright, 'render', 'cube.obj', '--callouts', '-o', output);
  expect(readFileSync(join(app, 'a.svg'), 'utf8')).toMatch(/data-part=.*<text/s);
  expect(readFileSync(join(app, 'a.pdf'), 'latin1')).toMatch(/^%PDF-.*%%EOF/s);
  expect(await run(app, inkwright, 'info', 'knot.glb')).toContain('64,000');
});

test('it serves the studio', async () => {
  const { child, printed } = start([inkwright, 'studio', 'cube.obj', '--port', '0', '--no-open'], app, env);
  onTestFinished(() => void child.kill());
  await expect.poll(() => printed.stdout, { timeout: 60_000 }).toMatch(/http:\S+\n/);
  const address = /http:\S+/.exec(printed.stdout)?.[0] as string;
  const [, script] = /<script[^>]+src="(.+?)"/.exec(await (await fetch(address)).text()) ?? [];
  expect((await fetch(new URL(script, address))).headers.get('content-type')).toMatch(/javascript/);
});

test('publint finds nothing', async () => {
  expect(await run(source, tool('publint'), 'run', tarball, '--strict')).toContain('All good');
});

test('the licences of what is built in come with it', () => {
  const notices = readFileSync(join(installed, 'dist/licenses.md'), 'utf8');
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
  writeFileSync(join(app, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['typed.ts'] }));
  expect(await run(app, tool('tsc'), '-p', '.')).toBe('');
});

let viteApp: Promise<string> | undefined;
const buildViteApp = () => (viteApp ??= run(app, tool('vite'), 'build', '--sourcemap'));

test('a Vite app bundles no loader, schema or Node code', async () => {
  await buildViteApp();
  const assets = join(app, 'dist/assets');
  const [script, map, ...others] = readdirSync(assets).sort();
  const { sources, sourcesContent } = JSON.parse(readFileSync(join(assets, map), 'utf8'));
  const packages = new Set(sources.join('\n').match(/(?<=node_modules\/)[^/]+/g));
  const folders = new Set<string>(sourcesContent.join('\n').match(/(?<=^\/\/ src\/)\w+(?=\/)/gm));
  expect([others, packages]).toEqual([[], new Set(['inkwright', 'three'])]);
  const rooms = ['render', 'io', 'cad', 'parse', 'export', 'documents', 'node'];
  expect(rooms.filter((room) => folders.has(room))).toEqual(['render']);
  // Half of it is three, and a quarter the hidden lines, which a final picture inks.
  expect(statSync(join(assets, script)).size).toBeLessThan(1_200_000);
});

test('esbuild bundles figures and their font for a browser with no settings', async () => {
  await run(app, tool('esbuild'), 'labels.js', '--bundle', '--format=esm', '--outfile=labels.bundle.js');
  expect((await drawnBy(app, 'bundled.html')).svg).toMatch(/@font-face.*base64,[\w+/]{1000}.*<text/s);
});

test('a Vite app reads STEP and writes the picture that the command line does', { timeout: SLOW_MS }, async () => {
  await run(app, tool('vite'), 'build', 'figure');
  const { png, pdf } = await drawnBy(join(app, 'figure/dist'), 'index.html');
  await run(app, inkwright, ...'render bearing-bracket.step --size 320x240 --callouts -o same.png'.split(' '));
  const [inPage, inNode] = [await readPicture(Buffer.from(png)), await readPicture(join(app, 'same.png'))];
  expect(new Set(inNode.data).size).toBeGreaterThan(200);
  expect(agreement(inPage, inNode, 2)).toBeGreaterThan(0.999);
  expect(Buffer.from(pdf).toString('latin1')).toMatch(/^%PDF-.*\/Image.*%%EOF/s);
});

test('pages and Node programs draw alike on the newest and the oldest three', { timeout: SLOW_MS }, async () => {
  const runProgram = async () =>
    expect(JSON.parse(await run(app, 'node', 'program.js'))).toEqual({ file: 'program.svg', agree: true });
  await buildViteApp();
  await runProgram();
  const bundled = await drawnBy(join(app, 'dist'), 'index.html');

  rmSync(join(app, 'node_modules/three'), { recursive: true });
  renameSync(join(app, 'node_modules/oldest-three'), join(app, 'node_modules/three'));
  await runProgram();
  const byImportMap = await drawnBy(app, 'plain.html');

  expect([bundled.revision, byImportMap.revision]).toEqual([NEWEST, OLDEST]);
  for (const { pictures } of [bundled, byImportMap]) expectRedCubeWithBlueLines(pictures);
  for (const [style, data] of Object.entries<number[]>(bundled.pictures)) {
    expect(agreement({ data }, { data: byImportMap.pictures[style] }, 2), style).toBeGreaterThan(0.999);
  }
});
