import { describe, expect, test } from 'vitest';
import { parseScene } from '../../src/parse/index.js';
import { HEAD, parse } from './support.js';

const FULL = `version: 1
models:
  - source: ..\\cad\\gearbox.step
    up: z
    rotation: [0, 90, 0]
    scale: 2
    color: "#ff0000"
    lineColor: black
    parts:
      "Housing*": { color: [0, 0.5, 1], style: line }
      608: { hidden: true }
      007: { label: 12 }
camera: { position: [0, 0, 40], target: [0, 0, 0], fov: 45 }
style: gooch
parameters:
  lineWidth: 0.5mm
  lightPosition: { bind: camera.position }
  palette: { texture: rämp.png }
background: transparent
lights:
  - { type: point, color: red, radius: 8, path: { radius: 12 } }
`;

test('a model alone gets the defaults', async () => {
  const scene = await parseScene({ version: 1, models: [{ source: 'cad/Gear box.v2.STEP' }] });
  expect(scene).toEqual({
    name: 'Gear box.v2',
    models: [{ source: 'cad/Gear box.v2.STEP', parts: [] }],
    camera: { projection: 'orthographic', view: 'iso', viewIsDefault: true },
    parameters: {},
    size: { width: 1600, height: 1200 },
    sizeIsDefault: true,
    hiddenLines: 'none',
    lighting: 'deferred',
    showLights: false,
    lights: [],
    animation: { turntable: false, fps: 25 },
    explode: 0,
    callouts: false,
    sheet: false,
    figures: [],
  });
});

test('a scene file becomes a description, with paths beside the file and rules in its order', async () => {
  expect(await parse(FULL)).toMatchObject({
    name: 'scene',
    models: [
      {
        source: 'cad/gearbox.step',
        up: 'z',
        rotationDeg: [0, 90, 0],
        scale: [2, 2, 2],
        color: [1, 0, 0, 1],
        lineColor: [0, 0, 0, 1],
        parts: [
          { pattern: 'Housing*', color: [0, 0.5, 1, 1], style: { name: 'line' } },
          { pattern: '608', hidden: true },
          { pattern: '007', label: '12' },
        ],
      },
    ],
    camera: { projection: 'perspective', position: [0, 0, 40], fovDeg: 45 },
    style: { name: 'gooch' },
    parameters: {
      lineWidth: '0.5mm',
      lightPosition: { bind: 'camera.position' },
      palette: { texture: 'figs/rämp.png' },
    },
    background: [0, 0, 0, 0],
    lights: [{ color: [1, 0, 0, 1], intensity: 1, radius: 8, path: { radius: 12, periodS: 4, axis: [0, 1, 0] } }],
  });
});

test.each(
  Object.entries({
    'CRLF and a BOM': `\uFEFF${FULL.replaceAll('\n', '\r\n')}`,
    'old Mac line ends': FULL.replaceAll('\n', '\r'),
    bytes: new TextEncoder().encode(`\uFEFF${FULL}`),
    'UTF-16, as PowerShell writes it': Buffer.from(`\uFEFF${FULL}`, 'utf16le'),
    'a Windows code page': Buffer.from(FULL, 'latin1'),
    'no-break spaces': FULL.replace(/^ +|: /gm, (space) => space.replaceAll(' ', '\u00A0')),
    'a tab for two spaces': FULL.replace(/^(?: {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
    'a tab for four spaces': FULL.replace(/^ {4}/gm, '\t'),
    'capitals in values': FULL.replace('up: z', 'up: Z').replace('gooch', 'Gooch').replace('black', 'BLACK'),
    'keys with nothing under them': `${FULL}materials:\n  # none yet\n`,
  }),
)('%s: the same scene', async (_, text) => {
  expect(await parse(text)).toEqual(await parse(FULL));
});

test('JSON keeps the order of number-like part names, and may be indented with tabs', async () => {
  const text = '{\n\t"version": 1,\n\t"models": [{"source": "a.stl", "parts": {"*": {}, "10": {}, "2": {}}}]\n}';
  expect((await parse(text)).models[0].parts.map(({ pattern }) => pattern)).toEqual(['*', '10', '2']);
});

test('anchors and merge keys work', async () => {
  const scene = await parse(`${HEAD}    parts:\n      A: &red { color: red }\n      B: { <<: *red, ghost: true }\n`);
  expect(scene.models[0].parts[1]).toEqual({ pattern: 'B', color: [1, 0, 0, 1], ghost: true });
});

describe('values as flags give them', () => {
  const x10 = { axis: 'x', at: 10, removes: 'lesser' };
  const y = { axis: 'y', removes: 'greater' };
  test.each([
    [{ view: '30:-20' }, { camera: { view: { azimuthDeg: 30, elevationDeg: -20 }, viewIsDefault: false } }],
    [{ size: '800X600' }, { size: { width: 800, height: 600 } }],
    [{ section: '-x=10' }, { section: { planes: [x10], except: [] } }],
    [{ section: 'x=0' }, { section: { planes: [{ at: 0 }] } }],
    [{ section: ['-x=10', 'y'] }, { section: { planes: [x10, y] } }],
    [{ section: { planes: [x10, 'y'], except: 'Shaft' } }, { section: { planes: [x10, y], except: ['Shaft'] } }],
    [{ page: 'A4' }, { page: { widthMm: 297, heightMm: 210 } }],
    [{ page: 'a4', size: '600x800' }, { page: { widthMm: 210, heightMm: 297 } }],
    [{ page: 'A4-portrait' }, { page: { widthMm: 210, heightMm: 297 } }],
    [{ page: '10x5in' }, { page: { widthMm: 254, heightMm: 127 } }],
    [{ scale: '1:2' }, { scale: 0.5 }],
    [{ clip: '2', time: '1.5', fps: '12' }, { animation: { clip: 2, timeS: 1.5, fps: 12 } }],
    [{ up: 'Z' }, { models: [{ up: 'z' }] }],
    [{ background: 'hsl(120 100% 50% / 0.5)' }, { background: [0, 1, 0, 0.5] }],
    [{ set: ['lineWidth=2', 'lineColor=#00f'] }, { parameters: { lineWidth: 2, lineColor: [0, 0, 1, 1] } }],
    [
      { style: 'gooch', set: ['warmColor=1,0,0', 'lightPosition=[1, 2, 3]', 'palette=a=b.png'] },
      { parameters: { warmColor: [1, 0, 0, 1], lightPosition: [1, 2, 3], palette: { texture: 'a=b.png' } } },
    ],
    [
      { style: 'gooch', set: ['lightPosition=camera.position'] },
      { parameters: { lightPosition: { bind: 'camera.position' } } },
    ],
  ])('%j', async (overrides, expected) => {
    expect(await parse(HEAD, { overrides })).toMatchObject(expected);
  });
});

describe('figures', () => {
  const GUIDE = `${HEAD}    parts: { Lid: { color: red } }
output: out/{name}.png
style: gooch
parameters: { lineWidth: 3, diffuseWarm: 0.1 }
section: x
camera: { position: [1, 2, 3], near: 1 }
figures:
  - { name: open, parts: { Lid: { hidden: true } }, parameters: { lineWidth: 1 }, section: none }
  - { style: line, view: top }
`;

  test('each overrides the shared settings, and adds its part rules', async () => {
    const [open, second] = (await parse(GUIDE)).figures;
    expect(open).toMatchObject({ name: 'open', output: 'figs/out/{name}.png', section: undefined });
    expect(open.parameters).toEqual({ lineWidth: 1, diffuseWarm: 0.1 });
    expect(open.models[0].parts).toEqual([
      { pattern: 'Lid', color: [1, 0, 0, 1] },
      { pattern: 'Lid', hidden: true },
    ]);
    expect(second).toMatchObject({ name: 'scene-2', style: { name: 'line' }, section: { planes: [{ axis: 'x' }] } });
    expect(second.parameters).toEqual({ lineWidth: 3 });
    expect(second.camera).toEqual({ view: 'top', projection: 'orthographic', viewIsDefault: false });
  });

  test('overrides win over all of them, and their paths are not moved', async () => {
    const overrides = { style: 'blueprint', set: ['lineWidth=5'], output: 'x/{name}.svg', view: 'left' };
    for (const figure of (await parse(GUIDE, { overrides })).figures) {
      expect(figure).toMatchObject({ style: { name: 'blueprint' }, output: 'x/{name}.svg', camera: { view: 'left' } });
      expect(figure.parameters).toEqual({ lineWidth: 5 });
    }
  });
});
