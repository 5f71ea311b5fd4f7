import { expect, test } from 'vitest';
import { boxesObj, CUBE, workspace } from '../support/workspace.js';

const APART = boxesObj(['Left', [-20, 0, 0], 4], ['Right', [20, 0, 0], 4]);

test('a camera that sees no part is an error, said once for all formats, and one that sees a corner is not', async () => {
  const { run, list } = workspace({
    'apart.obj': APART,
    's.yaml': `version: 1
models: [{source: apart.obj}]
figures:
  - {name: away, camera: {position: [0, 0, 40], target: [0, 0, 80]}}
  - {name: short, camera: {position: [0, 0, 80], far: 5}}
  - {name: between, camera: {view: front, target: [0, 0, 0], height: 5}}
  - {name: corner, camera: {view: front, target: [17, 0, 0], height: 5}}
  - {name: inside, camera: {position: [22, 2, 2], target: [0, 0, 0]}}`,
  });
  const { status, stderr } = await run('render s.yaml -q -o out/{name}.svg,dxf');
  expect(status).toBe(1);
  expect(stderr.trim().split('\n')).toEqual(
    ['away', 'short', 'between'].map((name) =>
      expect.stringContaining(`${name}): The camera sees nothing: the model lies between [-20, 0, 0] and [24, 4, 4]`),
    ),
  );
  expect(list('out')).toEqual(['corner.dxf', 'corner.svg', 'inside.dxf', 'inside.svg']);
});

test('a model too small to see is named, and so is a picture with neither lines nor shading', async () => {
  const { run } = workspace({
    'cube.obj': CUBE,
    'metres.obj': boxesObj(['Cube', [0, 0, 0], 0.01]),
    's.yaml': `version: 1
models: [{source: cube.obj}]
figures:
  - {name: mixed, models: [{source: cube.obj}, {source: metres.obj}]}
  - {name: scaled, models: [{source: cube.obj}, {source: metres.obj, scale: 1000, position: [20, 0, 0]}]}
  - {name: distant, camera: {position: [0, 0, 40000]}}
  - {name: bare, parameters: {lineWidth: 0}}`,
  });
  const { status, stderr } = await run('render s.yaml -q -o {name}.svg');
  expect(status).toBe(0);
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/mixed.*metres.obj is too small to see: it measures \[0.01, 0.01, 0.01\]/),
    expect.stringMatching(/distant.*cube.obj is too small to see.*move the camera/),
    expect.stringMatching(/bare.*Nothing shows/),
  ]);
});

test('lines stay readable on any background, unless their colour is given', async () => {
  const { run, text } = workspace({
    'cube.obj': CUBE,
    's.yaml': `version: 1
models: [{source: cube.obj}]
figures:
  - {name: dark, background: black}
  - {name: pale, background: white, style: blueprint}
  - {name: clear, background: transparent}
  - {name: given, background: black, parameters: {lineColor: '#111'}}`,
  });
  await run('render s.yaml -o {name}.svg');
  const strokesOf = (name) => [...new Set(text(`${name}.svg`).match(/(?<=stroke=")#\w+/g))].join();
  expect(['dark', 'pale', 'clear', 'given'].map(strokesOf)).toEqual(['#ffffff', '#000000', '#000000', '#111111']);
});

test('a part keeps the lines that only its own style or parameters turn on', async () => {
  const { run, text } = workspace({
    'apart.obj': APART,
    's.yaml': `version: 1
models: [{source: apart.obj}]
figures:
  - {name: width, parameters: {lineWidth: 0}, parts: {Left: {parameters: {lineWidth: 2}}}}
  - {name: kind, parameters: {creaseWidth: 0}, parts: {Left: {parameters: {creaseWidth: 2}}}}`,
  });
  expect(await run('render s.yaml -q -o {name}.svg')).toMatchObject({ status: 0, stderr: '' });
  const partsWith = (name, kind) =>
    new Set(
      text(`${name}.svg`)
        .match(/<path[^>]*>/g)
        .filter((path) => path.includes(kind))
        .map((path) => /data-part="(\w+)"/.exec(path)[1]),
    );
  expect(partsWith('width', 'outline')).toEqual(new Set(['Left']));
  expect(partsWith('kind', 'crease')).toEqual(new Set(['Left']));
  expect(partsWith('kind', 'outline')).toEqual(new Set(['Left', 'Right']));
});

test('frames in which nothing moves get a hint', async () => {
  const { run } = workspace({ 'cube.obj': CUBE });
  const command = 'render cube.obj -q --fps 0.5 -o {frame}.svg';
  expect((await run(command)).stderr).toMatch(/^warning: .*no animation.*--turntable/);
  expect((await run(`${command} --turntable`)).stderr).toBe('');
});
