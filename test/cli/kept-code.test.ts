import { readFileSync, statSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compileWithKeptCode } from '../../src/cli/kept-code.js';
import { workspace } from '../support/workspace.js';

function run(file: string, folder: string, purpose = 'render') {
  const { script, keep } = compileWithKeptCode(file, purpose, folder);
  const value = script.runInThisContext();
  keep();
  return { value, wasKept: script.cachedDataRejected === false };
}

test('a second run takes the code of the first, and leaves it alone', () => {
  const { path, list } = workspace({ 'a.cjs': '6 * 7' });
  expect(run(path('a.cjs'), path('code'))).toEqual({ value: 42, wasKept: false });
  const entry = path(`code/${list('code')[0]}`);
  utimesSync(entry, 0, 0);
  expect(run(path('a.cjs'), path('code'))).toEqual({ value: 42, wasKept: true });
  expect(statSync(entry).mtimeMs).toBe(0);
});

test('the code of another script of the same length is not taken', () => {
  const { path } = workspace({ 'a.cjs': '6 * 7', 'b.cjs': '6 * 8' });
  run(path('a.cjs'), path('code'));
  expect(run(path('b.cjs'), path('code'))).toEqual({ value: 48, wasKept: false });
});

test('damaged code is replaced', () => {
  const { path, list, write } = workspace({ 'a.cjs': '6 * 7' });
  run(path('a.cjs'), path('code'));
  const entry = path(`code/${list('code')[0]}`);
  write(entry, readFileSync(entry).fill(255, 100, 140));
  expect(run(path('a.cjs'), path('code'))).toEqual({ value: 42, wasKept: false });
  expect(run(path('a.cjs'), path('code'))).toEqual({ value: 42, wasKept: true });
});

test('a folder that cannot be written only costs time', () => {
  const { path } = workspace({ 'a.cjs': '6 * 7' });
  expect(run(path('a.cjs'), path('a.cjs/0')).value).toBe(42);
});

test('a purpose never takes the code of another, though they share a few files', () => {
  const { path, list } = workspace({ 'a.cjs': '6 * 7' });
  for (let k = 0; k < 40; k++) expect(run(path('a.cjs'), path('code'), `purpose ${k}`).wasKept).toBe(false);
  expect(list('code').length).toBeLessThanOrEqual(16);
});
