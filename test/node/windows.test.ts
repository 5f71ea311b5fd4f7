import { readdirSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { expect, test, vi } from 'vitest';
import { asPathStep } from '../../src/node/files/paths.js';
import { writeWholeFile } from '../../src/node/files/whole-file.js';
import { pathBeside } from '../../src/spec/resolver.js';
import { workspace } from '../support/workspace.js';

const refusal = (syscall: string) => Object.assign(new Error('operation not permitted'), { code: 'EPERM', syscall });

vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  return { ...real, rename: vi.fn(real.rename) };
});

// A folder named `drive` stands for a drive's root.
vi.mock('node:fs', async (original) => {
  const real = await original<typeof import('node:fs')>();
  const mkdirSync: typeof real.mkdirSync = (path, options) => {
    if (String(path).endsWith('drive') && real.existsSync(path)) throw refusal('mkdir');
    return real.mkdirSync(path, options);
  };
  return { ...real, mkdirSync };
});

const NEW = Buffer.from('new');

test("a file is written in a drive's root", async () => {
  const { path, text } = workspace({ 'drive/other': '' });
  await writeWholeFile(path('drive/a.svg'), NEW);
  expect(text('drive/a.svg')).toBe('new');
});

test('a file that a viewer holds for a moment is replaced', async () => {
  const { path, text } = workspace({ 'a.pdf': 'old' });
  vi.mocked(rename).mockRejectedValueOnce(refusal('rename')).mockRejectedValueOnce(refusal('rename'));
  await writeWholeFile(path('a.pdf'), NEW);
  expect(text('a.pdf')).toBe('new');
});

test('a file that stays held is kept, and the error says what to do', async () => {
  const { path, text, folder } = workspace({ 'a.pdf': 'old' });
  vi.mocked(rename).mockRejectedValue(refusal('rename'));
  await expect(writeWholeFile(path('a.pdf'), NEW)).rejects.toThrow(/a.pdf.*another program has it open/);
  vi.mocked(rename).mockReset();
  expect([text('a.pdf'), readdirSync(folder)]).toEqual(['old', ['a.pdf']]);
});

test.each([
  ['//server/share/parts/a.obj', 'a.mtl', '//server/share/parts/a.mtl'],
  ['\\\\server\\share\\a.yaml', '..\\..\\b.stl', '//server/share/b.stl'],
  ['', '//server/share/a.stl', '//server/share/a.stl'],
  ['C:\\a.yaml', '../b.stl', 'C:/b.stl'],
  ['parts/a.obj', 'D:\\maps\\.\\a.png', 'D:/maps/a.png'],
  ['parts//a.obj', '../../a.png', '../a.png'],
])('beside %s, %s is %s', (file, reference, path) => expect(pathBeside(file, reference)).toBe(path));

test.each([
  ['Step 1: "M3*5" <a|b>?', 'Step 1_ _M3_5_ _a_b__'],
  ['Aux', 'Aux_'],
  ['Auxiliary rev.', 'Auxiliary rev_'],
])('%s names a file as %s, on Windows alone', (name, onWindows) => {
  expect([asPathStep(name, 'win32'), asPathStep(name, 'linux')]).toEqual([onWindows, name]);
});
