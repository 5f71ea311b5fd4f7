import {
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  MathUtils,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import { surfaceNormals } from '../../src/mesh/fields/surface-normals.js';
import { load, meshesOf, seededRandom, trianglesIn } from './support.js';
import { binaryStl, obj } from './writers/meshes.js';
import type { Shape } from './writers/shapes.js';

function shapeOf({ attributes, index }: BufferGeometry): Shape {
  const triples = (array: ArrayLike<number>) =>
    Array.from({ length: array.length / 3 }, (_, at) => [0, 1, 2].map((axis) => array[3 * at + axis]));
  return { name: 'Shape', points: triples(attributes.position.array), faces: triples(index?.array ?? []) };
}

const degreesBetween = (a: Vector3, b: Vector3) => MathUtils.radToDeg(a.angleTo(b));
const cornersOf = async (files: Parameters<typeof load>[0], options = {}) =>
  trianglesIn((await load(files, options)).root)
    .filter(({ face }) => face.getArea() > 1e-9)
    .flatMap(({ points, normals, face }) =>
      points.map((point, at) => ({ point, normal: normals[at], facing: face.getNormal(new Vector3()) })),
    );

const CAN = shapeOf(new CylinderGeometry(1, 1, 3, 16));
const trueOnCan = (point: Vector3, facing: Vector3) => {
  const radial = point.clone().setY(0);
  return Math.abs(facing.y) > 0.5 ? facing : radial.multiplyScalar(radial.dot(facing));
};

test('a cylinder is smooth around and sharp at its rims, however untidy its mesh', async () => {
  const random = seededRandom(1);
  const flipped = CAN.faces.map((face) => (random(3) ? face : face.toReversed()));
  const faces = [...flipped, ...CAN.faces.filter(() => !random(3)), ...CAN.faces.map(([a, b]) => [a, b, b])];
  const points = faces.flat().map((vertex) => CAN.points[vertex].map((value) => value + 1e-7 * random(5)));
  const cracked = { name: '', points, faces: faces.map((_, at) => [3 * at, 3 * at + 1, 3 * at + 2]) };
  const zeroed = `vn 0 0 0\n${obj(CAN).replace(/ -\d+(?=[ \n])/g, (word, at, text) => (text[text.lastIndexOf('\n', at) + 1] === 'f' ? `${word}//1` : word))}`;
  for (const files of [
    { 'a.stl': binaryStl(CAN) },
    { 'a.stl': binaryStl({ ...CAN, faces }) },
    { 'a.stl': binaryStl(cracked) },
    { 'a.obj': zeroed },
  ]) {
    const corners = await cornersOf(files as never);
    expect(corners.length).toBeGreaterThanOrEqual(3 * 64);
    for (const { point, normal, facing } of corners)
      expect(degreesBetween(normal, trueOnCan(point, facing))).toBeLessThan(0.1);
  }
});

test('the crease angle decides, and smoothing can be skipped', async () => {
  for (const { normal, facing } of await cornersOf({ 'a.stl': binaryStl(CAN) }, { creaseAngleDeg: 20 }))
    expect(degreesBetween(normal, facing)).toBeLessThan(0.1);
  const [{ geometry }] = meshesOf((await load({ 'a.stl': binaryStl(CAN) }, { normals: false })).root);
  expect(Object.keys(geometry.attributes)).toEqual(['position']);
});

test('a flat face beside a fillet stays flat, even where its triangles are tiny', async () => {
  const fillet = [1, 2, 3, 4].map((step) => [Math.sin(step / 3), Math.cos(step / 3) - 1]);
  const profile = [[-5, 0], [-0.01, 0], [0, 0], ...fillet];
  const faces = profile.slice(1).map((_, at) => [2 * at, 2 * at + 2, 2 * at + 3, 2 * at + 1]);
  const corners = await cornersOf({
    'a.obj': obj({
      name: 'Bend',
      points: profile.flatMap(([x, z]) => [
        [x, 0, z],
        [x, 2, z],
      ]),
      faces,
    }),
  });
  for (const { point, normal } of corners.filter((corner) => corner.point.x < 0.9)) {
    expect(degreesBetween(normal, new Vector3(Math.max(point.x, 0), 0, point.z + 1))).toBeLessThan(0.1);
  }
});

test("a file's own normals are kept, and triangles are made to agree with them", async () => {
  const faces = 'f 1//1 2//1 3//1\nf 2//1 4//1 3//1\nf 2//1 4//1 5//1\n';
  const corners = await cornersOf({ 'a.obj': `v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 2 0 0\nvn 0 3 4\n${faces}` });
  expect(corners).toHaveLength(9);
  for (const { normal, facing } of corners)
    expect([...normal, facing.z]).toEqual([0, expect.closeTo(0.6), expect.closeTo(0.8), 1]);
});

test.each([
  ['cylinder', new CylinderGeometry(1, 1, 9, 5, 1, true, 0, 1.5)],
  ['cone', new ConeGeometry(1, 1, 5, 1, true, 0, 1.5)],
  ['sphere', new SphereGeometry(1, 5, 5, 0, 1.5, 0.4, 1.5)],
  ['torus', new TorusGeometry(3, 1, 18, 5, 1.5)],
])(
  'the normals of a patch of a %s are found to a tenth of its steps of 17 to 20 degrees, borders included',
  (_, patch) => {
    const { position, normal } = patch.attributes;
    const found = surfaceNormals(Float64Array.from(position.array), Uint32Array.from(patch.index?.array ?? []));
    const misses = [...new Set(patch.index?.array)]
      .filter((vertex) => patch.type !== 'ConeGeometry' || position.getY(vertex) < 0)
      .map((vertex) =>
        degreesBetween(new Vector3().fromArray(found, 3 * vertex), new Vector3().fromBufferAttribute(normal, vertex)),
      );
    expect(Math.max(...misses)).toBeLessThan(1.7);
  },
);
