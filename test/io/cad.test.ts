import { Mesh, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { describeModel } from '../../src/io/index.js';
import { CAD_FACE } from '../../src/mesh/attributes.js';
import { colorsOf, load, loadFromDisk, meshesOf, outline, refusal, trianglesIn } from './support.js';
import { type StepProduct, step } from './writers/cad.js';
import { box } from './writers/shapes.js';

const [RED, GREEN, BLUE] = [
  [1, 0, 0],
  [0, 0.6, 0],
  [0, 0.2, 1],
];
const holding = (name: string, ...products: StepProduct[]): StepProduct => ({
  name,
  children: products.map((product, place) => ({ product, at: [10 * place, 0, 1] })),
});

test('a nested assembly keeps its names, tree and colours, and repeated parts share a geometry', async () => {
  const pin = { name: 'Pin', solids: [{ shape: box(''), color: RED, faceColors: { 1: GREEN } }] };
  const motor = {
    name: 'Motor',
    solids: [
      { shape: box('Can'), color: BLUE },
      { shape: box('Shaft', [0, 0, 4]), color: GREEN, transparency: 0.75 },
    ],
  };
  const hinge = holding("Charni\\X2\\00E8\\X0\\re d''axe", pin, pin);
  const model = await load({ 'a.step': step(holding('Machine', holding('Arm', hinge, motor), hinge, pin)) });
  const hingeOutline = { "Charnière d'axe": ['Pin', 'Pin'] };
  expect(outline(model.root)).toEqual([{ Machine: [{ Arm: [hingeOutline, 'Motor'] }, hingeOutline, 'Pin'] }]);
  const meshes = meshesOf(model.root);
  const pins = meshes.filter(({ name }) => name === 'Pin');
  for (const mesh of pins) expect(colorsOf(mesh)).toEqual(['ff0000', '009900']);
  expect(colorsOf(meshes[2])).toEqual(['0033ff', '009900']);
  expect(meshes[2].material[1].opacity).toBe(0.25);
  expect(new Set(pins.map(({ geometry }) => geometry)).size).toBe(1);
  const corners = pins.map((mesh) =>
    describeModel({ ...model, root: mesh }).bounds.min.map((value) => Math.round(value) + 0),
  );
  expect(corners).toEqual([
    [0, 0, 3],
    [10, 0, 3],
    [10, 0, 2],
    [20, 0, 2],
    [20, 0, 1],
  ]);
  const { index, groups, attributes } = pins[0].geometry;
  expect(attributes[CAD_FACE].getX(index.getX(groups[1].start))).toBe(1);
  expect(new Set(attributes[CAD_FACE].array).size).toBe(6);
});

test('the solids of a file with no assembly are parts of their own', async () => {
  const solids = [
    { shape: box('Base'), color: RED },
    { shape: box('Lid', [0, 0, 4]), color: BLUE },
  ];
  const { root } = await load({ 'a.step': step({ name: 'Case', solids }) });
  expect(outline(root)).toEqual([{ Case: ['Base', 'Lid'] }]);
  expect(meshesOf(root).flatMap(colorsOf)).toEqual(['ff0000', '0033ff']);
});

test('an assembly whose parts lie in files that are missing says so', async () => {
  const text = step(holding('Top', { name: 'Leg', file: 'leg.stp' }));
  expect(await refusal({ 'a.step': text })).toMatch(/^a.step needs leg.stp: /);
});

test('an assembly that contains itself is refused', async () => {
  const loop = holding('Loop');
  loop.children?.push({ product: loop, at: [0, 0, 0] });
  expect(await refusal({ 'a.step': step(loop) })).toMatch(/contains itself/);
});

test("circles are round at the picture's size, and their normals are the surface's own", async () => {
  const model = await loadFromDisk('examples/models/gearbox.step');
  const { min, max } = describeModel(model).bounds;
  const mmPerPx = new Vector3(...max).distanceTo(new Vector3(...min)) / 1600;
  // A washer has only flat faces and cylinders about one axis.
  const washer = new Mesh(meshesOf(model.root).find(({ name }) => name.startsWith('Washer'))?.geometry);
  washer?.geometry.computeBoundingBox();
  const { boundingBox } = washer?.geometry ?? {};
  const sides = boundingBox.getSize(new Vector3()).toArray();
  const axis = new Vector3().setComponent(sides.indexOf(Math.min(...sides)), 1);
  const radial = (point: Vector3) => point.clone().sub(boundingBox.getCenter(new Vector3())).projectOnPlane(axis);
  const walls = trianglesIn(washer as never).filter(
    ({ face }) => Math.abs(face.getNormal(new Vector3()).dot(axis)) < 0.5,
  );
  expect(walls.length).toBeGreaterThan(100);
  for (const { points, normals, face } of walls) {
    expect(radial(points[0]).length() - radial(face.getMidpoint(new Vector3())).length()).toBeLessThan(0.25 * mmPerPx);
    for (const [corner, normal] of normals.entries())
      expect(normal.clone().cross(radial(points[corner]).normalize()).length()).toBeLessThan(0.01);
  }
});
