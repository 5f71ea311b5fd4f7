import {
  BufferAttribute,
  type BufferGeometry,
  IcosahedronGeometry,
  MeshBasicMaterial,
  OctahedronGeometry,
  Plane,
  TorusGeometry,
  TorusKnotGeometry,
  Vector3,
} from 'three';
import { describe, expect, test } from 'vitest';
import { Edge } from '../../src/mesh/features/edge.js';
import { edgeKindsOf } from '../../src/mesh/features/edge-kinds.js';
import { curvaturesOf } from '../../src/mesh/fields/smooth/curvature.js';
import { smoothMeshOf } from '../../src/mesh/fields/smooth/smooth-mesh.js';
import { topologyOf } from '../../src/mesh/topology/topology.js';
import {
  distanceToInk,
  draw,
  FRONT,
  ISO,
  lengthOf,
  mesh,
  orthographic,
  perspective,
  SIDE_PX,
  segmentsOf,
  strokesOf,
} from './support.js';

const TIMEOUT_MS = 120_000;

function reshaped(geometry: BufferGeometry, move: (point: Vector3) => Vector3) {
  const { position } = geometry.deleteAttribute('normal').attributes;
  for (let k = 0; k < position.count; k++)
    position.setXYZ(k, ...move(new Vector3().fromBufferAttribute(position, k)).toArray());
  return geometry;
}

/** From -1 to 1, and the same for the copies of a vertex. */
const noise = ({ x, y, z }: Vector3) =>
  Math.sin(1e3 * Math.round(100 * x) + 77 * Math.round(100 * y) + 5 * Math.round(100 * z));

/** Of radius 10, with a rounded groove where z is 6: a circle of radius 8 from the front. */
const groovedBall = (detail: number, roughness = 0) =>
  reshaped(new IcosahedronGeometry(10, detail), (point) => {
    const offset = 10 * (Math.acos(point.z / point.length()) - Math.acos(0.6));
    return point.setLength(10 - 0.35 * Math.exp(-((offset / 0.5) ** 2)) + roughness * noise(point));
  });

const knot = () => reshaped(new TorusKnotGeometry(9, 2.4, 150, 24), (point) => point.addScalar(0.02 * noise(point)));

test(
  'the curvatures of a torus are those of its two circles',
  () => {
    const smooth = smoothMeshOf(topologyOf(new TorusGeometry(10, 2, 48, 96)), { spacing: 0.01 });
    const { values, directions } = curvaturesOf(smooth);
    for (let vertex = 0; vertex < values.length / 2; vertex += 7) {
      const { x, y } = new Vector3().fromArray(smooth.positions, 3 * vertex);
      const radius = Math.hypot(x, y);
      expect(values[2 * vertex]).toBeCloseTo(1 / 2, 1);
      expect(Math.abs(values[2 * vertex + 1] - (radius - 10) / 2 / radius)).toBeLessThan(0.015);
      expect(
        Math.abs(new Vector3(-y, x, 0).normalize().dot(new Vector3().fromArray(directions, 3 * vertex))),
      ).toBeLessThan(0.05);
    }
  },
  TIMEOUT_MS,
);

describe('ridges', () => {
  test.each([
    ['coarse', 24, 0],
    ['fine and rough', 60, 0.008],
  ])(
    'a groove in a %s ball is one stroke, and nothing else is drawn',
    (_, detail, roughness) => {
      const inner = draw(mesh(groovedBall(detail, roughness)), orthographic(FRONT, 24)).strokes.filter(
        ({ kind }) => kind !== 'outline',
      );
      expect(inner.map(({ kind, closed }) => [kind, closed])).toEqual([['crease', true]]);
      for (const [x, y] of segmentsOf(inner[0])) {
        expect(Math.abs((Math.hypot(x - SIDE_PX / 2, y - SIDE_PX / 2) * 24) / SIDE_PX - 7.75)).toBeLessThan(0.25);
      }
    },
    TIMEOUT_MS,
  );

  test(
    'follow the crease angle and the clipping planes, and are neither hidden nor exact lines',
    () => {
      const ball = groovedBall(24);
      const creases = (options, from = FRONT, material = new MeshBasicMaterial()) =>
        lengthOf(draw(mesh(ball, [0, 0, 0], material), orthographic(from, 24), options), { kind: 'crease' }, 24);
      const whole = creases({});
      expect(whole / (2 * Math.PI * 7.75)).toBeCloseTo(1, 1);
      expect(creases({ clippingPlanes: [new Plane(new Vector3(1, 0, 0), 0)] }) / whole).toBeCloseTo(0.5, 1);
      expect([
        creases({ creaseAngleDeg: 180 }),
        creases({ tidy: false }),
        creases({ hidden: true }, [0, 0, -1]),
      ]).toEqual([0, 0, 0]);
    },
    TIMEOUT_MS,
  );
});

test(
  'exact lines keep the long creases of a smooth shape',
  () => {
    // Its halves meet at 45°, along the equator.
    const lens = reshaped(new OctahedronGeometry(10, 24), (point) =>
      point.multiplyScalar(1 - 0.042 * Math.abs(point.y)).addScalar(0.01 * noise(point)),
    );
    const { smooth, kinds } = edgeKindsOf(lens, topologyOf(lens), 30);
    expect([smooth?.[0], kinds.includes(Edge.crease)]).toEqual([1, false]);
    const drawing = draw(mesh(lens), orthographic(FRONT, 24), { tidy: false });
    expect(lengthOf(drawing, { kind: 'crease' }, 24)).toBeCloseTo(20, 0);
  },
  TIMEOUT_MS,
);

describe('contours', () => {
  test(
    'the inner contour of a rough torus is two strokes, where its facets give many',
    () => {
      const torus = mesh(reshaped(new TorusGeometry(10, 4, 60, 120), (point) => point.addScalar(0.015 * noise(point))));
      const count = (options) =>
        strokesOf(draw(torus, orthographic([0, -1, 0.6]), options), { kind: 'silhouette' }).length;
      expect(count({})).toBe(2);
      expect(count({ tidy: false })).toBeGreaterThan(2);
    },
    TIMEOUT_MS,
  );

  test.each([
    ['parallel', orthographic(ISO), 1],
    ['perspective', perspective([1, -0.3, 0.5], 60), 1],
    ['mirrored', orthographic([0.2, 1, 0.4]), -1],
  ])(
    'in a %s view of a knot, none is lost and none shows through',
    (_, camera, scale) => {
      const object = mesh(knot());
      object.scale.x = scale;
      expect(edgeKindsOf(object.geometry, topologyOf(object.geometry), 30).smooth?.[0]).toBe(1);
      const [smooth, exact] = [true, false].map(
        (tidy) => draw(object, camera, { tidy, kinds: ['outline', 'silhouette'] }).strokes,
      );
      const strays = (strokes, others) => {
        const ink = others.flatMap(segmentsOf);
        const sides = strokes.flatMap(segmentsOf);
        const lengthOfSides = (some) => some.reduce((sum, [x, y, toX, toY]) => sum + Math.hypot(toX - x, toY - y), 0);
        return lengthOfSides(sides.filter((side) => distanceToInk(ink, side) > 5)) / lengthOfSides(sides);
      };
      expect(strays(smooth, exact)).toBeLessThan(0.01);
      expect(strays(exact, smooth)).toBeLessThan(0.02);
    },
    TIMEOUT_MS,
  );
});

test('a skin with no normals of its own shows no convex facets, and one with hard edges keeps them', () => {
  const lump = () => reshaped(new IcosahedronGeometry(10, 2), (point) => point.setLength(10 + 0.9 * noise(point)));
  const creasesOf = (geometry: BufferGeometry) => {
    const { count } = geometry.attributes.position;
    geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(4 * count), 4));
    return strokesOf(draw(mesh(geometry), orthographic(ISO)), { kind: 'crease' }).length;
  };
  const hard = lump();
  hard.computeVertexNormals();
  expect(creasesOf(lump())).toBe(0);
  expect(creasesOf(hard)).toBeGreaterThan(0);
});
