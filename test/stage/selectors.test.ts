import { BoxGeometry, InstancedMesh, MathUtils, Matrix4, MeshStandardMaterial } from 'three';
import { expect, test } from 'vitest';
import { describeModel } from '../../src/io/index.js';
import { partsMatching } from '../../src/stage/index.js';
import { boxesObj, workspace } from '../support/workspace.js';
import { box, group, modelOf, staged } from './support.js';

test.each([
  ['Screw M3*5', [0]],
  ['Screw M3*5#1', [0]],
  ['Screw M3*', [0, 1]],
  ['Key#2', [2]],
  ['Key#02', [4]],
  ['Key#2#1', [2]],
  ['Pipe/Tee', [5]],
  ['Pipe/1/2 nut', [7]],
  ['Pipe/1/2*', []],
  ['1/2*', [7]],
  ['#7', [6]],
])('%s matches parts %j', (pattern, expected) => {
  const loose = ['Screw M3*5', 'Screw M3*15', 'Key#2', 'Key', 'Key', 'Pipe/Tee'].map((name) => box(name));
  const { parts } = staged([...loose, group('Pipe', box('Tee'), box('1/2 nut'))]);
  expect(partsMatching(pattern, parts).map((found) => parts.indexOf(found))).toEqual(expected);
});

test('in random trees of awkward names, each selector of info matches its part alone', () => {
  const NAMES = [
    'A',
    'B',
    'A/B',
    'A#1',
    'A#2',
    'A#02',
    '#1',
    '#3',
    'A*',
    '*',
    '',
    '/',
    'B/A#1',
    'A/A',
    '\u00e4',
    'a\u0308',
  ];
  MathUtils.seededRandom(1);
  const below = (count) => Math.floor(count * MathUtils.seededRandom());
  for (let trial = 0; trial < 150; trial++) {
    const names = Array.from({ length: 4 }, () => NAMES[below(NAMES.length)]);
    let count = 0;
    const node = (depth) =>
      depth < 3 && below(3) === 0
        ? group(names[below(4)], ...Array.from({ length: 1 + below(3) }, () => node(depth + 1)))
        : Object.assign(box(names[below(4)], [1, 1, 1], [count++, 0, 0]), { visible: count === 1 || below(8) > 0 });
    const objects = Array.from({ length: 5 }, () => node(0));
    const { parts } = staged(objects);
    for (const { selector, bounds } of describeModel(modelOf(objects)).parts) {
      const own = parts[bounds.min[0] + 0.5];
      expect(
        partsMatching(selector, parts).map((found) => parts.indexOf(found)),
        `${trial}: ${selector}`,
      ).toEqual([parts.indexOf(own)]);
      expect(own.selector).toBe(selector);
    }
  }
});

test('a selector picks one instance of a mesh', () => {
  const posts = Object.assign(new InstancedMesh(new BoxGeometry(), new MeshStandardMaterial(), 2), { name: 'Post' });
  posts.setMatrixAt(1, new Matrix4().makeTranslation(5, 0, 0));
  const objects = [box('Post'), posts];
  const { selector, bounds, triangles } = describeModel(modelOf(objects)).parts[2];
  expect([selector, bounds.max[0], triangles]).toEqual(['Post#3', 5.5, 12]);
  expect(staged(objects, { parts: [{ pattern: selector, hidden: true }] }).bounds.max.x).toBe(0.5);
});

test("a part's outlines and hatching carry its selector in SVG", async () => {
  const { run, text } = workspace({ 'a.obj': boxesObj(['Key', [0, 0, 0], 4], ['Hub', [9, 0, 0], 4]) });
  await run('render a.obj -q --section z -o a.svg');
  const paths = text('a.svg').match(/<path[^>]*>/g);
  expect(paths.some((path) => path.includes('"hatch"'))).toBe(true);
  for (const path of paths) expect(path).toMatch(/data-part="(\w+)".*data-instance="\1"/);
});

test('info shows the tree, with copies counted, and bounds without the crumbs of a turn', async () => {
  const corners = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer).toString('base64');
  const groups = [
    [2, 3, 4],
    [5, 6, 7],
  ].map((children) => ({ name: 'Wheel', children, rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] }));
  const parts = ['Rim', 'Nut', 'Nut', 'Rim', 'Nut', 'Nut', 'Axle'].map((name) => ({ name, mesh: 0 }));
  const cart = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0, 1, 8] }],
    nodes: [...groups, ...parts],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${corners}` }],
  };
  const { stdout } = await workspace({ 'cart.gltf': JSON.stringify(cart) }).run('info cart.gltf');
  expect(stdout).toContain('(-1, 0, 0) to (1, 1, 0)');
  expect(stdout).toMatch(/TRIANGLES\nWheel +2 +6\n {2}Rim +2 +2\n {2}Nut +4 +4\nAxle +1 +1\n$/);
});
