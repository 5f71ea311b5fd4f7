import {
  draw,
  drawCircle,
  drawPolysides,
  drawRoundedRectangle,
  makeCylinder,
  type Shape3D,
  type Sketch,
} from 'replicad';
import {
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  MathUtils,
  Shape,
  Vector2,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import { recoverBrep } from '../../src/mesh/features/faces/recover-brep.js';
import { topologyOf } from '../../src/mesh/topology/topology.js';
import '../gate/exact-lines.js';

const tablesOf = (geometry: BufferGeometry) => recoverBrep(topologyOf(geometry)).brep;
const tilted = (geometry: BufferGeometry) => geometry.rotateX(0.4).rotateY(1.1).translate(30, -12, 5);
const printed = (value: number) => Number(value.toFixed(3));

/** Each face as its type and sizes, in order. */
const facesOf = (geometry: BufferGeometry) =>
  tablesOf(geometry)
    .faces.map((face) => {
      if (face.type === 'cone') return `cone ${printed(face.halfAngleRad * MathUtils.RAD2DEG * 0.1) * 10}`;
      if (face.type === 'torus') return `torus ${printed(face.radius)} ${printed(face.tubeRadius)}`;
      return 'radius' in face ? `${face.type} ${printed(face.radius)}` : face.type;
    })
    .sort();

function meshOf(shape: Shape3D, angularTolerance: number, write = (value: number) => value) {
  const { vertices, triangles } = shape.mesh({ tolerance: 1, angularTolerance });
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(vertices), 3));
  const { array } = tilted(geometry.setIndex(triangles)).attributes.position;
  array.set(array.map(write));
  return geometry;
}

describe.each([
  ['coarse', 1, undefined],
  ['fine', 0.2, undefined],
  ['written with four decimals', 0.5, (value: number) => Number(value.toFixed(4))],
])('a mesh that is %s', (_, angle, write) => {
  test('of a turned part has its cylinders, cones, torus and sphere', () => {
    const profile = draw([0, 0])
      .lineTo([9, 0])
      .lineTo([10, 1])
      .lineTo([10, 20])
      .lineTo([6.5, 20])
      .customCorner(1.5)
      .lineTo([6.5, 40])
      .threePointsArcTo([0, 46.5], [6.5 * Math.SQRT1_2, 40 + 6.5 * Math.SQRT1_2])
      .close();
    const drill = draw([0, 0])
      .lineTo([2.1, 0])
      .lineTo([2.1, 12])
      .lineTo([0, 12 + 2.1 / Math.tan(59 * MathUtils.DEG2RAD)])
      .close();
    const [body, hole] = [profile, drill].map((drawing) => (drawing.sketchOnPlane('XZ') as Sketch).revolve());
    expect(facesOf(meshOf(body.cut(hole), angle, write))).toEqual([
      'cone 45',
      'cone 59',
      'cylinder 10',
      'cylinder 2.1',
      'cylinder 6.5',
      'plane',
      'plane',
      'sphere 6.5',
      'torus 8 1.5',
    ]);
  });

  test('of a plate has its corners, a cross hole and a hexagonal one, and says how they meet', () => {
    const solid = (drawing: ReturnType<typeof drawCircle>) => (drawing.sketchOnPlane() as Sketch).extrude(12);
    const plate = solid(
      drawRoundedRectangle(80, 50, 7.25).cut(drawPolysides(6, 6).translate(-20, 0)).cut(drawCircle(8).translate(20, 0)),
    ).cut(makeCylinder(1.65, 30, [20, 0, 6], [0, 1, 0]));
    const geometry = meshOf(plate, angle, write);
    expect(facesOf(geometry)).toEqual([
      'cylinder 1.65',
      ...Array(4).fill('cylinder 7.25'),
      'cylinder 8',
      ...Array(12).fill('plane'),
    ]);
    const { edges } = tablesOf(geometry);
    const tangents = edges.filter(({ continuity }) => continuity === 'tangent');
    expect(tangents.map(({ curve }) => curve.type)).toEqual(Array(8).fill('line'));
    const radii = edges.flatMap(({ curve }) => (curve.type === 'circle' ? printed(curve.radius) : []));
    expect(radii.sort()).toEqual([1.65, ...Array(8).fill(7.25), 8, 8]);
  });
});

test.each([6, 8, 11])('a prism of %i sides stays one', (sides) => {
  expect(facesOf(tilted(new CylinderGeometry(4, 4, 9, sides)))).toEqual(Array(sides + 2).fill('plane'));
});

test.each([12, 17, 200])('one of %i sides is a cylinder', (sides) => {
  expect(facesOf(tilted(new CylinderGeometry(4, 4, 9, sides)))).toEqual(['cylinder 4', 'plane', 'plane']);
});

const extruded = (points: Vector2[]) =>
  tilted(new ExtrudeGeometry(new Shape(points), { depth: 7, bevelEnabled: false }));
const onCircle = (degrees: number) => new Vector2(5, 0).rotateAround(new Vector2(), degrees * MathUtils.DEG2RAD);

test('a narrow flat on a shaft is a plane, though its corners are on the cylinder', () => {
  const points = Array.from({ length: 68 }, (_, k) => onCircle(5 * k));
  expect(facesOf(extruded(points))).toEqual(['cylinder 5', 'plane', 'plane', 'plane']);
});

test('vertices that only split chords, as booleans on meshes leave them, do not spoil a cylinder', () => {
  const corners = Array.from({ length: 24 }, (_, k) => onCircle(15 * k));
  const geometry = extruded(
    corners.flatMap((corner, k) => [corner, corner.clone().lerp(corners[(k + 1) % 24], 0.1 + k / 30)]),
  );
  expect(facesOf(geometry)).toEqual(['cylinder 5', 'plane', 'plane']);
  expect(tablesOf(geometry).edges.map(({ curve }) => curve.type === 'circle' && printed(curve.radius))).toEqual([5, 5]);
});

test('the strips of an ellipse are one free-form face', () => {
  const points = Array.from({ length: 60 }, (_, k) => onCircle(6 * k).multiply(new Vector2(2, 1)));
  expect(facesOf(extruded(points))).toEqual(['freeform', 'plane', 'plane']);
});

test("each vertex is on its triangle's face, and a plane's axis points outwards", () => {
  const topology = topologyOf(new CylinderGeometry(4, 4, 10, 20));
  const { brep, faceOfTriangle } = recoverBrep(topology);
  for (const [corner, vertex] of topology.triangles.entries()) {
    const face = brep.faces[faceOfTriangle[Math.floor(corner / 3)]];
    const point = new Vector3().fromArray(topology.positions, 3 * vertex);
    expect(
      face.type === 'plane' ? point.dot(new Vector3(...face.axis)) - 5 : Math.hypot(point.x, point.z) - 4,
    ).toBeCloseTo(0, 5);
  }
});
