import fc from 'fast-check';
import {
  AnimationClip,
  Bone,
  Box3,
  BoxGeometry,
  BufferAttribute,
  CylinderGeometry,
  InstancedMesh,
  Matrix4,
  PlaneGeometry,
  Points,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  TorusKnotGeometry,
  Vector3,
  VectorKeyframeTrack,
} from 'three';
import { describe, expect, test } from 'vitest';
import { MARGIN, stage } from '../../src/stage/index.js';
import { box, group, modelOf, part, sceneOf, staged, worldVertices } from './support.js';

const PROJECTIONS = ['orthographic', 'perspective'];

const onScreen = ({ camera, parts }) =>
  new Box3().setFromPoints(worldVertices(parts).map((point) => point.project(camera)));

/** The least distance to the picture's edge, over its shorter side. */
function marginOf({ min, max }, { width, height } = { width: 800, height: 600 }) {
  const px = Math.min((1 + min.x) * width, (1 - max.x) * width, (1 + min.y) * height, (1 - max.y) * height) / 2;
  return px / Math.min(width, height);
}

const expectNear = (vector, expected, digits = 9) => {
  for (const [i, value] of vector.toArray().entries()) expect(value).toBeCloseTo(expected[i], digits);
};

describe('views', () => {
  const third = Math.sqrt(1 / 3);
  test.each([
    ['y', 'front', [0, 0, 1], [1, 0, 0]],
    ['y', 'back', [0, 0, -1], [-1, 0, 0]],
    ['y', 'right', [1, 0, 0], [0, 0, -1]],
    ['y', 'left', [-1, 0, 0], [0, 0, 1]],
    ['y', 'top', [0, 1, 0], [1, 0, 0]],
    ['y', 'bottom', [0, -1, 0], [1, 0, 0]],
    ['y', 'iso', [third, third, third], [Math.SQRT1_2, 0, -Math.SQRT1_2]],
    ['z', 'front', [0, -1, 0], [1, 0, 0]],
    ['z', 'right', [1, 0, 0], [0, 1, 0]],
    ['z', 'top', [0, 0, 1], [1, 0, 0]],
    ['z', 'iso', [third, -third, third], [Math.SQRT1_2, Math.SQRT1_2, 0]],
    ['z', { azimuthDeg: 90, elevationDeg: 30 }, [Math.sqrt(0.75), 0, 0.5], [0, 1, 0]],
  ])('with %s up, %j looks from %j', (up, view, from, right) => {
    for (const projection of PROJECTIONS) {
      const { camera } = stage(sceneOf({ camera: { view, projection } }), [modelOf([box('a')], { up })]);
      expectNear(new Vector3().setFromMatrixColumn(camera.matrixWorld, 2), from);
      expectNear(new Vector3().setFromMatrixColumn(camera.matrixWorld, 0), right);
    }
  });

  test('a placed camera stays where it is put', () => {
    const camera = {
      projection: 'perspective',
      position: [0, 0, 40],
      target: [0, 0, 0],
      fovDeg: 45,
      near: 0.1,
      far: 1000,
    };
    const result = staged([box('a', [1, 1, 1], [3, 0, 0])], { camera }).camera;
    expect(result).toMatchObject({ fov: 45, near: 0.1, far: 1000, aspect: 4 / 3 });
    expectNear(result.position, [0, 0, 40]);
    expectNear(result.getWorldDirection(new Vector3()), [0, 0, -1]);
  });

  test('a camera may look straight down its own up axis, but not at itself', () => {
    const camera = { projection: 'perspective', position: [0, 9, 0], target: [0, 0, 0] };
    expect(marginOf(onScreen(staged([box('a')], { camera })))).toBeGreaterThan(0);
    expect(() => staged([box('a')], { camera: { ...camera, target: [0, 9, 0] } })).toThrow(/different `target`/);
  });
});

describe('framing', () => {
  test('is tight on the real vertices, at any angle, shape, scale and distance', () => {
    const geometry = new TorusKnotGeometry(1, 0.3, 24, 5);
    const cases = fc.record({
      azimuthDeg: fc.integer({ min: -180, max: 180 }),
      elevationDeg: fc.integer({ min: -90, max: 90 }),
      projection: fc.constantFrom(...PROJECTIONS),
      scale: fc.constantFrom(1e-5, 1, 1e5),
      away: fc.constantFrom(0, 2e6),
      size: fc.record({ width: fc.integer({ min: 100, max: 3000 }), height: fc.integer({ min: 100, max: 3000 }) }),
    });
    fc.assert(
      fc.property(cases, ({ projection, scale, away, size, ...view }) => {
        const all = group('all', part('knot', geometry), box('post', [0.2, 5, 0.2], [2, 1, 0]));
        all.scale.setScalar(scale);
        all.position.setScalar(away * scale);
        const seen = onScreen(staged([all], { camera: { view, projection }, size }));
        expect(marginOf(seen, size)).toBeCloseTo(MARGIN, 5);
        expect(Math.max(-seen.min.z, seen.max.z)).toBeLessThan(1);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test.each(PROJECTIONS)('a flat model seen edge on is framed (%s)', (projection) => {
    const result = staged([part('sheet', new PlaneGeometry(4, 2))], { camera: { view: 'top', projection } });
    expect(marginOf(onScreen(result))).toBeCloseTo(MARGIN);
  });

  test('counts instances, and leaves out hidden parts and unused vertices', () => {
    const geometry = new BoxGeometry();
    geometry.setIndex([...geometry.index.array].slice(6));
    geometry.attributes.position.setXYZ(0, 500, 0, 0);
    const copies = new InstancedMesh(geometry, box('a').material, 2);
    copies.setMatrixAt(1, new Matrix4().makeTranslation(0, 7, 0));
    const { bounds } = staged([copies, box('far', [1, 1, 1], [90, 0, 0])], {
      parts: [{ pattern: 'far', hidden: true }],
    });
    expectNear(bounds.max, [0.5, 7.5, 0.5]);
  });

  test('`frame` fills the picture with some parts and clips none of the others in depth', () => {
    const result = staged([box('near'), box('far', [1, 1, 1], [9, 0, 9])], { camera: { frame: ['near'] } });
    expect(marginOf(onScreen({ ...result, parts: [result.parts[0]] }))).toBeCloseTo(MARGIN);
    expect(onScreen(result).min.z).toBeGreaterThan(-1);
  });

  test('another camera may have another margin', () => {
    const result = staged([box('a')]);
    const camera = result.frame({ projection: 'perspective', view: 'left' }, { width: 800, height: 600, margin: 0.2 });
    expect(marginOf(onScreen({ ...result, camera }))).toBeCloseTo(0.2);
  });
});

describe('motion', () => {
  function wholeRun(result) {
    const seen = new Box3();
    for (let i = 0; i < result.frameCount; i++) {
      result.seek(i / 25);
      seen.union(onScreen(result));
    }
    return seen;
  }
  const slide = () =>
    new AnimationClip('slide', 2, [new VectorKeyframeTrack('a.position', [0, 2], [0, 0, 0, 8, 0, 0])]);

  test.each(PROJECTIONS)('a turntable holds its whole turn, and loops without a repeat (%s)', (projection) => {
    const settings = { camera: { projection }, animation: { turntable: true, durationS: 4.01 } };
    const result = staged([box('a', [6, 1, 1], [50, 0, 0])], settings, { moving: true });
    const [first] = worldVertices(result.parts);
    expect(marginOf(wholeRun(result))).toBeCloseTo(MARGIN, 2);
    expect(worldVertices(result.parts)[0].distanceTo(first)).toBeGreaterThan(0.1);
    result.seek(result.frameCount / 25);
    expectNear(worldVertices(result.parts)[0], first.toArray());
  });

  test('a clip is framed whole', () => {
    const result = stage(sceneOf(), [modelOf([box('a')], { clips: [slide()] })], { moving: true });
    expect(result.frameCount).toBe(50);
    expect(marginOf(wholeRun(result))).toBeCloseTo(MARGIN, 5);
  });

  test.each([
    [{}, 0],
    [{ timeS: 0.5 }, 2],
    [{ clip: 'slide', timeS: 2 }, 8],
    [{ clip: 0, timeS: 2.5 }, 2],
  ])('%j poses a still, and the model stays as it was', (animation, x) => {
    const model = modelOf([box('a')], { clips: [slide()] });
    expect(stage(sceneOf({ animation }), [model]).bounds.min.x).toBeCloseTo(x - 0.5);
    expect(model.root.children[0].position.x).toBe(0);
  });

  test('an unknown clip lists those that there are', () => {
    const model = modelOf([box('a')], { clips: [slide()] });
    expect(() => stage(sceneOf({ animation: { clip: 'slid' } }), [model])).toThrow(/no clip "slid".*"slide"/);
  });

  test.each([1, -1])(
    'a skin far from the origin bends as three bends it, on small bone matrices (x scale %i)',
    (mirror) => {
      const geometry = new CylinderGeometry(0.2, 0.2, 4, 6, 4);
      const { position } = geometry.attributes;
      const fours = (first) => Array.from({ length: position.count }, (_, i) => [first(i), 0, 0, 0]).flat();
      geometry.setAttribute(
        'skinIndex',
        new BufferAttribute(new Uint16Array(fours((i) => +(position.getY(i) > 0))), 4),
      );
      geometry.setAttribute('skinWeight', new BufferAttribute(new Float32Array(fours(() => 1)), 4));
      const [hip, knee] = [new Bone(), Object.assign(new Bone(), { name: 'knee' })];
      const leg = new SkinnedMesh(geometry, box('a').material).add(hip.add(knee));
      leg.bind(new Skeleton([hip, knee]));
      leg.position.x = 2e6;
      leg.scale.x = mirror;
      const bent = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
      const clips = [new AnimationClip('bend', 1, [new QuaternionKeyframeTrack('knee.quaternion', [0], bent)])];
      const result = stage(sceneOf({ animation: { clip: 'bend' } }), [modelOf([leg], { clips })]);
      knee.quaternion.fromArray(bent);
      leg.updateMatrixWorld(true);
      const expected = worldVertices([{ mesh: leg }]);
      for (const [i, point] of worldVertices(result.parts).entries()) expectNear(point, expected[i].toArray(), 5);
      const { skeleton } = result.parts[0].mesh;
      skeleton.update();
      expect(Math.max(...skeleton.boneMatrices.map(Math.abs))).toBeLessThan(10);
    },
  );

  test('lights follow their paths from the start time, and do not turn with the model', () => {
    const path = { center: [0, 1, 0], axis: [0, 1, 0], radius: 2, periodS: 4, phase: 0.25 };
    const lights = [{ type: 'point', color: [0.5, 0.5, 0.5, 1], intensity: 2, radius: 8, path }];
    const result = staged([box('a')], { lights, animation: { timeS: 1, turntable: true } }, { moving: true });
    const light = result.scene.getObjectByProperty('isPointLight', true);
    expect(light).toMatchObject({ intensity: 2, distance: 8, userData: { inkFalloff: 'smooth' } });
    expect(light.color.r).toBeCloseTo(0.214);
    expectNear(light.getWorldPosition(new Vector3()), [-2, 1, 0]);
    result.seek(1);
    expectNear(light.getWorldPosition(new Vector3()), [0, 1, 2]);
  });
});

test("a model's loose points are left out with a warning", () => {
  const { scene, warnings } = staged([box('a'), new Points(new BoxGeometry())]);
  expect(scene.getObjectByProperty('isPoints', true)).toBeUndefined();
  expect(warnings).toEqual([expect.stringContaining('loose points')]);
});
