import { BufferGeometry, LineBasicMaterial, LineSegments, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { drawLinesSync } from '../../src/lines/index.js';
import { lengthOf } from '../lines/support.js';
import { box, group, guideEnds, staged } from './support.js';

function wire(name, ...points) {
  const ends = points.slice(1).flatMap((point, k) => [new Vector3(...points[k]), new Vector3(...point)]);
  return Object.assign(new LineSegments(new BufferGeometry().setFromPoints(ends), new LineBasicMaterial()), { name });
}

const front = { camera: { view: 'front', height: 30 } };
const drawn = ({ scene, camera }) => drawLinesSync(scene, camera, { width: 800, height: 600, hidden: true });
const behindBlock = () => [box('block', [4, 4, 4]), wire('cable', [-10, 0, -3], [10, 0, -3])];

test('a wire is framed, drawn, and hidden like any edge', () => {
  const stage = staged(behindBlock(), front);
  expect(stage.bounds.max.x).toBe(10);
  expect(stage.warnings).toEqual([]);
  expect(lengthOf(drawn(stage), { kind: 'wire' })).toBeCloseTo(16, 2);
  expect(lengthOf(drawn(stage), { kind: 'wire', hidden: true })).toBeCloseTo(4, 2);
});

test('rules hide and colour it by name', () => {
  const hidden = staged(behindBlock(), { ...front, parts: [{ pattern: 'cable', hidden: true }] });
  expect(lengthOf(drawn(hidden), { kind: 'wire' })).toBe(0);
  expect(hidden.bounds.max.x).toBe(2);
  const red = staged(behindBlock(), { parts: [{ pattern: 'cable', color: [1, 0, 0, 1] }] });
  expect(red.scene.getObjectByName('cable').userData.ink.lineColor).toEqual([1, 0, 0, 1]);
});

test('a section cuts it', () => {
  const stage = staged(behindBlock(), { section: { planes: [{ axis: 'x', at: 1, removes: 'greater' }], except: [] } });
  expect(guideEnds(stage, 'wire').map(({ start, end }) => [start.x, end.x])).toEqual([[-10, expect.closeTo(1)]]);
});

test('it moves with the part of its own node', () => {
  const objects = [box('base'), group('lamp', box('shade'), wire('lead', [0, 0, 0], [1, 0, 0]))];
  const stage = staged(objects, { parts: [{ pattern: 'shade', offset: [0, 5, 0] }] });
  expect(guideEnds(stage, 'wire')[0].start.y).toBe(5);
});

test('a round one is a circle', () => {
  const ring = Array.from({ length: 41 }, (_, k) => ((k % 40) * Math.PI) / 20).map((t) => [
    6 * Math.cos(t),
    6 * Math.sin(t),
    0,
  ]);
  const [stroke] = drawn(staged([wire('ring', ...ring)], front)).strokes;
  expect(stroke.arcs.map(({ radiusX, sweepRad }) => [radiusX, Math.abs(sweepRad)])).toEqual([
    [expect.closeTo(120, 9), 2 * Math.PI],
  ]);
});
