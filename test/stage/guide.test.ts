import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.js';

test('one command draws the assembly guide in two formats', async () => {
  const files = ['examples/assembly-guide/guide.yaml', 'examples/models/gearbox.step'];
  const { run, list, text } = workspace(Object.fromEntries(files.map((file) => [file, readFileSync(file)])));
  expect(await run(`render ${files[0]} -q -o out/{name}.svg,dxf`)).toMatchObject({ status: 0, stderr: '' });

  const figures = ['exploded', 'overview', 'section', 'step-1', 'step-2', 'step-3'];
  expect(list('out')).toEqual(figures.flatMap((name) => [`${name}.dxf`, `${name}.svg`]));
  const rows = text('examples/assembly-guide/figures/parts.csv').trim().split('\r\n');
  expect(rows).toHaveLength(13);
  expect(rows).toEqual(expect.arrayContaining(['6,Bearing,4', '11,Bolt M5x24,8']));
  const lettering = [...text('out/exploded.svg').matchAll(/>([^<>]+)<\/text>/g)].map(([, own]) => own);
  expect(lettering.filter((own) => /^\d+$/.test(own))).toHaveLength(12);
  expect(lettering.filter((own) => own.endsWith('×')).sort()).toEqual(['4×', '4×', '4×', '8×', '8×']);

  const hatched = [...text('out/section.svg').matchAll(/data-part="([^"]*)" class="hatch"/g)].map(([, name]) => name);
  expect(hatched).toContain('Housing');
  expect(hatched).not.toContain('Output shaft');
});
