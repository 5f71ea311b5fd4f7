import {
  BoxGeometry,
  CircleGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  MeshStandardMaterial,
  PlaneGeometry,
  Shape,
  Vector2,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { describe, expect, test, vi } from 'vitest';
import { Spacing } from '../../src/stage/explode/spacing.js';
import { draw, lengthOf, orthographic } from '../lines/support.js';
import { box, guideEnds, part, staged, tube } from './support.js';

const sectionAt = (y) => ({ section: { planes: [{ axis: 'y', at: y, removes: 'greater' }], except: [] } });
const fromAbove = ({ scene }) =>
  draw(scene, orthographic([0, 1, 1e-9]), { kinds: ['outline', 'crease', 'intersection'] });

describe('a section', () => {
  test('leaves a part with `hatch: false` capped but bare', () => {
    const objects = [box('Housing', [4, 4, 4]), box('Rib', [4, 4, 4], [4, 0, 0])];
    const result = staged(objects, { ...sectionAt(0), parts: [{ pattern: 'Rib', hatch: false }] });
    expect(guideEnds(result, 'hatch', 'Housing').length).toBeGreaterThan(5);
    expect(guideEnds(result, 'hatch', 'Rib')).toEqual([]);
    expect(result.parts[1].mesh.geometry.index.count).toBe(result.parts[0].mesh.geometry.index.count);
  });

  test('that is flush with a shoulder has a line between the two', () => {
    const outline = [0, 0, 12, 0, 12, 4, 5, 4, 5, 9, 0, 9];
    const shape = new Shape(Array.from({ length: 6 }, (_, k) => new Vector2().fromArray(outline, 2 * k)));
    const block = part('Block', new ExtrudeGeometry(shape, { depth: 8, bevelEnabled: false }));
    expect(lengthOf(fromAbove(staged([block], sectionAt(4))), { kind: 'crease' })).toBeCloseTo(8);
  });

  test('that grazes a shallow cone has a line round its cap', () => {
    const cone = part('Cone', new CylinderGeometry(0, 10, 2, 64));
    expect(lengthOf(fromAbove(staged([cone], sectionAt(0))), { kind: 'crease' })).toBeCloseTo(10 * Math.PI, 1);
  });

  test('names an open mesh that it cuts, and no other', () => {
    const pipe = (name, y) => part(name, new CylinderGeometry(1, 1, 2, 12, 1, true), [4, y, 0]);
    const { warnings } = staged([box('Solid', [2, 2, 2]), pipe('Pipe', 0), pipe('Below', -5)], sectionAt(0.5));
    expect(warnings).toEqual([expect.stringMatching(/no cap .* open mesh.*: Pipe\.$/)]);
    const halves = [0, Math.PI].map((start) =>
      part('Half', new CylinderGeometry(1, 1, 2, 8, 1, false, start, Math.PI)),
    );
    expect(staged(halves, sectionAt(0.5)).warnings).toEqual([]);
  });

  test('hatches merged parts as one region, with no joints', () => {
    const walls = () => [box('Wall 1', [8, 4, 6], [-2, 0, 0]), box('Wall 2', [6, 4, 6], [3, 0, 0])];
    const merged = staged(walls(), { ...sectionAt(1), parts: [{ pattern: 'Wall*', merge: true }] });
    const whole = staged([box('Wall', [12, 4, 6])], sectionAt(1));
    const [lines, expected] = [merged, whole].map((result) =>
      guideEnds(result, 'hatch').map((line) => line.distance()),
    );
    expect(lines.toSorted((a, b) => a - b)).toEqual(
      expected.toSorted((a, b) => a - b).map((length) => expect.closeTo(length, 3)),
    );
    expect(lengthOf(fromAbove(merged))).toBeCloseTo(36, 1);
    expect(lengthOf(fromAbove(staged(walls(), sectionAt(1))))).toBeGreaterThan(41);
  });
});

test('merged parts that touch explode as one', () => {
  const objects = [
    box('Floor', [20, 1, 20], [0, -1, 0]),
    box('Wall 1', [4, 1, 1]),
    box('Wall 2', [4, 1, 1], [0, 1, 0]),
  ];
  const [floor, lower, upper] = staged(objects, { explode: 1, parts: [{ pattern: 'Wall*', merge: true }] }).parts.map(
    ({ mesh }) => mesh.matrixWorld.elements[13],
  );
  expect(lower - floor).toBeGreaterThan(1.2);
  expect(upper - lower).toBeCloseTo(1);
});

test('a stack of discs comes apart in order, with probes in proportion to its height', () => {
  const probes = vi.spyOn(Spacing.prototype, 'conflict');
  const geometry = tube(20, 5, 1, 8);
  const counts = [40, 120].map((count) => {
    probes.mockClear();
    const discs = Array.from({ length: count }, (_, k) => part(`Disc ${k}`, geometry, [0, k, 0]));
    const places = staged(discs, { explode: 1, fold: false }).parts.map(({ mesh }) =>
      mesh.matrixWorld.elements.slice(12, 15),
    );
    for (const [k, [x, y, z]] of places.entries()) {
      expect(Math.hypot(x, z)).toBeCloseTo(0);
      if (k > 0) expect(y - places[k - 1][1]).toBeGreaterThan(1.1);
    }
    return probes.mock.calls.length;
  });
  expect(counts[1] / counts[0]).toBeLessThan(3.6);
});

describe('of coincident surfaces', () => {
  const layersOf = (objects) =>
    staged(objects).parts.flatMap(({ mesh }) =>
      [mesh.material].flat().map(({ polygonOffsetUnits }) => 0 - polygonOffsetUnits / 64),
    );

  test('the smaller is drawn over the larger, in any order', () => {
    const objects = [
      part('Decal', new CircleGeometry(0.5, 24).rotateX(Math.PI / 2), [0, 1, 0]),
      box('Plate', [20, 2, 20]),
      box('Inlay', [4, 1, 4], [0, 0.5, 0]),
      part('Pin', new CylinderGeometry(0.2, 0.2, 9, 24), [8, -3.5, 8]),
    ];
    for (const object of objects) object.applyMatrix4(object.matrix.clone().makeRotationX(0.4));
    expect(layersOf(objects)).toEqual([2, 0, 1, 1]);
    expect(layersOf(objects.toReversed())).toEqual([1, 1, 0, 2]);
  });

  test('also between the materials of one mesh', () => {
    const plate = part(
      'Plate',
      mergeGeometries([new PlaneGeometry(1, 1).translate(0, 0, 1), new BoxGeometry(9, 9, 2)], true),
    );
    plate.material = [new MeshStandardMaterial(), new MeshStandardMaterial()];
    expect(layersOf([plate])).toEqual([1, 0]);
  });

  test('but not parts that rest on, lie beside or are sunk in another', () => {
    const others = [
      box('On', [2, 2, 2], [0, 2, 0]),
      box('Beside', [2, 2, 2], [11, 0, 0]),
      box('Sunk', [2, 1, 2], [5, 0.49, 5]),
    ];
    expect(layersOf([box('Plate', [20, 2, 20]), ...others])).toEqual([0, 0, 0, 0]);
  });
});
