import {
  AnimationClip,
  BoxGeometry,
  InstancedMesh,
  LineSegments,
  Matrix4,
  MeshStandardMaterial,
  VectorKeyframeTrack,
} from 'three';
import { describe, expect, test } from 'vitest';
import { drawLinesSync } from '../../src/lines/index.js';
import { partsMatching, Snapshot, StageCopy, stage } from '../../src/stage/index.js';
import { requireParts } from '../../src/stage/names.js';
import { receiveCamera, sendCamera } from '../../src/stage/send/camera.js';
import { STYLES } from '../../src/styles/index.js';
import { box, group, modelOf, sceneOf, staged } from './support.js';

const linesOf = (scene, camera) => {
  const { parts, strokes } = drawLinesSync(scene, camera, { width: 400, height: 300, hidden: true });
  return strokes.map(({ part, kind, points }) => [parts[part].id, kind, ...points]);
};

const send = async ({ scene }, copy) => {
  const packed = new Snapshot(scene).pack(copy.keys);
  await copy.follow(packed, 'test');
  return packed.length;
};

test('a copy has the lines of its stage, by the same ids, while a clip carries a part through a turning section', async () => {
  const [slider, fixed] = [box('slider'), box('fixed', [1, 2, 1], [0, 2, 0])];
  const track = new VectorKeyframeTrack(`${slider.uuid}.position`, [0, 1], [-2, 0, 0, 2, 0, 0]);
  const model = modelOf([slider, fixed], { clips: [new AnimationClip('slide', 1, [track])] });
  const section = { planes: [{ axis: 'x', at: 0.1, removes: 'greater' }], except: [] };
  const scene = sceneOf({ section, animation: { clip: 0, turntable: true }, camera: { projection: 'perspective' } });
  const [moving, copy] = [stage(scene, [model], { moving: true }), new StageCopy()];
  const camera = receiveCamera(JSON.parse(JSON.stringify(sendCamera(moving.camera))));
  const counts = new Set();
  for (const timeS of [0, 0.45, 0.55, 0.9, 0]) {
    moving.seek(timeS);
    await send(moving, copy);
    expect(linesOf(copy.scene, camera)).toEqual(linesOf(moving.scene, moving.camera));
    counts.add(copy.scene.children.length);
  }
  expect(counts.size).toBe(3);
});

test('geometry is sent once for all figures of a model, and let go when no longer shown', async () => {
  const dense = Object.assign(box('dense'), { geometry: new BoxGeometry(1, 1, 1, 20, 20, 20) });
  dense.geometry.userData.brep = { faces: [{ type: 'freeform' }], edges: [] };
  const [objects, copy] = [[dense, box('plain', [1, 1, 1], [3, 0, 0])], new StageCopy()];
  const first = await send(staged(objects), copy);
  const [{ geometry }] = copy.scene.children;
  expect(geometry.userData).toEqual(dense.geometry.userData);
  expect(await send(staged(objects, { explode: 1 }), copy)).toBeLessThan(first / 20);
  expect(copy.scene.children[0].geometry).toBe(geometry);

  let isDisposed = false;
  geometry.addEventListener('dispose', () => {
    isDisposed = true;
  });
  await send(staged(objects, { parts: [{ pattern: 'dense', hidden: true }] }), copy);
  expect(isDisposed).toBe(true);
});

test('instances, lines and lights arrive, and parts that share a style still share it', async () => {
  const pins = new InstancedMesh(new BoxGeometry(), new MeshStandardMaterial(), 2);
  pins.setMatrixAt(1, new Matrix4().makeTranslation(0, 3, 0));
  const lights = [{ type: 'spot', color: [1, 0, 0, 1], intensity: 2, position: [1, 2, 3], target: [4, 5, 6] }];
  const parts = [{ pattern: '*', style: STYLES.toon, ghost: true }];
  const [own, copy] = [staged([pins, box('a', [1, 1, 1], [3, 0, 0])], { lights, parts }), new StageCopy()];
  own.scene.add(new LineSegments(new BoxGeometry()));
  await send(own, copy);
  const [instanced, plain, light, lines] = copy.scene.children;
  expect([instanced.count, instanced.instanceMatrix.array[29], plain.material.opacity, lines.type]).toEqual([
    2,
    3,
    0.2,
    'LineSegments',
  ]);
  expect(plain.userData.ink.style).toBe(instanced.userData.ink.style);
  expect(plain.userData.ink.style.name).toBe('toon');
  expect([light.intensity, light.userData.inkFalloff, ...light.target.matrixWorld.elements.slice(12, 15)]).toEqual([
    2,
    'smooth',
    4,
    5,
    6,
  ]);
});

describe('selectors', () => {
  const train = () => group('Train', box('Key'), box('Shaft'));
  const { parts } = staged([
    box('Screw M3*5'),
    box('Screw M3x25'),
    train(),
    train(),
    box('Key'),
    box('Pin#2'),
    box('Pin'),
    box('Pin'),
  ]);
  const indicesOf = (pattern) => partsMatching(pattern, parts).map((part) => parts.indexOf(part));

  test.each([
    ['Screw M3*5', [0]],
    ['Screw M*5', [0, 1]],
    ['Key#1', [2]],
    ['Key#3', [6]],
    ['Train/Key#2', [4]],
    ['Train#2', [4, 5]],
    ['Screw*#2', [1]],
    ['Pin#2', [7]],
    ['Pin#1', [8]],
    ['Key#0', []],
    ['Key#4', []],
  ])('%s', (pattern, indices) => expect(indicesOf(pattern)).toEqual(indices));

  test('work in rules, and a number past the last is explained', () => {
    const ruled = staged([box('Key'), box('Key')], { parts: [{ pattern: 'Key#2', hidden: true }] });
    expect(ruled.parts.map(({ hidden }) => hidden)).toEqual([false, true]);
    expect(() => requireParts('Key#4', parts, 'parts')).toThrow(/counts past the parts named "Key". There are 3,/);
  });
});

test('a rule can pick one instance of a mesh by its number', () => {
  const { geometry, material } = box('Bolt');
  const bolts = Object.assign(new InstancedMesh(geometry, material, 3), { name: 'Bolt' });
  const { parts } = staged([bolts], { parts: [{ pattern: 'Bolt#2', hidden: true }] });
  expect(parts.map(({ hidden }) => hidden)).toEqual([false, true, false]);
});
