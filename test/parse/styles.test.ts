import { expect, test } from 'vitest';
import { parseStyle } from '../../src/parse/index.js';
import { STYLES } from '../../src/styles/index.js';
import { HEAD, linesOf, parse, problemsOf, resolverOf } from './support.js';

const SHADERS = {
  'figs/a.vert': '\uFEFFattribute vec3 vertexPosition;\r\nvoid main() { gl_Position = vec4(vertexPosition, 1.0); }\r\n',
  'figs/a.frag':
    'uniform vec3 tint = vec3(0.5);\nuniform sampler2D texture;\nvoid main() { gl_FragColor = vec4(tint, 1.0); }',
  'figs/b.frag': 'uniform float amount;\nvoid main() { inkFragColor = vec4(amount); }',
};

const style = (text, files = {}) =>
  parseStyle(text, { file: 'figs/mine.yaml', resolver: resolverOf({ ...SHADERS, ...files }) });

const withMaterial = (parameters) => `${HEAD}    material: tinted
materials:
  tinted: { effect: flat, parameters: ${parameters} }
effects:
  flat:
    parameters: { tint: [0, 1, 0] }
    techniques:
      - requires: [EXT_float_blend]
        parameters: { tint: blue }
        passes:
          - { vertex: a.vert, fragment: a.frag, blend: add, parameters: { tint: [1, 1, 0] } }
`;

test('a material keeps the parameters of all five levels apart', async () => {
  const scene = await parse(withMaterial('{ tint: [1, 0, 0], texture: { texture: t.png } }'), { files: SHADERS });
  const fragment = { file: 'figs/a.frag', defaults: { tint: [0.5, 0.5, 0.5] }, declared: { texture_: 'sampler2D' } };
  expect(scene.models[0].material).toMatchObject({
    parameters: { tint: [1, 0, 0], texture_: { texture: 'figs/t.png' } },
    effect: {
      parameters: { tint: [0, 1, 0] },
      techniques: [
        {
          requires: ['EXT_float_blend'],
          parameters: { tint: [0, 0, 1, 1] },
          passes: [{ blend: 'add', parameters: { tint: [1, 1, 0] }, fragment }],
        },
      ],
    },
  });
});

test("a material's parameters are checked against the shaders", async () => {
  expect(await linesOf(parse(withMaterial('{ tnt: red, tint: [1, 0] }'), { files: SHADERS }))).toEqual([
    '6 materials.tinted.parameters.tnt: unknown parameter "tnt"; did you mean "tint"?',
    '6 materials.tinted.parameters.tint: the shader declares tint as vec3, which [1,0] is not',
  ]);
});

test("a shader's mistake names its own file and line", async () => {
  const files = { ...SHADERS, 'figs/a.frag': '\r\n\r\nvoid main( {}' };
  expect(await problemsOf(parse(withMaterial('{}'), { files }))).toMatchObject([{ file: 'figs/a.frag', line: 3 }]);
});

test('a style file declares parameters in full, by a bare value, or by an initialiser', async () => {
  const mine = await style(`parameters:
  amount: { type: number, default: 0.5, min: 0, max: 1 }
  ink: navy
  rim: 0.3mm
  lineWidth: 3
passes:
  - { name: first, fragment: a.frag, reads: [normal] }
  - { fragment: b.frag, reads: [first], reach: 2 }
`);
  expect(mine).toMatchObject({ name: 'mine', lines: 'edges', shaded: true, background: [1, 1, 1, 1] });
  expect(mine.parameters).toMatchObject({
    amount: { type: 'number', default: 0.5, max: 1 },
    ink: { type: 'color', default: [0, 0, 128 / 255, 1] },
    rim: { type: 'width', default: '0.3mm' },
    lineWidth: { type: 'width', default: 3 },
    tint: { type: 'color' },
  });
  expect(mine.techniques[0].passes).toMatchObject([{ name: 'first' }, { reads: ['first'], reach: 2 }]);
});

test('a style extends a file that extends a built-in one, which stays as it was', async () => {
  const before = structuredClone(STYLES.gooch);
  const base = 'extends: gooch\nparameters: { diffuseWarm: 0.9 }\npasses: [{ name: grain, fragment: ../a.frag }]';
  const mine = await style(
    'extends: lib/base.yaml\npasses: [{ name: grain, fragment: b.frag }, { fragment: a.frag, before: grain }]',
    { 'figs/lib/base.yaml': base },
  );
  expect(mine.parameters.diffuseWarm).toMatchObject({ default: 0.9, max: 1 });
  const files = mine.techniques[0].passes.map(({ fragment }) => fragment.file);
  expect(files.slice(-3)).toEqual(['gooch.frag', 'figs/a.frag', 'figs/b.frag']);
  expect(STYLES.gooch).toEqual(before);
});

test.each([
  ['extends: gooch\nparameters: { difuseWarm: 1 }', /^2 .*did you mean "diffuseWarm"/],
  ['extends: goch', /did you mean "gooch"/],
  ['passes: [{ fragment: b.frag, reads: [normals] }]', /reads\[0\]: .*did you mean "normal"/],
  ['passes: [{ fragment: b.frag, cull: back }]', /only for a pass with a vertex shader/],
  ['name: empty', /needs `passes`/],
  ['extends: other.yaml', /circle: figs\/mine.yaml → figs\/other.yaml → figs\/mine.yaml/],
])('%j is refused', async (text, expected) => {
  expect(await linesOf(style(text, { 'figs/other.yaml': 'extends: mine.yaml' }))).toEqual([
    expect.stringMatching(expected),
  ]);
});

test("a scene's parameters are checked against its style file", async () => {
  const files = { ...SHADERS, 'figs/mine.yaml': 'parameters: { amount: 1 }\npasses: [{ fragment: b.frag }]' };
  const scene = await parse(`${HEAD}style: mine.yaml\n`, { files, overrides: { set: ['amount=2'] } });
  expect(scene).toMatchObject({ style: { name: 'mine' }, parameters: { amount: 2 } });
});

test('a style file can read the picture so far, and run last', async () => {
  const { techniques } = await style(
    'extends: crayon\npasses:\n  - { fragment: b.frag, reads: [picture], last: true }',
  );
  expect(techniques[0].passes.slice(0, -1)).toEqual(STYLES.crayon.techniques[0].passes);
  expect(techniques[0].passes.at(-1)).toMatchObject({ reads: ['picture'], last: true });
});
