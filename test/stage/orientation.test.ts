import { readFile } from 'node:fs/promises';
import { Group, PlaneGeometry, SphereGeometry, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { bestView, loadModel, parseScene, stage, UP_AXES, uprightOf } from '../../dist/figure.js';
import { axesChange, upVector, viewBasis, viewText } from '../../src/stage/index.js';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { box, modelOf, part, sceneOf } from './support.js';
import { FITTED } from './things/fitted.js';
import { HELD_OUT } from './things/held-out.js';
import { meshesOf } from './things/shapes.js';

const QUARTER_TURNS = [0, 1, 2, 3];
const resolver = { read: (path: string) => readFile(path) };

const ball = (radius, position) => part('ball', new SphereGeometry(radius, 24, 16), position);

/** Away from the origin, so that only its shape tells. */
function adrift(thing) {
  const model = modelOf(meshesOf(thing));
  model.root.position.set(1000, 1000, 1000);
  return model;
}

/** Whether the model is found upright after each quarter turn about x. */
function verdicts(model, up) {
  const root = new Group().add(model.root);
  return QUARTER_TURNS.map((turns) => {
    root.rotation.x = (turns * Math.PI) / 2;
    return upVector(uprightOf({ ...model, root })).dot(upVector(up).applyEuler(root.rotation)) > 0.9;
  });
}

describe('up: auto', { timeout: 240_000 }, () => {
  test.each(['table', 'chair', 'nightstand', 'bowl', 'bottle', 'van', 'dog', 'person'])(
    'stands a %s up from every quarter turn',
    (name) => expect(verdicts(adrift(FITTED[name]), 'y')).toEqual([true, true, true, true]),
  );

  test('leaves upright things upright', () => {
    expect(Object.keys(FITTED).filter((name) => uprightOf(adrift(FITTED[name])) !== 'y')).toEqual([]);
  });

  test('stands up most things that it was not fitted to', () => {
    const results = Object.entries(HELD_OUT).map(([name, thing]) => [name, verdicts(adrift(thing), 'y')] as const);
    const wrong = JSON.stringify(results.filter(([, turns]) => turns.includes(false)));
    const all = results.flatMap(([, turns]) => turns);
    expect(all.filter(Boolean).length / all.length, wrong).toBeGreaterThanOrEqual(0.85);
  });

  test.each(['chair', 'bookcase', 'tableLamp'])('finds x for a %s', (name) => {
    const model = modelOf(meshesOf(FITTED[name]));
    model.root.rotation.z = Math.PI / 2;
    expect(uprightOf(model)).toBe('-x');
  });

  test('takes the ground through the origin for a hint, which does not keep a chair on its back', () => {
    expect(uprightOf(modelOf([box('cube', [1, 1, 1], [0, 0, 0.5])]))).toBe('z');
    const lying = modelOf(meshesOf(FITTED.slabChair));
    lying.root.rotation.x = -Math.PI / 2;
    lying.root.position.y = 25;
    expect(uprightOf(lying)).toBe('-z');
  });

  test('lays a sheet flat', () => {
    expect(uprightOf(modelOf([part('sheet', new PlaneGeometry(2, 1))]))).toBe('z');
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
      const figure = new Group().add(...meshesOf(FITTED[name]));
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
  const model = modelOf(meshesOf(FITTED.dog));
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
    expect(wrong.filter(([, [asGiven]]) => !asGiven)).toEqual([]);
  },
  600_000,
);
