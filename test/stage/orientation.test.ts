import { readFile } from 'node:fs/promises';
import { CapsuleGeometry, CylinderGeometry, Group, LatheGeometry, SphereGeometry, Vector2, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { bestView, loadModel, parseScene, stage, UP_AXES, uprightOf } from '../../dist/figure.js';
import { axesChange, upVector, viewBasis, viewText } from '../../src/stage/index.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { box, modelOf, part, sceneOf } from './support.js';

const QUARTER_TURNS = [0, 1, 2, 3];
const resolver = { read: (path: string) => readFile(path) };

const turned = (...points: number[]) =>
  part(
    'turned',
    new LatheGeometry(
      points.flatMap((r, i) => (i % 2 ? [] : [new Vector2(r, points[i + 1])])),
      32,
    ),
  );
const ball = (radius, position) => part('ball', new SphereGeometry(radius, 24, 16), position);
const corners = (x, z, make) => [-x, x].flatMap((a) => [-z, z].map((b) => make(a, b)));
const wheel = (x, z) => part('wheel', new CylinderGeometry(3, 3, 2, 24).rotateZ(Math.PI / 2), [x, 3, z]);
const limb = (radius, length, position) => part('limb', new CapsuleGeometry(radius, length, 8, 16), position);

/** With y up, and facing +z. */
const THINGS = {
  table: () => [
    box('top', [16, 0.6, 9], [0, 7.3, 0]),
    ...corners(7, 3.5, (x, z) => box('leg', [1, 7, 1], [x, 3.5, z])),
  ],
  chair: () => [
    box('seat', [5, 0.5, 5], [0, 4.5, 0]),
    box('back', [5, 5, 0.5], [0, 7, -2.25]),
    ...corners(2.2, 2.2, (x, z) => box('leg', [0.5, 4.5, 0.5], [x, 2.25, z])),
  ],
  bowl: () => [turned(0, 0, 3, 0, 6, 2, 8, 5, 7.6, 5, 5.7, 2.3, 3, 0.5, 0, 0.5)],
  bottle: () => [turned(0, 0, 4, 0, 4, 18, 1.4, 23, 1.4, 30, 0, 30)],
  van: () => [box('body', [10, 5, 24], [0, 4.5, 0]), box('cab', [9, 4, 10], [0, 9, -2]), ...corners(5, 7, wheel)],
  dog: () => [
    part('body', new CapsuleGeometry(2, 7, 8, 16).rotateX(Math.PI / 2), [0, 6, 0]),
    ball(2, [0, 9, 5.5]),
    ball(0.8, [0, 8.6, 7.5]),
    ...corners(1.2, 3.5, (x, z) => limb(0.6, 4, [x, 2.6, z])),
  ],
  person: () => [
    limb(2, 4, [0, 11, 0]),
    ball(1.4, [0, 16, 0]),
    ...[-1.1, 1.1].flatMap((x) => [limb(0.7, 7, [x, 4.5, 0]), box('foot', [1.2, 0.6, 3], [x, 0.3, 0.7])]),
  ],
};

/** Whether the model is found upright after each quarter turn about x. */
function verdicts(model, up) {
  const root = new Group().add(model.root);
  return QUARTER_TURNS.map((turns) => {
    root.rotation.x = (turns * Math.PI) / 2;
    return upVector(uprightOf({ ...model, root })).dot(upVector(up).applyEuler(root.rotation)) > 0.9;
  });
}

describe('up: auto', () => {
  test.each(Object.keys(THINGS))('stands a %s up from every quarter turn', (name) => {
    expect(verdicts(modelOf(THINGS[name]()), 'y')).toEqual([true, true, true, true]);
  });

  test('finds x, where the shape leaves no doubt', () => {
    const model = modelOf(THINGS.chair());
    model.root.rotation.z = Math.PI / 2;
    expect(uprightOf(model)).toBe('-x');
  });

  test('leaves to the file what the shape does not tell', () => {
    for (const shape of [() => ball(1, [0, 0, 0]), () => box('cube')]) {
      expect(uprightOf(modelOf([shape()], { up: 'z' }))).toBe('z');
      expect(uprightOf(modelOf([shape()], { up: 'z', statedUp: 'y' }))).toBe('y');
    }
    expect(uprightOf(modelOf([]))).toBe('y');
  });

  test('tells two like ends apart by the names of parts', () => {
    const press = (low, high) =>
      modelOf([box(low, [8, 1, 8], [0, -1, 0]), box('middle', [8, 1, 8]), box(high, [8, 1, 8], [0, 1, 0])]);
    expect(uprightOf(press('Plate', 'BasePlate_1'))).toBe('-y');
    expect(uprightOf(press('Deckel', 'Plate'))).toBe('-y');
    expect(uprightOf(press('Plate', 'Database stand-off'))).toBe('y');
  });

  test('takes a hint from the program that a header names', async () => {
    const stl = (name) =>
      `solid ${name}\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid`;
    const read = (name) => loadModel('a.stl', { read: async () => new TextEncoder().encode(stl(name)) });
    expect(await read('Exported from SolidWorks')).toMatchObject({ up: 'z', statedUp: 'y' });
    expect((await read('part')).statedUp).toBeUndefined();
  });

  test.each(UP_AXES)('with %s up, views are right-handed and upright', (up) => {
    expect(axesChange('y', up).determinant()).toBe(1);
    expect(viewBasis('front', up).up.dot(upVector(up))).toBe(1);
    expect(viewBasis('top', up).back.dot(upVector(up))).toBe(1);
  });
});

describe('view: best', () => {
  const backOf = (objects, options?) => viewBasis(bestView(objects, 'y', options), 'y').back;

  test.each(['dog', 'person'])('shows the face of a %s, whichever way it faces', (name) => {
    for (const turns of QUARTER_TURNS) {
      const figure = new Group().add(...THINGS[name]());
      figure.rotation.y = (turns * Math.PI) / 2;
      expect(backOf([figure]).dot(new Vector3(0, 0, 1).applyEuler(figure.rotation))).toBeGreaterThan(0.4);
    }
  });

  test('shows the corner of a block where its parts are', () => {
    const knobs = [1, 2, 3].flatMap((k) => [ball(0.6, [-5, k - 4, 2 * k - 4]), ball(0.6, [2 * k - 4, k - 4, -5])]);
    const back = backOf([box('block', [10, 10, 10]), ...knobs]);
    expect(back.toArray().map(Math.sign)).toEqual([-1, 1, -1]);
  });

  test('faces a cut, even from below', () => {
    const section = { planes: ['y', 'z'].map((axis) => ({ axis, removes: 'lesser' })), except: [] };
    const { view } = stage(sceneOf({ camera: { view: 'best' }, section }), [modelOf([box('block', [3, 2, 1])])]);
    const { y, z } = viewBasis(view, 'y').back;
    expect(Math.max(y, z)).toBeLessThan(0);
  });
});

test('what was decided can be written in a scene file, and gives the same camera', async () => {
  const model = modelOf(THINGS.dog());
  model.root.rotation.x = Math.PI;
  const staging = async (up, view) =>
    stage(await parseScene({ version: 1, models: [{ source: 'dog.glb', up }], view }, { resolver }), [model]);
  const decided = await staging('auto', 'best');
  expect(decided.up).toBe('-y');
  const saved = await staging(decided.up, viewText(decided.view));
  expect(saved.camera.matrixWorld).toEqual(decided.camera.matrixWorld);
});

/** Model-labelled, from pictures: each distinct thing in the corpus that has a clear upright, and that axis. */
const UPRIGHTS = {
  y: [
    'gltf/merlin_1d-single.glb',
    'gltf/cnc-desktop-machine.glb',
    'gltf/building-small-c/building-small-c.glb',
    'gltf/car.glb',
    'gltf/Fox.glb',
    'gltf/CesiumMan.glb',
    'gltf/RiggedFigure.glb',
    'gltf/RobotExpressive.glb',
    'gltf/CesiumMilkTruck-draco/CesiumMilkTruck-draco.gltf',
    'gltf/CesiumBalloonKTX2.glb',
    'obj/koala.obj',
    'obj/scorpion_low_resolution.obj',
    'obj/spot.obj',
    'obj/spot_control_mesh.obj',
    'obj/wingnut.obj',
    'obj/spider/spider.obj',
    'fbx/blender_suzanne_multimaterial_7400_binary.fbx',
  ],
  z: [
    'stl/utah_teapot.stl',
    'stl/featuretype.STL',
    'dae/teapot_instancenodes.DAE',
    'dae/ur5e_base.dae',
    'assemblies/injection-machine.step',
    'assemblies/koch-leader-arm.step',
    'parts/nist-ctc-03-inch.step',
    'parts/nist-ctc-05-inch.step',
  ],
};

test.skipIf(!hasCorpus)(
  'up: auto is right on 90% of the corpus in its quarter turns about x',
  async () => {
    const results = {};
    for (const [up, files] of Object.entries(UPRIGHTS)) {
      for (const file of files) {
        results[file] = verdicts(
          await loadModel(corpusPath(file), resolver, { normals: false, pictureSidePx: 200 }),
          up,
        );
      }
    }
    const all = Object.values(results).flat();
    const wrong = Object.entries(results).filter(([, turns]) => turns.includes(false));
    expect(all.filter(Boolean).length / all.length, JSON.stringify(wrong)).toBeGreaterThanOrEqual(0.9);
  },
  600_000,
);
