import { describe, expect, test } from 'vitest';
import { loadModel, packModel, unpackModel } from '../../src/io/index.js';
import { drawLinesSync } from '../../src/lines/index.js';
import { stage } from '../../src/stage/index.js';
import { sceneOf } from '../stage/support.js';
import { cameraFrom, draw } from '../support/pixels.js';
import { gltfScene, obj } from './writers/meshes.js';
import { box, fanned, insideOut, resolverOf } from './writers/shapes.js';

const [RED, BLUE] = [
  [1, 0, 0],
  [0, 0, 1],
];
const cube = (name: string, half: number, color: number[]) => ({
  ...box(name, [-half, -half, -half], [2 * half, 2 * half, 2 * half]),
  color,
});
const BODY = cube('Body', 1, RED);
const HULL = insideOut(cube('Hull', 1.3, BLUE));

async function staged(files) {
  const model = await loadModel(Object.keys(files)[0], resolverOf(files));
  return stage(sceneOf(), [unpackModel(packModel(model))]).scene;
}
const stagedGltf = (shapes, changes?) => staged({ 'a.gltf': gltfScene(shapes, changes) });

function hueAt(scene, from: number[], x = 110, options = {}) {
  const [red, , blue] = draw(scene, cameraFrom(from), options).at(x, 110);
  return red > blue + 40 ? 'red' : blue > red + 40 ? 'blue' : 'neither';
}

function linedParts(scene, from = [1, 2, 3]) {
  const { parts, strokes } = drawLinesSync(scene, cameraFrom(from, 8), { width: 400, height: 400 });
  return [...new Set(strokes.map(({ part }) => parts[part].name))].sort();
}

describe('back faces', () => {
  test.each([1, -1])('of an inside-out hull are culled by both back ends, at a scale of %i', async (mirror) => {
    const nodes = [BODY, HULL].map(({ name }, mesh) => ({ name, mesh, scale: [mirror, 1, 1] }));
    const scene = await stagedGltf([BODY, HULL], { nodes });
    expect([hueAt(scene, [0, 0, 1]), hueAt(scene, [0, 0, 1], 157)]).toEqual(['red', 'blue']);
    expect(linedParts(scene)).toEqual(['Body', 'Hull']);
  });

  test('of a hull that is one material of the same mesh are culled', async () => {
    const text = `mtllib a.mtl\nusemtl red\n${obj(BODY)}usemtl blue\n${obj(HULL).replace('o Hull', '')}`;
    const scene = await staged({ 'a.obj': text, 'a.mtl': 'newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1' });
    expect(hueAt(scene, [1, 2, 3])).toBe('red');
  });

  test('of a double-sided material are drawn', async () => {
    const scene = await stagedGltf([BODY, { ...HULL, doubleSided: true }]);
    expect([hueAt(scene, [0, 0, 1]), linedParts(scene)]).toEqual(['blue', ['Hull']]);
  });

  test('of a housing that is only wound the wrong way are drawn', async () => {
    const hollow = cube('Hollow', 1.2, BLUE);
    const faces = [...HULL.faces, ...fanned(hollow).map((face) => face.map((vertex) => vertex + 8))];
    const scene = await stagedGltf([BODY, { ...HULL, points: [...HULL.points, ...hollow.points], faces }]);
    expect([hueAt(scene, [0, 0, 1]), linedParts(scene)]).toEqual(['blue', ['Hull']]);
  });

  test('of flipped triangles are drawn', async () => {
    const untidy = { ...BODY, faces: BODY.faces.map((face, at) => (at === 1 ? face.toReversed() : face)) };
    expect(hueAt(await stagedGltf([untidy, cube('Core', 0.5, BLUE)]), [0, 0, 1])).toBe('red');
  });

  test.each([1, 2])('of a sheet with a colour on each side are culled, where the front has %i faces', async (count) => {
    const front = { ...BODY, faces: [BODY.faces[1], BODY.faces[2]].slice(0, count) };
    const back = { ...insideOut({ ...BODY, faces: [BODY.faces[1]] }), color: BLUE };
    for (const shapes of [
      [front, back],
      [back, front],
    ]) {
      const scene = await stagedGltf(shapes);
      expect([hueAt(scene, [0.1, 0.1, 1]), hueAt(scene, [0.1, 0.1, -1])]).toEqual(['red', 'blue']);
    }
  });
});

test("a glTF's lights tint `technical` only when asked", async () => {
  const scene = await stagedGltf([cube('Body', 1, [0.5, 0.5, 0.5])], {
    nodes: [{ mesh: 0 }, { extensions: { KHR_lights_punctual: { light: 0 } } }],
    extensions: { KHR_lights_punctual: { lights: [{ type: 'directional', color: RED, intensity: 3 }] } },
  });
  const hues = [{}, { parameters: { modelLights: true } }, { style: 'lit' }].map((options) =>
    hueAt(scene, [0, 0, 1], 110, options),
  );
  expect(hues).toEqual(['neither', 'red', 'red']);
});
