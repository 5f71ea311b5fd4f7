import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Box3, LoadingManager, type Object3D, Texture, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { describeModel } from '../../src/io/index.js';
import { corpusPath, hasCorpus, manifest } from '../support/corpus.js';
import { tessellator } from '../support/tessellator.js';
import { workspace } from '../support/workspace.js';
import { loadCorpus, meshesOf, pose, trianglesIn } from './support.js';

const models = manifest.filter(({ file }) => !file.startsWith('image/') && !file.includes('points_ascii'));

/** The parts of the files for which the manifest has no count. */
const PART_COUNTS: Record<string, number> = {
  'sonicator_tool_assembly.STEP': 21,
  'box_sides.STEP': 10,
  'linbearhouse.step': 2,
  'cube.iges': 1,
  'nist-ctc-04.step': 1,
};

/** The one warning of each file that deserves one. */
const WARNINGS: Record<string, RegExp> = {
  'nist-ctc-05-inch.step': /has construction curves/,
  'barrel-flange.step': /not UTF-8/,
  'cnc-trolley-x-2016.step': /not UTF-8/,
};

/** The box and the centre of area of the posed surface, which do not depend on how it is split into meshes. */
function summary(root: Object3D) {
  const box = new Box3();
  const centre = new Vector3();
  let area = 0;
  for (const { face, points } of trianglesIn(root)) {
    for (const point of points) box.expandByPoint(point);
    centre.addScaledVector(face.getMidpoint(new Vector3()), face.getArea());
    area += face.getArea();
  }
  return { size: box.getSize(new Vector3()).length(), points: [box.min, box.max, centre.divideScalar(area)] };
}

async function byThree(file: string) {
  const bytes = new Uint8Array(readFileSync(corpusPath(file))).buffer;
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  vi.stubGlobal('window', { URL: { createObjectURL: () => 'image.png' } });
  vi.stubGlobal('ProgressEvent', Event);
  if (file.endsWith('fbx')) {
    const blank = { setPath: () => blank, load: () => new Texture() };
    const root = new FBXLoader(new LoadingManager().addHandler(/./, blank as never)).parse(bytes, '');
    return { root, clips: root.animations };
  }
  const manager = new LoadingManager().setURLModifier((url) =>
    url.startsWith('data:') ? url : `data:;base64,${readFileSync(corpusPath(`${file}/../${url}`), 'base64')}`,
  );
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder);
  const { scene, animations } = await loader
    .register(() => ({ name: 'blank', loadTexture: async () => new Texture() }))
    .parseAsync(bytes, '');
  return { root: scene, clips: animations };
}

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

describe.skipIf(!hasCorpus)('the corpus', () => {
  test('has models', () => expect(models.length).toBeGreaterThan(80));

  test.each(models)('$file loads whole, with unit normals', async ({ file, triangles }) => {
    const model = await loadCorpus(file, { tessellator });
    const description = describeModel(model);
    const warning = WARNINGS[basename(file)];
    expect(description.warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
    if (triangles) expect(description.triangles).toBe(triangles);
    if (PART_COUNTS[basename(file)]) expect(description.parts).toHaveLength(PART_COUNTS[basename(file)]);
    const normal = new Vector3();
    for (const { geometry, name } of meshesOf(model.root)) {
      const lengths = Array.from(geometry.index.array, (vertex: number) =>
        normal.fromBufferAttribute(geometry.attributes.normal, vertex).length(),
      );
      expect(
        lengths.every((length) => Math.abs(length - 1) < 1e-4),
        name,
      ).toBe(true);
      expect(name).not.toBe('');
    }
  });

  test('a file of points alone is refused', () =>
    expect(loadCorpus('ply/points_ascii.ply')).rejects.toThrow(/only points/));

  test.each(['ascii', 'binary'])("joints that undo their parent's scale pose as in Maya (%s)", async (form) => {
    const model = await loadCorpus(`fbx/maya_game_sausage_7500_${form}_combined.fbx`);
    pose(model.root, model.clips[2], 15 / 24);
    // The bounds of Maya's own export of this frame: maya_game_sausage_deform_15.obj, beside the file at its source.
    const expected = [-1.153028, 0.008973, -0.5, 0.5259, 1.955592, 0.5];
    expect(Object.values(describeModel(model).bounds).flat()).toEqual(
      expected.map((value) => expect.closeTo(value, 3)),
    );
  });

  test('a KTX2 texture is decoded by the transcoder that ships with the package', async () => {
    const { run, picture } = workspace();
    const { stderr } = await run([
      'render',
      corpusPath('gltf/CesiumBalloonKTX2.glb'),
      '--size',
      '60x60',
      '-o',
      'a.png',
    ]);
    const [red, , blue] = (await picture('a.png')).at(30, 18);
    expect(stderr).not.toMatch(/texture/);
    expect(blue - red).toBeGreaterThan(40);
  });

  const compared = models.filter(
    ({ file, triangles = Number.NaN }) =>
      /^(gltf|fbx)/.test(file) && triangles < 130_000 && !/KTX2|Instances|Unicode/.test(file),
  );
  test.each(compared)("$file agrees with three's loader at rest and in every clip", async ({ file }) => {
    const [ours, theirs] = [await loadCorpus(file), await byThree(file)];
    const expectSame = (what: string) => {
      const [found, expected] = [summary(ours.root), summary(theirs.root)];
      for (const [at, point] of found.points.entries())
        expect(point.distanceTo(expected.points[at]) / expected.size, what).toBeLessThan(2e-3);
    };
    expectSame('at rest');
    expect(ours.clips.map(({ name }) => name).sort()).toEqual(theirs.clips.map(({ name }) => name).sort());
    // three does not undo a parent joint's scale, which the clip "deform" needs.
    for (const clip of ours.clips.filter(({ name }) => name !== 'deform')) {
      const theirClip = theirs.clips.find(({ name }) => name === clip.name);
      // three leaves an FBX clip at the time that it has in the file.
      const startS = file.endsWith('fbx') ? theirClip.duration - clip.duration : 0;
      pose(ours.root, clip, 0.4 * clip.duration);
      pose(theirs.root, theirClip, startS + 0.4 * clip.duration);
      expectSame(clip.name);
    }
  });
});
