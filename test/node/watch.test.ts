import { cpSync, readFileSync, rmSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { render, watch } from '../../dist/node.js';
import { DocumentCache } from '../../src/documents/cache.js';
import { digestOf } from '../../src/documents/digest.js';
import { prepareFigure } from '../../src/documents/figure/figure.js';
import { pixelsKeyOf } from '../../src/documents/figure/look-key.js';
import { vectorsOf } from '../../src/documents/figure/pages.js';
import { layOutDocument } from '../../src/documents/lay-out-document.js';
import { Batch } from '../../src/node/batch/batch.js';
import { Kept } from '../../src/node/batch/kept.js';
import { Session } from '../../src/node/session.js';
import { parseScene } from '../../src/parse/index.js';
import { load, seededRandom } from '../io/support.js';
import { boxesObj, workspace } from '../support/workspace.js';

const FONTS = ['400Regular', '700Bold'].map((face) =>
  readFileSync(`node_modules/@expo-google-fonts/arimo/${face}/Arimo_${face}.ttf`),
);
const stack = (knob: number) => boxesObj(['Base', [0, 0, 0], 10], ['Lid', [1, 10, 1], 8], ['Knob', [3, 18, 3], knob]);
const modelOf = (knob: number) => `mtllib a.mtl\n${stack(knob).replace(/^o (\w+)/gm, '$&\nusemtl $1')}`;
const materialsOf = (red: number) =>
  ['Base', 'Lid', 'Knob'].map((name) => `newmtl ${name}\nKd ${red} 0.5 0.5\n`).join('');
const styleOf = (width: number) => `extends: technical\nparameters: { lineWidth: { type: width, default: ${width} } }`;
const FILES = { 'a.obj': modelOf(4), 'a.mtl': materialsOf(1), 'own.yaml': styleOf(1.5), 'a.ttf': FONTS[0] };

/** A scene file with two figures, a manual and a drawing, and the values that each of its keys and files may take. */
const START = {
  version: 1,
  models: [{ source: 'a.obj' }],
  size: '240x180',
  page: 'A5',
  font: 'a.ttf',
  style: 'own.yaml',
  parameters: {},
  parts: {},
  figures: [
    { name: 'one', caption: 'One', callouts: true, explode: 1, camera: {} },
    { name: 'two', section: 'x', details: [{ part: 'Knob' }] },
  ],
  manual: { steps: [{ add: ['Base', 'Lid'] }, { add: ['Knob'] }] },
  drawing: { page: 'A4' },
};
const FIGURE_EDITS = {
  'figures.0.caption': ['One', 'Other', 'Two\nlines', undefined],
  'figures.0.dimensions': [[{ from: [0, 0, 0], to: [10, 0, 0] }], undefined],
  'figures.1.title': ['Cut', undefined],
  'figures.0.explode': [1, 0.5],
  'figures.0.camera.steady': [true, undefined],
  'figures.0.parts': [{ Lid: { balloon: { at: [0.2, 0.3] } } }, { Knob: { nudge: [3, 0, 0] } }, undefined],
  'figures.1.section': ['x', 'z=4'],
  'figures.1.lines': ['exact', undefined],
  'figures.1.hiddenLines': ['dashed', undefined],
  'parts.Lid': [
    { color: 'teal' },
    { color: '#f008' },
    { ghost: true },
    { lineColor: 'red' },
    { label: 'L' },
    undefined,
  ],
  'parameters.lineWidth': [0.5, 2, 3, undefined],
  background: ['navy', undefined],
  style: ['own.yaml', 'patent', 'line'],
  'a.obj': [4, 3].map(modelOf),
  'a.mtl': [1, 0.2].map(materialsOf),
  'own.yaml': [1.5, 4].map(styleOf),
  'a.ttf': FONTS,
};
const DOCUMENT_EDITS = {
  caption: ['On the cover', undefined],
  'manual.title': ['Stack', undefined],
  'manual.steps.1.text': ['Glue it.', 'Press it home, and wait.', undefined],
  'drawing.material': ['Oak', 'Ash', undefined],
  'drawing.title': ['Stack', undefined],
  'drawing.notes': [['Deburr.'], undefined],
  'drawing.angle': ['first', undefined],
};

function edit(work: ReturnType<typeof workspace>, scene: object, place: string, value): void {
  const keys = place.split('.');
  if (/\.(obj|mtl|yaml|ttf|png)$/.test(place)) work.write(place, value);
  else keys.slice(0, -1).reduce((owner, key) => owner[key], scene)[keys.at(-1) as string] = value;
  work.write('scene.json', JSON.stringify(scene));
}

/** Draws the scene file into a folder, and gives the names that were written, and what was said. */
async function run({ path }: ReturnType<typeof workspace>, output: string, kept?: Kept) {
  const [session, said] = [new Session(), [] as string[]];
  const batch = new Batch(session, { onWarning: (text) => said.push(text), onError: expect.unreachable }, kept);
  await batch.run([path('scene.json')], path(output)).finally(() => session.close());
  return { written: batch.written.map((file) => file.replace(/.*\//, '')), said };
}

describe('after each of a sequence of edits, the files and warnings are those of a fresh run', () => {
  const { manual, drawing, ...figures } = START;
  test.for([
    ['figures', 1, 4, '{name}.svg', figures, FIGURE_EDITS],
    ['one PDF of figures, a manual and a drawing', 2, 2, 'all.pdf', START, { ...FIGURE_EDITS, ...DOCUMENT_EDITS }],
    ['a manual and a drawing', 3, 3, '{name}.svg', { ...START, figures: undefined }, DOCUMENT_EDITS],
  ] as const)('%s', async ([, seed, count, output, start, edits]) => {
    const scene = structuredClone(start);
    const [work, kept] = [workspace({ ...FILES, 'scene.json': JSON.stringify(scene) }), new Kept()];
    const random = seededRandom(seed);
    const choices = Array.from({ length: count }, () => {
      const pick = <T>(among: T[]) => among[random(among.length)];
      const [place, values] = pick(Object.entries<unknown[]>(edits));
      return [place, pick(values)] as const;
    });
    const revisions = Object.entries<unknown[]>(edits).filter(([place]) => place in FILES && output !== 'all.pdf');
    await run(work, `kept/${output}`, kept);
    for (const [place, value] of [...revisions.map(([file, [, next]]) => [file, next] as const), ...choices]) {
      edit(work, scene, place, value);
      const [again, fresh] = [await run(work, `kept/${output}`, kept), await run(work, `fresh/${output}`)];
      expect(again.said, place).toEqual(fresh.said);
      for (const name of fresh.written) {
        expect(work.text(`kept/${name}`) === work.text(`fresh/${name}`), `${name} after ${place}`).toBe(true);
      }
    }
  });

  test('pixels, with a texture', async () => {
    const image = (background: string) => sharp({ create: { width: 8, height: 8, channels: 3, background } }).png();
    const scene = { version: 1, models: [{ source: 'a.obj' }], size: '160x120', caption: 'One' };
    const work = workspace({
      ...FILES,
      'ramp.png': await image('red').toBuffer(),
      'scene.json': JSON.stringify(scene),
    });
    const edits = Object.entries({
      caption: 'Other',
      parts: { Lid: { color: 'teal' } },
      style: 'gooch',
      parameters: { palette: { texture: 'ramp.png' } },
      'ramp.png': await image('lime').toBuffer(),
    });
    const [stop, copies] = [new AbortController(), workspace()];
    let round = 0;
    const onIdle = () => {
      cpSync(work.folder, copies.path(`${round}`), { recursive: true });
      work.remove('kept.png');
      copies.write(`${round}/scene.json`, JSON.stringify({ ...scene, output: 'fresh.png' }));
      if (round < edits.length) edit(work, scene, ...edits[round++]);
      else stop.abort();
    };
    await watch(work.path('scene.json'), work.path('kept.png'), { signal: stop.signal, onIdle });
    await render(copies.list().map((folder) => copies.path(`${folder}/scene.json`)));
    const files = (name: string) =>
      copies.list().map((folder) => readFileSync(copies.path(`${folder}/${name}`), 'hex'));
    expect(files('kept.png')).toEqual(files('fresh.png'));
    const kept = files('kept.png');
    expect(kept.map((file) => kept.indexOf(file))).toEqual([0, 1, 2, 3, 4, 5]);
  });
});

test('only the files that an edit touches are written, or one that has gone', async () => {
  const scene = structuredClone(START);
  const [work, kept] = [workspace({ ...FILES, 'scene.json': JSON.stringify(scene) }), new Kept()];
  const after = async (place: string, value: unknown) => {
    edit(work, scene, place, value);
    return (await run(work, '{name}.svg', kept)).written;
  };
  await run(work, '{name}.svg', kept);
  expect(await after('figures.0.caption', 'Other')).toEqual(['one.svg']);
  expect(await after('figures.0.caption', 'One')).toEqual(['one.svg']);
  expect(await after('drawing.material', 'Oak')).toEqual(['scene-drawing.svg']);
  rmSync(work.path('two.svg'));
  expect(await after('manual.steps.1.text', 'Glue it.')).toEqual(['scene-manual-03.svg', 'two.svg']);
});

test('each edit of a figure makes anew only what depends on it', async () => {
  const [cache, resolver] = [new DocumentCache(), { read: expect.unreachable }];
  const model = await load({ 'a.obj': modelOf(4), 'a.mtl': materialsOf(1) });
  const made = async (settings = {}) => {
    const given = { version: 1, models: [{ source: 'a.obj' }], style: 'technical', caption: 'One', size: '240x180' };
    const scene = await parseScene({ ...given, callouts: true, section: 'x', explode: 1, ...settings });
    const figure = await prepareFigure(scene, [model], { format: 'svg', resolver, cache });
    const { drawings, fills } = await vectorsOf(figure, 0, { format: 'svg' });
    return { stage: figure.stage, lines: drawings[0], fills: fills[0] };
  };
  const first = await made();
  const anew = async (settings: object) =>
    Object.entries(await made(settings)).flatMap(([name, value]) => (value === first[name] ? [] : name));
  expect(await anew({ caption: 'Other' })).toEqual([]);
  expect(await anew({ parts: { Lid: { balloon: { at: [0.2, 0.2] } } } })).toEqual(['stage']);
  expect(await anew({ parts: { Lid: { color: 'teal' } } })).toEqual(['stage', 'fills']);
  expect(await anew({ parts: { Lid: { ghost: true } } })).toEqual(['stage', 'lines', 'fills']);
  Object.assign(first, await made({ parameters: { lineWidth: 2 } }));
  expect(await anew({ parameters: { lineWidth: 3 } })).toEqual(['lines']);
  Object.assign(first, await made({ parameters: { lineWidth: 2 }, lines: 'exact' }));
  expect(await anew({ parameters: { lineWidth: 3 }, lines: 'exact' })).toEqual([]);
});

test('pixels are painted anew when callouts give small parts their lines back', async () => {
  const [model, resolver] = [await load({ 'a.obj': stack(4) }), { read: expect.unreachable }];
  const scene = await parseScene({ version: 1, models: [{ source: 'a.obj' }] });
  const figure = await prepareFigure(scene, [model], { format: 'png', resolver });
  const keyWith = (settings: object) => digestOf(pixelsKeyOf({ ...figure, scene: { ...figure.scene, ...settings } }));
  expect(keyWith({ caption: 'Other' })).toBe(keyWith({}));
  expect(keyWith({ callouts: true })).not.toBe(keyWith({}));
});

test('weighing a spare stage does not plan its assembly', async () => {
  const [cache, model] = [new DocumentCache(), await load({ 'a.obj': stack(4) })];
  const scene = await parseScene({ version: 1, models: [{ source: 'a.obj' }] });
  const { stage } = await prepareFigure(scene, [model], {
    format: 'svg',
    resolver: { read: expect.unreachable },
    cache,
  });
  Object.defineProperty(stage, 'plan', { get: () => expect.unreachable() });
  cache.trim();
  expect(() => cache.trim()).not.toThrow();
});

test("a field of a drawing's title block leaves its views and dimensions as they were found", async () => {
  const [cache, model] = [new DocumentCache(), await load({ 'a.obj': stack(4) })];
  const sheetOf = async (drawing: object) => {
    const scene = await parseScene({ version: 1, models: [{ source: 'a.obj' }], drawing });
    const options = { format: 'svg', resolver: { read: expect.unreachable }, cache, isEdited: true } as const;
    return (await layOutDocument(scene, [model], options)).sheet;
  };
  const first = await sheetOf({ material: 'Oak' });
  expect(await sheetOf({ material: 'Ash', title: 'Stack', number: 'S-1' })).toBe(first);
  expect((await sheetOf({})).titleBlock.minY).toBeGreaterThan(first.titleBlock.minY);
});

test('a model that is too large to be spare is read once for all the figures and rounds of a scene', async () => {
  const figures = [{ name: 'one' }, { name: 'two', parameters: { creaseAngle: 50 } }, { name: 'three' }];
  const scene = { version: 1, models: [{ source: 'a.obj' }], figures };
  const work = workspace({ 'a.obj': stack(4), 'scene.json': JSON.stringify(scene) });
  const kept = new Kept(new DocumentCache(0));
  expect((await run(work, '{name}.svg', kept)).written).toHaveLength(3);
  edit(work, scene, 'figures.1.caption', 'Two');
  expect((await run(work, '{name}.svg', kept)).written).toEqual(['two.svg']);
});

test('a cache keeps all that the latest document used, and of the rest the most recent that fits', async () => {
  const cache = new DocumentCache(2.5e6);
  const use = (name: string, bytes = 1e6) => {
    cache.keep([name], () => ({ points: new Uint8Array(bytes) }));
    cache.trim();
  };
  const held = () => [...'abcde'].filter((name) => cache.has([name])).join('');
  for (const name of 'abcad') use(name);
  expect(held()).toBe('acd');
  use('e', 9e6);
  expect(held()).toBe('ade');
  use('d');
  expect(held()).toBe('ad');

  await cache.keep(['b'], () => Promise.reject(new Error('no'))).catch(() => undefined);
  expect(held()).toBe('ad');
  cache.serving('one', [1]).keep(['a'], Object);
  cache.serving('two', [1]).keep(['a'], Object);
  expect(cache.serving('one', [2]).has(['a'])).toBe(false);
  expect(['one', 'two'].map((name) => cache.serving(name, [1]).has(['a']))).toEqual([false, true]);
});

test('keys that differ in any value, or only in how they are grouped, have digests that differ', () => {
  const signs = Array.from({ length: 4096 }, (_, bits) =>
    Float32Array.from({ length: 12 }, (_, at) => ((bits >> at) & 1 ? -1 : 1)),
  );
  const keys = [...signs, ['a,b'], ['a', 'b'], [['a'], 'b'], [1], ['1'], [null], [Infinity], { a: 1 }, new Set([2])];
  expect(new Set(keys.map(digestOf)).size).toBe(keys.length);
  expect(digestOf({ a: Float32Array.of(1), b: undefined })).toBe(digestOf({ a: Float32Array.of(1) }));
});
