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
  - {name: inside, camera: {position: [22, 2, 2], target: [20, 0, 0]}}`,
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

test('a model too small to see is named', async () => {
  const { run } = workspace({
    'cube.obj': CUBE,
    'metres.obj': boxesObj(['Cube', [0, 0, 0], 0.01]),
    's.yaml': `version: 1
models: [{source: cube.obj}]
figures:
  - {name: mixed, models: [{source: cube.obj}, {source: metres.obj}]}
  - {name: scaled, models: [{source: cube.obj}, {source: metres.obj, scale: 1000, position: [20, 0, 0]}]}
  - {name: distant, camera: {position: [0, 0, 10000]}}`,
  });
  const { status, stderr } = await run('render s.yaml -q -o {name}.svg');
  expect(status).toBe(0);
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/mixed.*metres.obj is too small to see: it measures \[0.01, 0.01, 0.01\]/),
    expect.stringMatching(/distant.*cube.obj is too small to see.*move the camera/),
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

test('a figure in which nothing can be seen is an error that says why, in vectors and pixels', async () => {
  const { run, list } = workspace({
    'cube.obj': CUBE,
    'ring.obj': `v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nv 2 2 0\nv 7 2 0\nv 7 7 0\nv 2 7 0\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8`,
    'far.obj': boxesObj(['Left', [0, 0, 0], 1], ['Right', [90000, 0, 0], 1]),
    's.yaml': `version: 1
models: [{source: cube.obj}]
size: 200x200
style: line
figures:
  - {name: hole, models: [{source: ring.obj}], camera: {view: front, height: 3}}
  - {name: face, camera: {view: front, height: 3}}
  - {name: far, models: [{source: far.obj}]}
  - {name: bare, parameters: {lineWidth: 0}}
  - {name: white, parameters: {lineColor: white}}
  - {name: clear, style: technical, parameters: {lineWidth: 0}, parts: {'*': {color: '#f000'}}}
  - {name: rim, models: [{source: ring.obj}], camera: {view: front, height: 6}}`,
  });
  const { status, stderr } = await run('render s.yaml -q -o out/{name}.svg,png');
  expect(status).toBe(1);
  for (const why of [
    /hole.*camera sees nothing/,
    /face.*no edge or outline/,
    /face.*one colour/,
    /far.*less than a pixel/,
    /bare.*lines are off/,
    /white.*colour of the paper/,
    /clear.*wholly transparent/,
  ]) {
    expect(stderr).toMatch(why);
  }
  expect(list('out')).toEqual(['rim.png', 'rim.svg']);
});

test("a part's own lines are readable on the figure's paper, unless a rule colours them", async () => {
  const { run, text } = workspace({
    'apart.obj': APART,
    's.yaml': `version: 1
models: [{source: apart.obj}]
figures:
  - {name: white, parts: {Left: {style: blueprint}}}
  - {name: blue, style: blueprint, parts: {Left: {style: line}}}
  - {name: given, parts: {'*': {parameters: {lineColor: '#eee'}}, Left: {style: blueprint}}}`,
  });
  await run('render s.yaml -o {name}.svg');
  const inkOf = (name) => /data-part="Left"[^>]* stroke="(#\w+)/.exec(text(`${name}.svg`))[1];
  expect(['white', 'blue', 'given'].map(inkOf)).toEqual(['#000000', '#ffffff', '#eeeeee']);
});
