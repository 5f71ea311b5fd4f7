import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';
import { QUICKEST_DRIVER } from './drivers.js';

export const CLI = resolve('dist/cli.cjs');

/** Starts a program, and gathers what it prints. */
export function start(command: string[], cwd: string, env: Record<string, string> = {}) {
  const child = spawn(command[0], command.slice(1), { cwd, env: { ...process.env, ...env } });
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      printed[name] += text;
    });
  }
  const ended = new Promise<{ status: number | string | null } & typeof printed>((done, fail) => {
    child.on('error', fail).on('close', (status, signal) => done({ status: status ?? signal, ...printed }));
  });
  return { child, printed, ended };
}

/** A working folder with these files in it, in which the built command line runs with a cache and TMPDIR of its own. */
export function workspace(files: Record<string, string | Uint8Array> = {}, givenCache?: string) {
  const base = mkdtempSync(join(tmpdir(), 'ink-'));
  const [folder, temporary] = ['work', 'tmp'].map((name) => join(base, name));
  const cache = givenCache ?? join(base, 'cache');
  for (const made of [folder, temporary]) mkdirSync(made);
  onTestFinished(() => rmSync(base, { recursive: true, force: true }));

  const path = (name: string) => resolve(folder, name);
  const write = (name: string, content: string | Uint8Array, mode?: number) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content, { mode });
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  // Node's compile cache would otherwise pass for a stray temporary file.
  const env: Record<string, string> = { TMPDIR: temporary, INKWRIGHT_CACHE: cache, NODE_DISABLE_COMPILE_CACHE: '1' };
  env.INKWRIGHT_BROWSER_FLAGS = QUICKEST_DRIVER.join(' ');
  const begin = (words: string | string[]) => {
    const started = start([process.execPath, CLI, ...(Array.isArray(words) ? words : words.split(' '))], folder, env);
    onTestFinished(() => void started.child.kill());
    return started;
  };
  return {
    folder,
    temporary,
    cache,
    env,
    path,
    write,
    begin,
    run: (words: string | string[]) => begin(words).ended,
    remove: (name: string) => rmSync(path(name)),
    text: (name: string) => readFileSync(path(name), 'utf8'),
    list: (name = '.') => readdirSync(path(name)).sort(),
    picture: (name: string) => readPicture(path(name)),
  };
}

/** For a test that is not about reading: a CAD body is tessellated once in a run. */
export const warmWorkspace = (files = {}) => workspace(files, process.env.INKWRIGHT_CACHE);

export async function readPicture(input: string | Uint8Array, page?: number) {
  const { data, info } = await sharp(input, { page, limitInputPixels: false })
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const at = (x: number, y: number) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
  return { data, width, height, at };
}

/** The share of pixels on which two pictures of one size agree within `tolerance` in every channel. */
export function agreement(a: { data: ArrayLike<number> }, b: { data: ArrayLike<number> }, tolerance: number) {
  if (a.data.length !== b.data.length) return 0;
  let agreeing = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    let difference = 0;
    for (let i = at; i < at + 4; i++) difference = Math.max(difference, Math.abs(a.data[i] - b.data[i]));
    if (difference <= tolerance) agreeing++;
  }
  return agreeing / (a.data.length / 4);
}

/** Boxes as an OBJ file: each a name, its least corner and its side. */
export function boxesObj(...boxes: [string, number[], number][]) {
  const faces = ['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'];
  const lines = boxes.flatMap(([name, corner, side], box) => [
    `o ${name}`,
    ...Array.from({ length: 8 }, (_, i) => `v ${corner.map((at, axis) => at + ((i >> axis) & 1) * side).join(' ')}`),
    ...faces.map((face) => `f ${face.replace(/\d/g, (vertex) => String(Number(vertex) + 8 * box))}`),
  ]);
  return `${lines.join('\n')}\n`;
}

export const CUBE = boxesObj(['Cube', [0, 0, 0], 10]);
export const PAIR = boxesObj(['Base', [0, 0, 0], 10], ['Knob', [14, 0, 0], 4]);
