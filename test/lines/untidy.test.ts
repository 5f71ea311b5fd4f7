import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  PlaneGeometry,
  SphereGeometry,
  TorusGeometry,
} from 'three';
import { describe, expect, test } from 'vitest';
import { CAD_FACE } from '../../src/mesh/attributes.js';
import { BORDER } from '../../src/mesh/topology/half-edges.js';
import { topologyOf } from '../../src/mesh/topology/topology.js';
import {
  draw,
  FRONT,
  group,
  ISO,
  lengthOf,
  mesh,
  mismatchPx,
  orthographic,
  perspective,
  SIDE_PX,
  seeded,
  strokesOf,
} from './support.js';

type Triangle = number[][];

const soup = (triangles: Triangle[]) =>
  new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(triangles.flat(2)), 3));

function trianglesOf(geometry: BufferGeometry): Triangle[] {
  const values = [...geometry.toNonIndexed().attributes.position.array];
  return Array.from({ length: values.length / 9 }, (_, t) =>
    [0, 3, 6].map((k) => values.slice(9 * t + k, 9 * t + k + 3)),
  );
}

const middle = (a: number[], b: number[]) => a.map((value, axis) => (value + b[axis]) / 2);

const FAULTS: Record<string, (triangle: Triangle, random: () => number) => Triangle[]> = {
  unwelded: (triangle, random) => [triangle.map((point) => point.map((value) => value + 2e-5 * random()))],
  flipped: ([a, b, c], random) => [random() < 0.5 ? [a, c, b] : [a, b, c]],
  'inside out': ([a, b, c]) => [[a, c, b]],
  doubled: ([a, b, c], random) => (random() < 0.5 ? [[a, b, c], random() < 0.5 ? [b, c, a] : [a, c, b]] : [[a, b, c]]),
  'zero-area': ([a, b, c]) => [
    [a, b, c],
    [a, a, b],
    [a, middle(a, b), b],
    [c, c, c],
  ],
  'T-junctions': ([a, b, c], random) =>
    random() < 0.5
      ? [
          [a, middle(a, b), c],
          [middle(a, b), b, c],
        ]
      : [[a, b, c]],
  'not a number': ([a, b, c], random) =>
    random() < 0.2
      ? [
          [a, b, c],
          [a, b, [Number.NaN, 0, Infinity]],
        ]
      : [[a, b, c]],
};

describe.each([
  ['cube', new BoxGeometry(10, 10, 10, 2, 2, 2)],
  ['cylinder', new CylinderGeometry(6, 6, 10, 32)],
  ['torus', new TorusGeometry(9, 3, 24, 48)],
])('a %s', (_, clean) => {
  const camera = orthographic([3, 2, 4]);
  const expected = draw(mesh(clean), camera, { hidden: true });

  test.each(Object.keys(FAULTS))('draws like the clean mesh: %s', (fault) => {
    const random = seeded(1);
    const geometry = soup(trianglesOf(clean).flatMap((triangle) => FAULTS[fault](triangle, random)));
    expect([...topologyOf(geometry).closedShells]).toEqual([1]);
    expect(mismatchPx(draw(mesh(geometry), camera, { hidden: true }), expected)).toBeLessThan(0.5);
  });

  test('needs no normals, and survives zero ones', () => {
    const geometry = clean.clone();
    geometry.attributes.normal.array.fill(0);
    expect(mismatchPx(draw(mesh(geometry), camera, { hidden: true }), expected)).toBeLessThan(0.01);
  });
});

test('a sheet where one long edge meets two short ones shows only its rim', () => {
  const quad = (x0: number, y0: number, x1: number, y1: number): Triangle[] => [
    [
      [x0, y0, 0],
      [x1, y0, 0],
      [x1, y1, 0],
    ],
    [
      [x0, y0, 0],
      [x1, y1, 0],
      [x0, y1, 0],
    ],
  ];
  const geometry = soup([...quad(-5, -5, 0, 5), ...quad(0, -5, 5, 1), ...quad(0, 1, 5, 5)]);
  const drawing = draw(mesh(geometry), orthographic(FRONT));
  expect(drawing.strokes.map(({ kind, points }) => [kind, points.length / 2])).toEqual([['outline', 4]]);
  expect(lengthOf(drawing)).toBeCloseTo(40, 5);
  expect(topologyOf(geometry).twins.filter((twin) => twin === BORDER)).toHaveLength(7);
});

test('a sheet doubled with other diagonals shows only its rim', () => {
  const front = trianglesOf(new PlaneGeometry(10, 10, 4, 4));
  const back = trianglesOf(new PlaneGeometry(10, 10, 4, 4).rotateY(Math.PI));
  expect(lengthOf(draw(mesh(soup([...front, ...back])), orthographic(FRONT)))).toBeCloseTo(40, 4);
});

test('a ball that an exporter cut into two ragged, separately rounded meshes shows no seam', () => {
  const random = seeded(2);
  const halves: Triangle[][] = [[], []];
  for (const triangle of trianglesOf(new SphereGeometry(10, 64, 32))) halves[Number(random() < 0.2)].push(triangle);
  const rounded = (triangles: Triangle[], step: number) =>
    soup(triangles.map((triangle) => triangle.map((point) => point.map((value) => step * Math.round(value / step)))));
  const first = mesh(rounded(halves[0], 0.0012));
  const drawing = draw(group(first, mesh(rounded(halves[1], 0.0013), [0, 0, 0], first.material)), orthographic(ISO));
  expect(drawing.strokes.map(({ kind }) => kind)).toEqual(['outline']);
});

test('a ball riddled with small holes shows none of them', () => {
  const random = seeded(3);
  const shrunk = ([a, b, c]: Triangle) => [a, b, c.map((value, axis) => value + 0.1 * (middle(a, b)[axis] - value))];
  const geometry = soup(
    trianglesOf(new SphereGeometry(10, 96, 48)).map((triangle) => (random() < 0.1 ? shrunk(triangle) : triangle)),
  );
  const drawing = draw(mesh(geometry), orthographic(ISO));
  expect(lengthOf(drawing)).toBeCloseTo(20 * Math.PI, 0);
});

describe('a cracked scan', () => {
  const random = seeded(5);
  const shrunk = ([a, b, c]: Triangle) => [a, b, c.map((value, axis) => value + 0.1 * (middle(a, b)[axis] - value))];
  // The ripples at its back make it a scan, and its front is nearly flat.
  const ball = new IcosahedronGeometry(10, 39);
  const { position } = ball.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, y, z] = [position.getX(vertex), position.getY(vertex), position.getZ(vertex)];
    position.setZ(vertex, z < -5 ? z + 0.15 * Math.sin(7 * x) * Math.sin(7 * y) : z);
  }
  const cracked = trianglesOf(ball).map((triangle) => (random() < 0.1 ? shrunk(triangle) : triangle));
  const insideOf = (...more: BufferGeometry[]) => {
    const drawing = draw(mesh(soup([...cracked, ...more.flatMap(trianglesOf)])), orthographic(FRONT));
    return lengthOf(drawing) - lengthOf(drawing, { kind: 'outline' });
  };

  test('shows neither its cracks nor the folds at its back', () => expect(insideOf()).toBe(0));

  test('keeps the border of a patch that stands six pixels proud of it', () => {
    const patch = new SphereGeometry(10.2, 48, 12, 0, 2 * Math.PI, 0, 0.3).rotateX(Math.PI / 2);
    expect(insideOf(patch)).toBeCloseTo(2 * Math.PI * 10.2 * Math.sin(0.3), 1);
  });

  test('keeps the whole length of a wire in front of it that is thinner than a pixel, as one line', () => {
    expect(insideOf(new PlaneGeometry(6, 0.002).translate(0, 0.001, 12))).toBeCloseTo(6, 1);
  });
});

test('a Möbius strip has no break in its contour where its winding turns over', () => {
  const point = (step: number, across: number) => {
    const angle = (step * Math.PI) / 24;
    const radius = 10 + across * Math.cos(angle / 2);
    return [radius * Math.cos(angle), radius * Math.sin(angle), across * Math.sin(angle / 2)];
  };
  const strip = Array.from({ length: 48 * 6 }, (_, k) => [Math.floor(k / 6), (k % 6) - 3]).flatMap(([step, across]) => [
    [point(step, across), point(step + 1, across), point(step + 1, across + 1)],
    [point(step, across), point(step + 1, across + 1), point(step, across + 1)],
  ]);
  // The order of the triangles decides where the winding turns over.
  const lengths = Array.from({ length: 48 }, (_, step) => {
    const turned = soup([...strip.slice(12 * step), ...strip.slice(0, 12 * step)]);
    return lengthOf(draw(mesh(turned), orthographic([1, 2, 1.5]), { lineWidthPx: 0 }));
  });
  expect(Math.max(...lengths) - Math.min(...lengths)).toBeLessThan(0.01);
});

test.each([
  ['orthographic', orthographic([0.3, 0.002, 1], 40)],
  ['perspective', perspective([0.3, 0.01, 1], 60)],
])('a floor seen almost edge on has no lines on it: %s', (_, camera) => {
  const floor = (cuts: number) => mesh(new PlaneGeometry(30, 30, cuts, cuts).rotateX(-Math.PI / 2));
  const drawing = draw(floor(40), camera, { hidden: true });
  expect(strokesOf(drawing, { kind: 'outline' })).toEqual(drawing.strokes);
  expect(mismatchPx(drawing, draw(floor(1), camera))).toBeLessThan(0.25);
});

test.each(Array.from({ length: 30 }, (_, seed) => seed))(
  'garbage %i ends in finite strokes within the picture',
  (seed) => {
    const random = seeded(seed);
    const pick = <T>(values: T[]) => values[Math.floor(random() * values.length)];
    const coordinate = () =>
      random() < 0.02 ? pick([Number.NaN, Infinity, 1e30, -1e12, 1e-30]) : 4 * Math.round(6 * random() - 3);
    const vertexCount = pick([4, 12, 60]);
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(Float32Array.from({ length: 3 * vertexCount }, coordinate), 3))
      .setIndex(Array.from({ length: pick([7, 60, 1200]) }, () => Math.floor(random() * (vertexCount + 1))));
    if (seed % 3 === 0) {
      geometry.computeVertexNormals();
      geometry.setAttribute(
        CAD_FACE,
        new BufferAttribute(
          Uint32Array.from({ length: vertexCount }, () => pick([0, 1, 2])),
          1,
        ),
      );
    }
    const squashed = mesh(geometry);
    squashed.scale.set(1, pick([0, -1, 1e-9]), 1);
    const camera = seed % 2 ? perspective(ISO, 10) : orthographic(pick([ISO, FRONT]));
    const { strokes } = draw(group(mesh(geometry), squashed, mesh(new BoxGeometry(3, 3, 3))), camera, { hidden: true });
    expect(strokes.length).toBeGreaterThan(0);
    for (const { points, depths } of strokes) {
      expect(points.length).toBeGreaterThanOrEqual(4);
      expect(points.every((value) => value > -1 && value < SIDE_PX + 1) && depths.every(Number.isFinite)).toBe(true);
    }
  },
);
