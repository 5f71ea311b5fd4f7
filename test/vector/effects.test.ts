import { expect, test } from 'vitest';
import { pagesOf } from '../../src/figure.js';
import { STYLES } from '../../src/styles/index.js';
import { box } from '../stage/support.js';
import { figureOf } from './support.js';

const shader = { file: 'a.glsl', code: '' };

/** The names of the parts that get lines and balloons when a pane with these passes stands before a cube. */
async function seenThrough(...passes) {
  const techniques = [{ passes: passes.map((pass) => ({ vertex: shader, fragment: shader, ...pass })) }];
  const { drawings, layout } = await figureOf([box('cube'), box('pane', [3, 3, 0.1], [0, 0, 2])], {
    camera: { view: 'front' },
    callouts: true,
    parts: [{ pattern: 'pane', material: { effect: { name: 'effect', techniques } } }],
  });
  const [{ strokes, parts }] = drawings;
  const lined = [...new Set(strokes.map(({ part }) => parts[part].name))].sort();
  expect(layout.callouts.map(({ part }) => part).sort()).toEqual(lined);
  return lined;
}

test('a part whose effect is opaque hides what is behind it', async () => {
  expect(await seenThrough({}, { blend: 'add' })).toEqual(['pane']);
});

test('one that only blends has lines, and hides nothing', async () => {
  expect(await seenThrough({ blend: 'alpha' })).toEqual(['cube', 'pane']);
});

test('one that only distorts is not drawn', async () => {
  expect(await seenThrough({ writes: 'distortion' })).toEqual(['cube']);
});

test("a part's own style has its lines in a figure whose style has none", async () => {
  const figure = await figureOf([box('plain'), box('lined', [1, 1, 1], [2, 0, 0])], {
    style: STYLES.lit,
    parts: [{ pattern: 'lined', style: STYLES.technical }],
  });
  const { items } = pagesOf(figure, figure.drawings)[0].layers.find(({ name }) => name === 'visible');
  expect(new Set(items.map(({ label }) => label))).toEqual(new Set(['lined']));
});
