import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseScene, SceneError } from '../../src/parse/index.js';
import { HEAD, linesOf, parse, problemsOf } from './support.js';

test('all mistakes come together, each with its line and key', async () => {
  const text = `version: 1
models:
  - sorce: a.step
  - source: b.step
    colour: red
    material: tintd
    parts:
      "Lid 1": { color: [255, 0, 0], hidden: maybe }
camera: { view: frnt }
style: gooch
parameters:
  warmColour: red
  diffuseWarm: 7
materials:
  tinted: { effect: flatt }
effects:
  flat: { passes: [{ vertex: a.vert, fragment: a.frag, blend: ad }] }
`;
  expect(await linesOf(parse(text))).toEqual([
    '3 models[0].source: is missing; give a path',
    '3 models[0].sorce: unknown key "sorce"; did you mean "source"?',
    '5 models[1].colour: unknown key "colour"; did you mean "color"?',
    '6 models[1].material: unknown material "tintd"; did you mean "tinted"?',
    '8 models[1].parts["Lid 1"].color[0]: must be a number from 0 to 1, not 255',
    '8 models[1].parts["Lid 1"].hidden: must be true or false, not "maybe"',
    '9 camera.view: unknown view "frnt"; did you mean "front"?',
    '12 parameters.warmColour: unknown gooch parameter "warmColour"; did you mean "warmColor"?',
    '13 parameters.diffuseWarm: must be a number from 0 to 1, not 7',
    '15 materials.tinted.effect: unknown effect "flatt"; did you mean "flat"?',
    '17 effects.flat.passes[0].vertex: figs/a.vert does not exist',
    '17 effects.flat.passes[0].fragment: figs/a.frag does not exist',
    '17 effects.flat.passes[0].blend: unknown blend mode "ad"; did you mean "add"?',
  ]);
});

test('the message starts each line with file, line and column', async () => {
  await expect(parse(`${HEAD}style: tecnical\n`)).rejects.toThrow(
    'figs/scene.yaml:4:8: style: unknown style "tecnical"; did you mean "technical"?',
  );
});

test.each([
  ['    color: #c33\n', /^4 .*quotes: color: "#c33"/],
  ['    parts:\n      Lid: { color: #c33, ghost: true }\nstyle: line\n', /^5 .*quotes: color: "#c33"/],
  ['    parts:\n      *Bolt: { hidden: true }\n', /^5 .*needs quotes/],
  ['style: line\nstyle: gooch\n', /^5 .*"style" is given twice/],
  ['size: 40000x10\n', /^4 size: .*32768/],
  ['camera: { view: top, position: [0, 0, 1] }\n', /not both/],
  ['camera: { position: [0, 0, 1], target: [0, 0, 1] }\n', /no direction/],
  ['camera: { position: [0, 1] }\n', /must be \[x, y, z\], not \[0,1\]/],
  ['explode: .inf\n', /explode: must be a number/],
  ['lights: [{ type: spot }]\n', /needs a position/],
  ['section: { planes: [w=1] }\n', /section.planes\[0\]: must be a plane/],
  ['parameters: { lineWidth: { bnd: time } }\n', /bnd/],
  ['parameters: { constructor: 1 }\n', /unknown technical parameter/],
  ['    material: toString\n', /unknown material/],
  ['duration: 1e6\n', /100000 frames/],
  ['---\nversion: 1\n', /second YAML document/],
  ['// a note\nstyle: line\n', /^4 .*starts with #/],
  ['style: [line\n', /not valid YAML/],
])('%j is refused', async (tail, expected) => {
  expect((await linesOf(parse(HEAD + tail))).at(-1)).toMatch(expected);
});

test('an empty file, a list and UTF-16 with no mark each get a cause', async () => {
  expect(await linesOf(parse(''))).toEqual([
    '1 version: is missing; give 1',
    '1 models: is missing; give a list of models',
  ]);
  expect(await linesOf(parse('- a'))).toEqual([expect.stringMatching(/must be a mapping/)]);
  expect(await linesOf(parse(new Uint8Array(Buffer.from(HEAD, 'utf16le'))))).toEqual([expect.stringMatching(/UTF-8/)]);
});

test('a mistake in an override is told from one in the file', async () => {
  const overrides = { size: 'big', set: ['lineWdth=1', 'oops'] };
  const problems = await problemsOf(parse(`${HEAD}explode: far\n`, { overrides }));
  expect(problems.map(({ key, file, inOverrides }) => [key, file, inOverrides])).toEqual([
    ['explode', 'figs/scene.yaml', false],
    ['size', undefined, true],
    ['set[1]', undefined, true],
    ['parameters.lineWdth', undefined, true],
  ]);
});

test.each([
  [HEAD, undefined, ['technical']],
  [HEAD, 'a.svg', ['line']],
  [`${HEAD}output: a.PDF\n`, undefined, ['line']],
  [`${HEAD}figures: [{ style: toon }, { output: a.dxf }]\n`, undefined, ['toon', 'line']],
])('a wrong flag names the style that is drawn: %#', async (text, output, styles) => {
  const { problems } = await parseScene(text, { overrides: { set: ['nonsense=1'] }, output }).catch((error) => error);
  expect(problems.map(({ message }) => /unknown (\w+) parameter/.exec(message)[1])).toEqual(styles);
});

test('a flag cannot set a parameter of the style that it replaced', async () => {
  const overrides = { style: 'line', set: ['diffuseWarm=0.5'] };
  expect(await problemsOf(parse(`${HEAD}style: gooch\n`, { overrides }))).toMatchObject([{ inOverrides: true }]);
});

test('alias bombs, deep nesting, cycles and too many lights are refused', async () => {
  const levels = (item) =>
    Array.from({ length: 30 }, (_, at) => `k${at + 1}: &k${at + 1} ${item(`*k${at}`)}`).join('\n');
  for (const item of [(alias) => `[${alias}, ${alias}]`, (alias) => `{ <<: [${alias}, ${alias}] }`]) {
    await expect(parse(`k0: &k0 { a: 1 }\n${levels(item)}`)).rejects.toThrow(/too much data|more than/);
  }
  await expect(parse(`models: ${'['.repeat(20_000)}${']'.repeat(20_000)}`)).rejects.toThrow(/nested too deeply/);
  await expect(parse('models: &self [*self]')).rejects.toThrow(/holds itself|too much/);
  const lights = Array(16_385).fill({ type: 'ambient' });
  await expect(parseScene({ version: 1, models: [{ source: 'a' }], lights })).rejects.toThrow(/16384 lights/);
});

test('__proto__ is no key', async () => {
  await expect(parse(`${HEAD}parameters: { __proto__: { polluted: 1 } }\n`)).rejects.toThrow(/:4:.*cannot be a key/);
  await expect(parse(HEAD, { overrides: { set: ['__proto__=1'] } })).rejects.toThrow(/__proto__/);
  expect({}.polluted).toBeUndefined();
});

test('any value under any key gives a scene or a SceneError', async () => {
  const keys = 'models camera style parameters parts lights section figures materials effects size page background';
  const inner = fc.constantFrom(
    ...`${keys} source color planes passes fragment effect path position lineWidth`.split(' '),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(fc.string(), fc.double(), fc.boolean(), fc.constant(null)),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(inner, tie('value'), { maxKeys: 3 }),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(fc.dictionary(fc.constantFrom(...keys.split(' ')), value), async (extra) => {
      const outcome = await parse({ version: 1, models: [{ source: 'a' }], ...extra }).catch((error) => error);
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(SceneError);
      else expect(outcome.models.length).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 400 },
  );
});
