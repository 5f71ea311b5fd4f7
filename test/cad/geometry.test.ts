import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { continuityOf } from '../../src/cad/brep/continuity.js';
import { pairFaces } from '../../src/cad/brep/pairing.js';
import { curveOf, edgeCurveOf } from '../../src/cad/geometry/curves.js';
import { surfaceOf } from '../../src/cad/geometry/surfaces.js';
import { StepFile } from '../../src/cad/part21/file.js';
import { repairFailedFaces } from '../../src/cad/tessellation/failed-faces.js';
import { measureFaces } from '../../src/mesh/fields/normals.js';
import { box } from '../io/writers/shapes.js';

const UNITS = { mm: 1, rad: 1 };

/** An entity from a text in which others are written in place, each between braces. */
function entityOf(nested: string) {
  const lines: string[] = [];
  let text = `{${nested}}`;
  while (text.includes('{'))
    text = text.replace(/\{([^{}]*)\}/, (_, own) => `#${lines.push(`#${lines.length + 1}=${own};`)}`);
  return new StepFile(Buffer.from(`ISO-10303-21;${lines.join('')}END-ISO-10303-21;`)).entity(lines.length);
}

const point = (...at: number[]) => `{CARTESIAN_POINT('',(${at}))}`;
const direction = (...along: number[]) => `{DIRECTION('',(${along}))}`;
const frame = (at: number[], z = [0, 0, 1]) => `{AXIS2_PLACEMENT_3D('',${point(...at)},${direction(...z)},$)}`;
const line = (at: number[], along: number[]) => `{LINE('',${point(...at)},{VECTOR('',${direction(...along)},1.)})}`;
const surface = (text: string) => surfaceOf(entityOf(text), UNITS);
const edge = (from: number[], to: number[], curve: string, sense = '.T.') =>
  edgeCurveOf(
    entityOf(
      `EDGE_CURVE('',{VERTEX_POINT('',${point(...from)})},{VERTEX_POINT('',${point(...to)})},${curve},${sense})`,
    ),
    UNITS,
  );

/** A quarter of the circle of radius 2 about z, from x to y. */
const QUARTER = [
  [2, 0],
  [2, 2],
  [0, 2],
];
const WEIGHTS = [1, Math.SQRT1_2, 1];
const ARC = `(BOUNDED_CURVE()B_SPLINE_CURVE(2,(${QUARTER.map((at) => point(...at, 0))}),.UNSPECIFIED.,.F.,.F.)
  B_SPLINE_CURVE_WITH_KNOTS((3,3),(0.,7.),.UNSPECIFIED.)RATIONAL_B_SPLINE_CURVE((${WEIGHTS}))REPRESENTATION_ITEM(''))`;
const WALL = `(BOUNDED_SURFACE()B_SPLINE_SURFACE(2,1,(${QUARTER.map((at) => `(${point(...at, 0)},${point(...at, 5)})`)}),.UNSPECIFIED.,.F.,.F.,.F.)
  B_SPLINE_SURFACE_WITH_KNOTS((3,3),(2,2),(0.,1.),(3.,4.),.UNSPECIFIED.)
  RATIONAL_B_SPLINE_SURFACE((${WEIGHTS.map((weight) => `(${weight},${weight})`)}))REPRESENTATION_ITEM(''))`;
const AXIS = `{AXIS1_PLACEMENT('',${point(0, 0, 0)},${direction(0, 0, 1)})}`;

test('a rational B-spline lies on its circle, and finds its points again', () => {
  const curve = curveOf(entityOf(ARC), UNITS);
  for (const t of [0, 1.3, 3.5, 6.9, 7]) {
    expect(curve.at(t).length()).toBeCloseTo(2, 12);
    expect(curve.parameterOf(curve.at(t))).toBeCloseTo(t, 4);
  }
});

test.each([
  ['BEZIER_CURVE', 0.5, [1.5, 1.5, 0]],
  ['QUASI_UNIFORM_CURVE', 0.5, [1.5, 1.5, 0]],
  ['UNIFORM_CURVE', 0, [2, 1, 0]],
])('a %s has the knots that the standard implies', (type, t, at) => {
  const curve = curveOf(
    entityOf(`${type}('',2,(${QUARTER.map((own) => point(...own, 0))}),.UNSPECIFIED.,.F.,.F.)`),
    UNITS,
  );
  expect(curve.at(t).toArray()).toEqual(at);
});

test('an edge takes the way round its circle that its sense says', () => {
  const [short, long] = ['.T.', '.F.'].map((sense) =>
    edge([0, -2, 0], [2, 0, 0], `{CIRCLE('',${frame([0, 0, 0])},2.)}`, sense),
  );
  expect([short.breaks.at(-1), long.breaks.at(-1)]).toEqual([Math.PI / 2, 1.5 * Math.PI]);
  expect(long.at(Math.PI).distanceTo(new Vector3(0, 2, 0))).toBeLessThan(1e-12);
});

test.each([
  ['a B-spline', WALL],
  ['an extrusion', `SURFACE_OF_LINEAR_EXTRUSION('',{${ARC}},{VECTOR('',${direction(0, 0, 1)},1.)})`],
  ['an offset', `OFFSET_SURFACE('',{CYLINDRICAL_SURFACE('',${frame([0, 0, 0])},1.5)},0.5,.F.)`],
  ['a revolution', `SURFACE_OF_REVOLUTION('',${line([2, 0, 0], [0, 0, 1])},${AXIS})`],
])(
  '%s meets its own cylinder smoothly, a plane that touches it tangentially, and one that cuts it sharply',
  (_, text) => {
    const along = edge([2, 0, 0], [2, 0, 5], line([2, 0, 0], [0, 0, 1]));
    const others = [
      `CYLINDRICAL_SURFACE('',${frame([0, 0, 0])},2.)`,
      `CYLINDRICAL_SURFACE('',${frame([4, 0, 0])},2.)`,
      `PLANE('',${frame([2, 0, 0], [-1, 0, 0])})`,
      `PLANE('',${frame([2, 0, 0], [1, 0.1, 0])})`,
    ];
    expect(others.map((other) => continuityOf(along, surface(text), surface(other)))).toEqual([
      'smooth',
      'tangent',
      'tangent',
      'sharp',
    ]);
  },
);

test('a line that is revolved is known as a cone, and a skew one as no cone', () => {
  const [cone, skew] = [0, 1].map((y) => surface(`SURFACE_OF_REVOLUTION('',${line([2, 0, 1], [-1, y, 1])},${AXIS})`));
  expect(cone.form).toMatchObject({
    type: 'cone',
    origin: [0, 0, 1],
    radius: 2,
    halfAngleRad: expect.closeTo(Math.PI / 4),
  });
  expect([cone.form.axis[2], skew.form.type]).toEqual([-1, 'freeform']);
  expect(skew.footOf(new Vector3(0, Math.SQRT2, 2)).distance).toBeCloseTo(0, 6);
});

test('patches find their faces when they are reordered, split or empty', () => {
  const square = (x: number, z: number, width = 2) =>
    new Float64Array([x, 0, z, x + width, 0, z, x + width, 2, z, x, 2, z]);
  const faces = [square(0, 0), square(2, 0), square(0, 0.05), square(9, 9)].map((corners) => ({
    surface: surface(`PLANE('',${frame([0, 0, corners[2]])})`),
    box: new Box3().setFromArray(corners),
  }));
  const patches = [square(0, 0.05), square(2, 0, 1), square(3, 0, 1), new Float64Array(), square(0, 0)];
  expect(pairFaces(patches, faces)).toEqual([2, 1, 1, -1, 0]);
});

test('a flat face that failed is filled between its neighbours, and any other is reported', () => {
  // A box's other five faces, and a sliver for its top.
  const { points, faces: sides } = box('');
  const top = sides.findIndex((side) => side.every((corner) => points[corner][2] > 0));
  const patches = sides.map((side, face) => ({
    face,
    positions: Float64Array.from(side.flatMap((corner) => points[corner])),
    corners: Uint32Array.of(0, 1, 2, 0, 2, 3),
  }));
  const { max } = new Box3().setFromArray(patches[top].positions);
  const facesWith = (text: string) =>
    patches.map(({ positions }) => ({ box: new Box3().setFromArray(positions), surface: surface(text) }));
  const sliver = {
    face: top,
    positions: Float64Array.of(0, 0, max.z, 0.01, 0, max.z, 0, 0.01, max.z),
    corners: Uint32Array.of(0, 1, 2),
  };
  const flat = repairFailedFaces(patches.with(top, sliver), facesWith(`PLANE('',${frame([0, 0, max.z])})`));
  const { areas, normals } = measureFaces(flat.patches[5].positions, flat.patches[5].corners);
  expect([flat.partial, flat.patches[5].face, areas[0] + areas[1], normals[2]]).toEqual([[], top, max.x * max.y, 1]);
  const dome = facesWith(`SPHERICAL_SURFACE('',${frame([0, 0, max.z - 1e4])},1.E4)`);
  expect(repairFailedFaces(patches.with(top, sliver), dome).partial).toEqual([top]);
});
