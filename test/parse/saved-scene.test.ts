import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { savedSceneText } from '../../src/parse/edit/saved-scene.js';
import { HEAD, parse } from './support.js';

const saved = (given: string, decided, isJson = false) =>
  savedSceneText({ given, decided, isJson, moved: new Map(), overrides: {}, ups: [] });

const DIGITS = `${HEAD}title: 1.10
explode: 1.50
parts: { 007: { label: 01 } }
section: { planes: [x], except: [0x10, 1e3] }
items: [{ number: 007, part: 6001.0, partNumber: 007 }]
manual: { steps: [{ text: 2.50, add: [0815, { part: 0816, from: [1.0, 00, 0] }] }] }
drawing: { number: 00120, revision: 1.10, notes: [+1] }
`;

test.each([
  ['as it is written', DIGITS],
  ['saved as JSON', saved(DIGITS, {}, true)],
])('text keeps its digits, and numbers stay numbers, in a file %s', async (_, text) => {
  expect(await parse(text)).toMatchObject({
    title: '1.10',
    explode: 1.5,
    models: [{ parts: [{ pattern: '007', label: '01' }] }],
    section: { except: ['0x10', '1e3'] },
    items: [{ number: 7, part: '6001.0', partNumber: '007' }],
    manual: { steps: [{ text: '2.50', add: [{ part: '0815' }, { part: '0816', from: [1, 0, 0] }] }] },
    drawing: { number: '00120', revision: '1.10', notes: ['+1'] },
  });
});

test('comments stay by their entries when those change, move and get new neighbours', () => {
  const given = `${HEAD}items:
  - { number: 101, part: Dowel } # bought
  - { number: 9, part: Screw }
manual:
  steps:
    - text: Top on. # gently
      add: [Top]
    # last of all
    - add: [Plinth]
`;
  const items = [9, 101, 102].map((number, at) => ({ number, part: ['Screw', 'Dowel', 'Pad'][at] }));
  const step = (part, text?) => ({ text, view: '35:30', add: [{ part, from: [0, 0, 9] }] });
  const decided = { items, manual: { steps: [step('Pad#1'), step('Top', 'Top on.'), step('Foot'), step('Plinth')] } };
  const text = saved(given, decided);
  expect(parseYaml(text)).toMatchObject(JSON.parse(JSON.stringify(decided)));
  expect(text).toContain('part: Dowel } # bought\n');
  expect(text).toContain('text: Top on. # gently\n');
  expect(text).toMatch(/# last of all\n.*Plinth/);
});

test.each(['\n    - add: [Nut] # all', '\n    - { add: [Nut] } # all', ' [{ add: [Nut] }] # all'])(
  'a short list that grows gets a line for each entry: %j',
  (steps) => {
    const add = Array.from({ length: 2000 }, (_, at) => ({ part: `Nut#${at + 1}`, at: [at, 0, 0] }));
    const text = saved(`${HEAD}manual:\n  steps:${steps}\n`, { manual: { steps: [{ add }] } });
    expect(parseYaml(text).manual.steps).toEqual([{ add }]);
    expect(text.match(/^ +- \{ ?part: .{0,40}$/gm)).toHaveLength(2000);
    expect(text).toContain('# all');
  },
);
