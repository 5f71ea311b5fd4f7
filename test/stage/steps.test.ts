import { InstancedMesh, Matrix4, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { resourcesOf, Snapshot, StageCopy } from '../../src/stage/index.js';
import { boltedPlates, boxesOf, joint, offsetsOf } from './assemblies.js';
import { box, guideEnds, staged, worldVertices } from './support.js';

const posable = (objects, settings) => staged(objects, settings, { posable: true });
const shownNames = ({ parts }) => [...new Set(parts.filter(({ hidden }) => !hidden).map(({ name }) => name))].sort();
const colorOf = ({ mesh }) => mesh.material.color.getHexString();
const stepsOf = (...steps) => ({ manual: { steps: steps.map((add) => ({ add })) } });
const blocks = () => [box('bed', [8, 1, 12]), box('block', [2, 1, 2], [0, 1, 0]), box('cap', [1, 1, 1], [0, 2, 0])];
const byHand = stepsOf([{ part: 'bed' }], [{ part: 'block', from: [6, 3, 0], via: [[0, 3, 0]] }], [{ part: 'cap' }]);

describe('a step', () => {
  test('hides later parts, stands new ones off in the accent, and turns earlier ones pale', () => {
    const [result, seated] = [posable(blocks(), byHand), staged(blocks())];
    result.setStep(2, 0);
    expect(shownNames(result)).toEqual(['bed', 'block']);
    expect(offsetsOf(result, seated).map((offset) => offset.toArray())).toEqual([
      [0, 0, 0],
      [6, 3, 0],
      [0, 0, 0],
    ]);
    expect(colorOf(result.parts[1])).toBe('ffb35c');
    expect(result.parts[0].mesh.material.color.g).toBeGreaterThan(2 * seated.parts[0].mesh.material.color.g);
    expect(result.bounds.max.toArray()).toEqual([7, 4.5, 6]);

    result.setExplode(0);
    expect(shownNames(result)).toEqual(['bed', 'block', 'cap']);
    expect(result.parts.map(colorOf)).toEqual(seated.parts.map(colorOf));
    expect(guideEnds(result, 'trail')).toEqual([]);
  });

  test('goes round its corners, with a trail along the way that is left', () => {
    const [result, seated] = [posable(blocks(), byHand), staged(blocks())];
    for (let t = 0; t <= 1; t += 1 / 16) {
      result.setStep(2, t);
      const { x, y } = offsetsOf(result, seated)[1];
      expect(Math.abs(x * (y - 3))).toBeLessThan(1e-9);
      const lengths = guideEnds(result, 'trail').map((line) => line.distance());
      expect(lengths.reduce((sum, length) => sum + length, 0)).toBeCloseTo(x + y, 1);
    }
    expect(offsetsOf(result, seated)[1].length()).toBe(0);
  });

  test('keeps a stack in its order all the way in', () => {
    const result = posable(joint());
    for (const number of result.plan.steps.keys()) {
      for (let t = 0; t <= 1; t += 1 / 8) {
        result.setStep(number + 1, t);
        const tops = boxesOf({ parts: result.parts.filter(({ hidden }) => !hidden) }).map(({ max }) => max.y);
        expect(tops).toEqual(tops.toSorted((a, b) => b - a));
      }
    }
  });

  test('that the plan lacks is refused, as are instances that were not staged apart', () => {
    expect(() => posable(blocks(), byHand).setStep(4)).toThrow('from 1 to 3');
    const { geometry, material } = box('pin');
    const pins = new InstancedMesh(geometry, material, 2);
    pins.setMatrixAt(1, new Matrix4().makeTranslation(0, 1, 0));
    expect(() => staged([box('bed', [4, 1, 4], [0, -1, 0]), pins]).setExplode(1)).toThrow('posable');
  });

  test('reaches a copy of the stage with its colours', async () => {
    const [result, copy] = [posable(blocks(), byHand), new StageCopy()];
    for (const number of [2, 3]) {
      result.setStep(number);
      await copy.follow(new Snapshot(result.scene).pack(copy.keys), 'copy');
      const colors = copy.scene.children.map(({ material }) => material.color.getHexString());
      expect(colors).toEqual(result.parts.slice(0, number).map(colorOf));
    }
  });
});

describe('a stage that is posed again', () => {
  test.each([0.4, 1])('stands as one that was staged exploded by %d', (amount) => {
    const result = staged(boltedPlates(), { explode: 1 });
    result.setStep(1, 0.5);
    result.setExplode(amount);
    const fresh = staged(boltedPlates(), { explode: amount });
    for (const offset of offsetsOf(result, fresh)) expect(offset.length()).toBeLessThan(1e-9);
    expect(guideEnds(result, 'trail')).toEqual(guideEnds(fresh, 'trail'));
  });

  test('makes no new geometry or material, keeps all within the depth range, and frees all', () => {
    const result = posable(boltedPlates());
    const used = new Set();
    const playAll = () => {
      for (const t of [0, 0.3, 1]) {
        for (const pose of [
          () => result.setExplode(3 * t),
          ...result.plan.steps.map((_, at) => () => result.setStep(at + 1, t)),
        ]) {
          pose();
          for (const resource of resourcesOf(result.scene)) used.add(resource);
          const corners = boxesOf({ parts: result.parts.filter(({ hidden }) => !hidden) }).flatMap(({ min, max }) => [
            min,
            max,
          ]);
          expect(Math.max(...corners.map((corner) => Math.abs(corner.project(result.camera).z)))).toBeLessThan(1);
        }
      }
      return used.size;
    };
    expect(playAll()).toBe(playAll());
    for (const resource of used) resource.addEventListener('dispose', () => used.delete(resource));
    result.dispose();
    expect(used.size).toBe(0);
  });
});

describe('the film of a build', () => {
  const filmOf = (more) => staged(boltedPlates(), { manual: { steps: [] }, ...more }, { moving: true });

  test.each(['orthographic', 'perspective'])(
    'stays in the picture, only adds parts, and ends whole (%s)',
    (projection) => {
      const film = filmOf({ camera: { projection }, animation: { durationS: 4, fps: 10 } });
      expect([film.frameCount, film.durationS]).toEqual([40, 4]);
      const counts = Array.from({ length: 40 }, (_, frame) => {
        film.seek(frame / 10);
        const shown = film.parts.filter(({ hidden }) => !hidden);
        const seen = worldVertices(shown).map((vertex) => vertex.project(film.camera));
        const reach = seen.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 0);
        expect(reach).toBeGreaterThan(0.4);
        expect(reach).toBeLessThan(1);
        expect(seen.every(({ z }) => Math.abs(z) < 1)).toBe(true);
        return shown.length;
      });
      expect(counts).toEqual(counts.toSorted((a, b) => a - b));
      expect(counts.at(-1)).toBe(14);
      for (const offset of offsetsOf(film, staged(boltedPlates()))) expect(offset.length()).toBeLessThan(1e-6);
      expect(new Set(film.parts.map(colorOf))).toEqual(new Set(['888888']));
    },
  );

  test('turns the work over smoothly for a step that is seen from below', () => {
    const { manual } = structuredClone(byHand);
    manual.steps[2].view = { azimuthDeg: 45, elevationDeg: -40 };
    const film = staged(blocks(), { manual }, { moving: true });
    const ups = Array.from({ length: film.frameCount }, (_, frame) => {
      film.seek(frame / 25);
      return new Vector3(0, 1, 0).transformDirection(film.parts[0].mesh.matrixWorld);
    });
    const toViewer = film.camera.getWorldDirection(new Vector3()).negate();
    expect(Math.min(...ups.map((up) => up.dot(toViewer)))).toBeCloseTo(-Math.sin((40 * Math.PI) / 180));
    expect(Math.max(...ups.slice(1).map((up, frame) => up.angleTo(ups[frame])))).toBeLessThan(0.2);
  });
});
