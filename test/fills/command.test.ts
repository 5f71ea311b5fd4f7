import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import sharp from 'sharp';
import { CylinderGeometry, SphereGeometry, TorusKnotGeometry } from 'three';
import { expect, test } from 'vitest';
import { loadModel, parseScene, stage } from '../../src/figure.js';
import { part, staged } from '../stage/support.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { agreement, PAIR, warmWorkspace } from '../support/workspace.js';

const MINUTES = 60_000;

/** One triangle for each material, as `dress` leaves it. */
function glbOf(dressers) {
  const document = new Document();
  const [buffer, scene] = [document.createBuffer(), document.createScene()];
  const accessor = (type, values) =>
    document.createAccessor().setType(type).setBuffer(buffer).setArray(new Float32Array(values));
  for (const [x, [name, dress]] of Object.entries(dressers).entries()) {
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', [x, 0, 0, x + 0.9, 0, 0, x, 1, 0]))
      .setAttribute('TEXCOORD_0', accessor('VEC2', [0, 0, 1, 0, 0, 1]))
      .setMaterial(dress(document.createMaterial(name), document));
    scene.addChild(document.createNode(name).setMesh(document.createMesh().addPrimitive(primitive)));
  }
  return new NodeIO().writeBinary(document);
}

async function drawAll(figures, files = {}, flags = []) {
  const scene = { version: 1, models: [{ source: 'pair.obj' }], size: '320x240', figures };
  const space = warmWorkspace({ 'pair.obj': PAIR, 'all.json': JSON.stringify(scene), ...files });
  return { ...space, ...(await space.run(['render', 'all.json', '-q', ...flags])) };
}

test('what lies under the lines, by default and by --fills', { timeout: 3 * MINUTES }, async () => {
  const png = await sharp({ create: { width: 2, height: 2, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  const textured = await glbOf({
    card: (material, document) =>
      material.setBaseColorTexture(document.createTexture().setImage(png).setMimeType('image/png')),
  });
  const [card, red] = [{ models: [{ source: 'card.glb' }] }, { parts: { Knob: { color: 'red' } } }];
  const cases = {
    line: [{}, 0],
    coloured: [red, 1],
    bare: [{ ...red, fills: 'none' }, 0],
    paper: [{ fills: 'vector' }, 2],
    technical: [{ style: 'technical' }, 2],
    gooch: [{ ...card, style: 'gooch' }, 1],
    toon: [{ style: 'toon' }, 2],
    none: [{ style: 'toon', fills: 'none' }, 0],
    pixels: [{ style: 'technical', fills: 'pixels' }, 'image'],
    texture: [{ ...card, style: 'technical' }, 'image'],
    flat: [{ ...card, style: 'technical', fills: 'vector' }, 1],
    lit: [{ style: 'lit' }, 'image'],
  };
  const figures = Object.entries(cases).map(([name, [settings]]) => ({ ...settings, output: `${name}.svg` }));
  const { status, stderr, text } = await drawAll(figures, { 'card.glb': textured });
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(/^warning: .*leave out the texture of card.*\n$/);
  for (const [name, [, expected]] of Object.entries(cases)) {
    const svg = text(`${name}.svg`);
    expect(svg.includes('<image') ? 'image' : svg.split('class="fill"').length - 1, name).toBe(expected);
  }
  expect(text('coloured.svg')).toContain('data-instance="Knob" fill="#ff0000"');
});

test('vector fills need no browser, and a style that has none says so', { timeout: MINUTES }, async () => {
  const { run, env, list } = warmWorkspace({ 'pair.obj': PAIR });
  env.INKWRIGHT_BROWSER = 'no-such-browser';
  expect(await run('render pair.obj -q --style technical --group parts -o a.svg')).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect((await run('render pair.obj -q --style technical --fills pixels -o b.svg')).status).not.toBe(0);
  expect((await run('render pair.obj --style crayon --fills vector -o c.pdf')).stderr).toMatch(
    /crayon cannot.*--fills pixels/,
  );
  expect(list()).toEqual(['a.svg', 'pair.obj']);
});

test('a PNG in line is black on white, unless it is given the fills of its SVG', { timeout: MINUTES }, async () => {
  const red = { style: 'line', parts: { Knob: { color: 'red' } } };
  const { status, stderr, picture } = await drawAll([
    { ...red, output: 'filled.svg' },
    { ...red, fills: 'vector', output: 'filled.png' },
    { ...red, fills: 'none', output: 'bare.svg' },
    { ...red, output: 'bare.png' },
  ]);
  expect(status, stderr).toBe(0);
  const alike = async (svg, png) => agreement(await picture(`${svg}.svg`), await picture(`${png}.png`), 48);
  expect(await alike('filled', 'filled')).toBeGreaterThan(0.995);
  expect(await alike('bare', 'bare')).toBeGreaterThan(0.995);
  expect(await alike('filled', 'bare')).toBeLessThan(0.99);
});

test('a glTF material is metal only where its author must have meant it', async () => {
  const factors = {
    unset: [1, 1],
    'roughness alone': [1, 0.5],
    polished: [1, 0.3],
    stated: [0.9, 0.55],
    plastic: [0, 0.2],
    guessed: [0.5, 0.5],
  };
  const dressers = Object.entries(factors).map(([name, [metal, rough]]) => [
    name,
    (own) => own.setMetallicFactor(metal).setRoughnessFactor(rough),
  ]);
  const bytes = await glbOf(Object.fromEntries(dressers));
  const resolver = { read: async () => bytes };
  const model = await loadModel('a.glb', resolver);
  const metalIn = async (settings) => {
    const { parts } = stage(
      await parseScene({ version: 1, models: [{ source: 'a.glb' }], ...settings }, { resolver }),
      [model],
    );
    return parts.filter(({ mesh }) => mesh.userData.ink.parameters?.metal).map(({ name }) => name);
  };
  expect(await metalIn({})).toEqual(['polished', 'stated']);
  expect(await metalIn({ parts: { polished: { metal: false }, plastic: { metal: true } } })).toEqual([
    'stated',
    'plastic',
  ]);
  expect(await metalIn({ parameters: { modelMetal: false } })).toEqual([]);
  expect(await metalIn({ style: 'gooch' })).toEqual([]);
});

test("a model's metal is striped where it is turned, and not where it is like a ball", () => {
  const shapes = { shaft: new CylinderGeometry(1, 2, 9), ball: new SphereGeometry(), knot: new TorusKnotGeometry() };
  const objects = Object.entries(shapes).map(([name, geometry]) => part(name, geometry));
  for (const { material } of objects) material.userData.isMetal = true;
  const { parts } = staged(objects);
  expect(parts.filter(({ mesh }) => mesh.userData.ink.parameters?.metal).map(({ name }) => name)).toEqual(['shaft']);
});

test("one part's metal does not reach the next tile's parts", { timeout: 3 * MINUTES }, async () => {
  const shared = { models: [{ source: resolve('examples/models/aeroplane.glb') }], style: 'technical' };
  const { root } = await loadModel(shared.models[0].source, { read: (path) => readFile(path) });
  const [{ name }] = root.getObjectsByProperty('isMesh', true).slice(-1);
  const figures = [{}, { metal: false }].map((others, i) => ({
    ...shared,
    parts: { '*': others, [name]: { metal: true } },
    output: `${i}.png`,
  }));
  const { status, stderr, picture } = await drawAll(figures, {}, ['--root', resolve('examples'), '--tile', '128']);
  expect(status, stderr).toBe(0);
  expect(agreement(await picture('0.png'), await picture('1.png'), 4)).toBe(1);
});

test('groups of parts have ids, and white edges need a fill', { timeout: MINUTES }, async () => {
  const white = { style: 'technical', parameters: { highlightWidth: 1 } };
  const { status, stderr, text } = await drawAll([
    { ...white, group: 'parts', output: 'filled.svg' },
    { ...white, fills: 'none', output: 'bare.svg' },
  ]);
  expect(status, stderr).toBe(0);
  expect(text('filled.svg')).toContain('<g id="part-Knob" inkscape:label="Knob"');
  expect(['filled.svg', 'bare.svg'].map((name) => text(name).includes('class="highlight"'))).toEqual([true, false]);
});

test('vectors and shaders agree, with lights, metal, glass, highlights and a ground shadow', {
  timeout: 5 * MINUTES,
}, async () => {
  const lights = [
    { type: 'directional', position: [1, 2, 3], color: '#ffe0b0' },
    { type: 'ambient', intensity: 0.3 },
  ];
  const cases = [
    { style: 'technical', parameters: { occlusion: 0, metal: true, groundShadow: 1, highlightWidth: 1 } },
    { style: 'technical', parameters: { occlusion: 0 }, lights, projection: 'perspective' },
    { style: 'technical', parameters: { occlusion: 0 }, parts: { '*#1': { ghost: true } }, section: 'x' },
    { style: 'gooch', projection: 'perspective' },
    { style: 'toon' },
    // A lamp that does not reach the model must leave it in the dark.
    {
      style: 'toon',
      lights: [
        { type: 'directional', position: [1, 2, 3], intensity: 0.06 },
        { position: [0, 500, 0], radius: 1 },
      ],
    },
  ];
  const models = [{ source: resolve('examples/models/aeroplane.glb') }];
  const figures = cases.flatMap((settings, i) =>
    ['svg', 'png'].map((format) => ({ ...settings, models, size: '640x480', output: `${i}.${format}` })),
  );
  const { status, stderr, picture, text } = await drawAll(figures, {}, ['--root', resolve('examples')]);
  expect(status, stderr).toBe(0);
  for (const i of cases.keys()) {
    expect(text(`${i}.svg`)).not.toContain('<image');
    expect(agreement(await picture(`${i}.svg`), await picture(`${i}.png`), 16), `case ${i}`).toBeGreaterThan(0.98);
  }
});

const ASSEMBLIES = [
  'step/sonicator_tool_assembly.STEP',
  ...['koch-leader-arm', 'push-actuator', 'belt-tightener'].map((name) => `assemblies/${name}.step`),
];

test('assemblies in technical hold no image, are under 1.5 MB, and look like their PNGs', {
  timeout: 15 * MINUTES,
}, async () => {
  const sources = [resolve('examples/models/gearbox.step'), ...(hasCorpus ? ASSEMBLIES.map(corpusPath) : [])];
  const figures = sources.flatMap((source, i) =>
    ['svg', 'png'].map((format) => ({
      models: [{ source }],
      style: 'technical',
      size: '1600x1200',
      output: `${i}.${format}`,
    })),
  );
  const { status, stderr, picture, text, path } = await drawAll(figures, {}, [
    '--root',
    resolve('examples'),
    '--root',
    corpusPath('.'),
  ]);
  expect(status, stderr).toBe(0);
  for (const [i, source] of sources.entries()) {
    expect(text(`${i}.svg`), source).not.toContain('<image');
    expect(statSync(path(`${i}.svg`)).size, source).toBeLessThan(1.5e6);
    expect(agreement(await picture(`${i}.svg`), await picture(`${i}.png`), 32), source).toBeGreaterThan(0.97);
  }
});
