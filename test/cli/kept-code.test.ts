import { readFileSync, statSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compileWithKeptCode } from '../../src/cli/kept-code.js';
import { workspace } from '../support/workspace.js';

function run(file: string, keptAt: string) {
  const { script, keep } = compileWithKeptCode(file, keptAt);
  const value = script.runInThisContext();
  keep();
  return { value, wasKept: script.cachedDataRejected === false };
}

test('a second run takes the code of the first, and leaves it alone', () => {
  const { path } = workspace({ 'a.cjs': '6 * 7' });
  expect(run(path('a.cjs'), path('code/0'))).toEqual({ value: 42, wasKept: false });
  utimesSync(path('code/0'), 0, 0);
  expect(run(path('a.cjs'), path('code/0'))).toEqual({ value: 42, wasKept: true });
  expect(statSync(path('code/0')).mtimeMs).toBe(0);
});

test('the code of another script of the same length is not taken', () => {
  const { path } = workspace({ 'a.cjs': '6 * 7', 'b.cjs': '6 * 8' });
  run(path('a.cjs'), path('0'));
  expect(run(path('b.cjs'), path('0'))).toEqual({ value: 48, wasKept: false });
});

test('damaged code is replaced', () => {
  const { path, write } = workspace({ 'a.cjs': '6 * 7' });
  run(path('a.cjs'), path('0'));
  write('0', readFileSync(path('0')).fill(255, 100, 140));
  expect(run(path('a.cjs'), path('0'))).toEqual({ value: 42, wasKept: false });
  expect(run(path('a.cjs'), path('0'))).toEqual({ value: 42, wasKept: true });
});

test('a folder that cannot be written only costs time', () => {
  const { path } = workspace({ 'a.cjs': '6 * 7' });
  expect(run(path('a.cjs'), path('a.cjs/0')).value).toBe(42);
});
