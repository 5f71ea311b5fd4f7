import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { warmWorkspace } from '../support/workspace.js';

test('one command draws the assembly guide and its figures', { timeout: 180_000 }, async () => {
  const files = ['examples/assembly-guide/guide.yaml', 'examples/models/gearbox.step'];
  const { run, list, text } = warmWorkspace(Object.fromEntries(files.map((file) => [file, readFileSync(file)])));
  expect(await run(`render ${files[0]} -q`)).toMatchObject({ status: 0, stderr: '' });

  const folder = 'examples/assembly-guide/figures';
  expect(list(folder)).toEqual(['exploded.svg', 'guide.pdf', 'overview.svg', 'parts.csv', 'section.svg']);
  const rows = text(`${folder}/parts.csv`).trim().split('\r\n');
  expect(rows).toHaveLength(13);
  expect(rows).toEqual(expect.arrayContaining(['1,Housing,1,GB-100', '6,Ball bearing,4,', '11,Bolt M5x24,8,']));
  const lettering = [...text(`${folder}/exploded.svg`).matchAll(/>([^<>]+)<\/text>/g)].map(([, own]) => own);
  expect(lettering.filter((own) => /^\d+$/.test(own))).toHaveLength(12);
  expect(lettering.filter((own) => own.endsWith('×')).sort()).toEqual(['4×', '4×', '4×', '8×', '8×']);

  const hatched = [...text(`${folder}/section.svg`).matchAll(/data-part="([^"]*)" class="hatch"/g)].map(
    ([, name]) => name,
  );
  expect(hatched).toContain('Housing');
  expect(hatched).not.toContain('Output shaft');
});
