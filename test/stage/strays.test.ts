import { BoxGeometry, InstancedMesh, Matrix4, MeshStandardMaterial, SphereGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { expect, test } from 'vitest';
import { box, part, staged } from './support.js';

const ball = (radius, x = 0) => new SphereGeometry(radius, 64, 32).translate(x, 0, 0);
const speck = (x) => box('Speck', [0.001, 0.001, 0.001], [x, 0, 0]);

test.each([
  ['a part of its own', () => [box('Part', [2, 2, 2]), speck(1e5)], '"Speck" at [100000,'],
  [
    'in the same mesh',
    () => [part('Scan', mergeGeometries([ball(1), new BoxGeometry(0.01, 0.01, 0.01).translate(50, 0, 0)]))],
    '"Scan" at [50',
  ],
  [
    'of far more triangles than the part',
    () => [part('Speck', ball(0.01, 900)), box('Part', [2, 2, 2])],
    '"Speck" at [900,',
  ],
  ['one of several', () => [speck(-1e9), part('Part', ball(1)), speck(300)], '"Speck" at [300,'],
])('a far speck that is %s is left out of the frame, with a warning', (_, objects, named) => {
  const { bounds, camera, warnings } = staged(objects());
  expect([bounds.min.x, bounds.max.x]).toEqual([-1, 1]);
  expect(camera.top).toBeLessThan(2);
  expect(warnings).toEqual([expect.stringContaining(named)]);
});

test('a section goes through the middle of the part, not of the gap', () => {
  const section = { planes: [{ axis: 'x', removes: 'greater' }], except: [] };
  expect(staged([box('Part', [2, 2, 2]), speck(1e5)], { section }).bounds.max.x).toBeCloseTo(0, 2);
});

test('what is far but can be seen, small but near, or aimed at, is framed', () => {
  const posts = new InstancedMesh(new BoxGeometry(), new MeshStandardMaterial(), 900);
  for (let i = 0; i < 900; i++) posts.setMatrixAt(i, new Matrix4().makeTranslation(9 * i, 0, 0));
  for (const [objects, settings] of [
    [[part('Planet', ball(1)), part('Moon', ball(0.2, 30))]],
    [[box('Part'), speck(3)]],
    [[box('Part'), box('Rod', [0.001, 5, 0.001], [30, 0, 0])]],
    [[posts]],
    [[box('Part'), speck(1e3)], { camera: { frame: ['Speck'] } }],
  ]) {
    expect(staged(objects, settings).warnings).toEqual([]);
  }
});
