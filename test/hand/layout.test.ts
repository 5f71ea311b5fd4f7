import fc from 'fast-check';
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  Matrix3,
  PlaneGeometry,
  SphereGeometry,
  TorusKnotGeometry,
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import { strokeLayoutOf } from '../../src/mesh/fields/strokes/layout.js';

const fitsAt = ({ fits }, vertex) =>
  [...fits.subarray(4 * vertex, 4 * vertex + 4)].flatMap((pair) => [pair % 4096, Math.floor(pair / 4096)]);

function chartAt(geometry, vertex) {
  const layout = strokeLayoutOf(geometry);
  const fits = fitsAt(layout, vertex);
  return layout.charts[fits.indexOf(Math.max(...fits))];
}

const vectorAt = (geometry, name, vertex) => new Vector3().fromBufferAttribute(geometry.attributes[name], vertex);
const verticesOf = (geometry) => Array.from({ length: geometry.attributes.position.count }, (_, vertex) => vertex);
const strokeAt = (geometry, vertex) =>
  vectorAt(geometry, 'normal', vertex).cross(chartAt(geometry, vertex).across).normalize();

test('strokes run along u, however the UVs are turned, scaled and moved', () => {
  const numbers = (min, max) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(numbers(0, 6.28), numbers(-2, 2), numbers(-1, 1), (angle, power, shift) => {
      const plane = new PlaneGeometry(1, 1, 3, 3);
      const scale = 10 ** power;
      const [cosine, sine] = [scale * Math.cos(angle), scale * Math.sin(angle)];
      plane.attributes.uv.applyMatrix3(new Matrix3(cosine, sine, shift, -sine, cosine, shift, 0, 0, 1));
      const wanted = new Vector3(Math.cos(angle), Math.sin(angle), 0);
      for (const vertex of verticesOf(plane)) expect(Math.abs(strokeAt(plane, vertex).dot(wanted))).toBeCloseTo(1, 4);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('UVs that only pick colours from a palette, or turn each triangle at random, are ignored', () => {
  const withUvs = (uvOf) => {
    const ball = new SphereGeometry(1, 24, 16).toNonIndexed();
    for (const vertex of verticesOf(ball))
      ball.attributes.uv.setXY(vertex, ...(uvOf(vertex, ball) as [number, number]));
    return strokeLayoutOf(ball);
  };
  const own = strokeLayoutOf(new SphereGeometry(1, 24, 16).toNonIndexed().deleteAttribute('uv'));
  const swatches = withUvs((vertex) => [(Math.floor(vertex / 3) % 8) / 8, 0.5]);
  const gradient = withUvs((vertex, ball) => [0.25, ball.attributes.position.getY(vertex)]);
  const scattered = withUvs((vertex) => {
    const angle = Math.floor(vertex / 3) ** 2 + 2.1 * (vertex % 3);
    return [Math.cos(angle), Math.sin(angle)];
  });
  for (const layout of [swatches, gradient, scattered]) expect(layout.charts).toEqual(own.charts);
  expect(strokeLayoutOf(new SphereGeometry(1, 24, 16).toNonIndexed()).charts).not.toEqual(own.charts);
});

test.each([0, 1, 2])('with no UVs, strokes wrap round a shaft along axis %i', (axis) => {
  const shaft = new CylinderGeometry(1, 1, 4, 32, 4, true).deleteAttribute('uv');
  if (axis === 0) shaft.rotateZ(Math.PI / 2);
  if (axis === 2) shaft.rotateX(Math.PI / 2);
  for (const vertex of verticesOf(shaft))
    expect(Math.abs(strokeAt(shaft, vertex).getComponent(axis))).toBeLessThan(0.26);
});

test('every vertex has a chart that it does not see edge on', () => {
  for (const geometry of [
    new TorusKnotGeometry(1, 0.2, 128, 16),
    new SphereGeometry(),
    new BoxGeometry(100, 100, 0.1),
  ]) {
    const used = new Set(geometry.index?.array);
    const worst = Math.min(
      ...[...used].map((vertex) =>
        Math.abs(chartAt(geometry, vertex).facing.dot(vectorAt(geometry, 'normal', vertex))),
      ),
    );
    expect(worst, geometry.type).toBeGreaterThan(0.25);
  }
});

test('the two sides of a UV seam, and the corners of unwelded triangles, agree', () => {
  const ball = new SphereGeometry(1, 24, 16).toNonIndexed();
  const layout = strokeLayoutOf(ball);
  const seen = new Map();
  for (const vertex of verticesOf(ball)) {
    const key = vectorAt(ball, 'position', vertex).multiplyScalar(1000).round().toArray().join();
    if (!seen.has(key)) seen.set(key, fitsAt(layout, vertex));
    for (const [chart, fit] of fitsAt(layout, vertex).entries())
      expect(Math.abs(fit - seen.get(key)[chart])).toBeLessThan(3);
  }
  expect(seen.size).toBe(24 * 15 + 2);
});

test.each([
  [1e-4, 0],
  [1e4, 0],
  [1, 300],
])('a model scaled by %f and moved by %f gets the same charts', (scale, shift) => {
  const knot = () => new TorusKnotGeometry(1, 0.4, 48, 8);
  const moved = strokeLayoutOf(knot().scale(scale, scale, scale).translate(shift, 0, -shift));
  const { charts } = strokeLayoutOf(knot());
  expect(moved.charts).toHaveLength(charts.length);
  for (const [at, { across }] of moved.charts.entries())
    expect(across.distanceTo(charts[at].across)).toBeLessThan(2e-3);
});

test('a layout is kept, and adds nothing to its geometry', () => {
  const box = new BoxGeometry();
  const before = JSON.stringify([box.attributes, box.boundingBox, box.userData]);
  const layout = strokeLayoutOf(box);
  expect(strokeLayoutOf(box)).toBe(layout);
  expect(JSON.stringify([box.attributes, box.boundingBox, box.userData])).toBe(before);
});

test('water that ripples keeps its strokes; a mesh that is turned over or mapped anew gets others', () => {
  const water = new PlaneGeometry(4, 4, 12, 12);
  const { position } = water.attributes;
  const layout = strokeLayoutOf(water);
  for (const vertex of verticesOf(water)) position.setZ(vertex, 0.2 * Math.sin(3 * position.getX(vertex)));
  position.needsUpdate = true;
  expect(strokeLayoutOf(water)).toBe(layout);
  const flat = new PlaneGeometry();
  strokeLayoutOf(flat);
  expect(Math.abs(chartAt(flat.rotateX(Math.PI / 2), 0).facing.y)).toBeCloseTo(1);
  flat.attributes.uv.applyMatrix3(new Matrix3().makeRotation(Math.PI / 2)).needsUpdate = true;
  expect(Math.abs(strokeAt(flat, 0).z)).toBeCloseTo(1);
});

test('empty, flat and broken meshes give finite numbers', () => {
  const of = (values) =>
    new BufferGeometry().setAttribute('position', new BufferAttribute(new Float32Array(values), 3));
  const triangle = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  const broken = of([...triangle, 0, 0, 0, Number.NaN, 0, 0, 1, 1, 1]);
  for (const geometry of [new BufferGeometry(), of([]), of(Array(9).fill(1)), broken]) {
    const { centre, radius, charts, fits } = strokeLayoutOf(geometry);
    const numbers = [...centre, radius, ...fits, ...charts.flatMap(({ along, across }) => [...along, ...across])];
    expect(numbers.every(Number.isFinite)).toBe(true);
  }
  expect(strokeLayoutOf(broken).charts).toHaveLength(1);
});
