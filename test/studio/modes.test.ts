import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { parseScene, YamlEdit } from '../../src/figure.js';
import { makeRoomFor } from '../../studio/src/state/mode.js';
import { PAIR, workspace } from '../support/workspace.js';

vi.mock('inkwright/figure', () => import('../../src/figure.js'));

const FIGURE = `version: 1
models:
  - source: pair.obj
    parts:
      Knob: { color: red, ghost: true }
section: x
explode: 1
`;

function withRoomFor(mode, given) {
  const text = new YamlEdit(given);
  makeRoomFor(mode, text, 'a');
  return String(text);
}

test("a file's first document takes its colours, and leaves its figure as it was", async () => {
  const [before, after] = await Promise.all([FIGURE, withRoomFor('manual', FIGURE)].map((text) => parseScene(text)));
  const seen = ({ section, explode, camera, models }) => [
    section,
    explode,
    camera,
    Object.assign({}, ...models[0].parts),
  ];
  expect(seen(after.figures[0])).toEqual(seen(before));
  expect(after).toMatchObject({ manual: {}, section: undefined, explode: 0 });
  expect(after.models[0].parts).toEqual([{ pattern: 'Knob', color: [1, 0, 0, 1] }]);
});

test('a file that has room for a mode, or no figure to set apart, gets no more than it needs', () => {
  const bare = 'version: 1\nmodels:\n  - source: pair.obj\n';
  expect(withRoomFor('figure', FIGURE)).toBe(FIGURE);
  expect(withRoomFor('drawing', bare)).toBe(`${bare}drawing: {}\n`);
  expect(withRoomFor('figure', `${bare}drawing: {}\n`)).toContain('figures:\n  - name: a-figure\n');
});

test('--figures-only leaves out the documents', async () => {
  const work = workspace({ 'pair.obj': PAIR, 'a.yaml': withRoomFor('drawing', withRoomFor('manual', FIGURE)) });
  expect(await work.run(['render', 'a.yaml', '--figures-only', '-o', 'out/{name}.svg'])).toMatchObject({ status: 0 });
  expect(readdirSync(work.path('out'))).toEqual(['a-figure.svg']);
});
