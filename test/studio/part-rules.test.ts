import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { YamlEdit } from '../../src/parse/edit/edit.js';
import { parseScene } from '../../src/parse/index.js';
import { partsMatching } from '../../src/stage/index.js';
import { describeStage } from '../../studio/src/engine/staging.js';
import { patternsFor, treeOf } from '../../studio/src/state/parts/part-nodes.js';
import { writeRule } from '../../studio/src/state/parts/part-rules.js';
import { box, group, staged } from '../stage/support.js';

vi.mock('inkwright/figure', () => import('../../src/figure.js'));

const objects = [group('Arm', box('Rod'), group('Hand', box('Pin'), box('Pin'), box('Palm'))), box('Base')];
const ofOneModel = describeStage(staged(objects), false).parts;
const flat = (nodes) => nodes.flatMap((node) => [node, ...flat(node.children)]);

const ONE = 'version: 1\nmodels:\n  - source: a.obj\n';
const TWICE = `${ONE}  - source: a.obj\n`;
const SHARED = 'parts:\n  "*": { color: grey }\n  Pin: { color: black, hidden: true }\n';
const FIGURES = 'figures:\n  - name: one\n    parts: { Rod: { ghost: true } }\n  - name: two\n';

/** What the rules come to for each part, in each figure. */
async function looksIn(text, parts) {
  const scene = await parseScene(String(text));
  return (scene.figures.length > 0 ? scene.figures : [scene]).map(({ models }) =>
    parts.map((part) => {
      const ofModel = parts.filter(({ model }) => model === part.model);
      const rules = models[part.model].parts.filter(({ pattern }) => partsMatching(pattern, ofModel).includes(part));
      const { hidden = false, ghost = false, color } = Object.assign({}, ...rules);
      return { hidden, ghost, color: color?.slice(0, 3).join() };
    }),
  );
}

function editor(source: string) {
  const text = new YamlEdit(source);
  const parts = text
    .keys(['models'])
    .flatMap((_, model) => structuredClone(ofOneModel).map((part) => ({ ...part, model })));
  const nodes = flat(treeOf(parts));
  const set = (node, key, value) => {
    const target = { model: node.model, parts: node.parts.map((at) => parts[at]), patterns: patternsFor(node, parts) };
    writeRule(text, text.has(['figures']) ? ['figures', 0] : [], parts, target, [key, value]);
  };
  return { text, nodes, set, looks: () => looksIn(text, parts) };
}

test.each([
  ['one model', ONE],
  ['shared rules', ONE + SHARED],
  ['figures', ONE + SHARED + FIGURES],
  ['a model twice', TWICE + SHARED],
  ['a model twice, and figures', TWICE + SHARED + FIGURES],
])('an edit changes the picked parts, and no other part, key or figure: %s', async (_, source) => {
  const change = fc.constantFrom<[string, unknown]>(
    ...['hidden', 'ghost'].flatMap((key) => [true, false].map((on): [string, unknown] => [key, on])),
    ['color', [1, 0, 0]],
    ['color', [0, 1, 0]],
  );
  const property = fc.asyncProperty(fc.array(fc.tuple(fc.nat(), change), { minLength: 5 }), async (edits) => {
    const { text, nodes, set, looks } = editor(source);
    for (const [at, [key, value]] of edits) {
      const node = nodes[at % nodes.length];
      const expected = await looks();
      set(node, key, value);
      const got = await looks();
      const wanted = key === 'color' ? String(value) : value;
      const changed = node.parts.filter((part) => got[0][part][key] === wanted);
      // A group's colour leaves to some of its parts their own.
      if (key === 'color') expect(changed.length, String(text)).toBeGreaterThan(0);
      for (const part of key === 'color' ? changed : node.parts) expected[0][part][key] = wanted;
      expect(got, String(text)).toEqual(expected);
    }
  });
  await fc.assert(property, { seed: 18, numRuns: 15 });
});

test("a part keeps its colour under its group's, whichever came first", async () => {
  for (const order of [
    ['Rod', 'Arm'],
    ['Arm', 'Rod', 'Arm'],
  ]) {
    const { nodes, set, looks } = editor(ONE);
    for (const name of order) {
      const node = nodes.find((other) => other.name === name);
      set(node, 'color', name === 'Rod' ? 'red' : 'blue');
    }
    expect((await looks())[0].map(({ color }) => color)).toEqual(['1,0,0', '0,0,1', '0,0,1', '0,0,1', undefined]);
  }
});
