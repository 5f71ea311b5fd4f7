import { describe, expect, test } from 'vitest';
import { cloneModel, describeModel, type Model, packModel, unpackModel } from '../../src/io/index.js';
import { hasCorpus, manifest } from '../support/corpus.js';
import { load, loadCorpus, loadFromDisk, meshesOf, pose } from './support.js';
import { obj } from './writers/meshes.js';
import { box, concat, QUARTERS_TGA } from './writers/shapes.js';

/** All that three itself would save of a model, with ids numbered in their order, and the bytes of its images. */
function saved({ root, clips, ...facts }: Model) {
  const maps = meshesOf(root).flatMap(({ material }) => [material].flat().flatMap(({ map }) => map ?? []));
  const images = maps.map(({ source }) => Buffer.from(source.encoded.bytes).toString('base64'));
  // three cannot save an image that is not yet decoded.
  for (const { source } of maps) source.toJSON = () => ({ uuid: source.uuid });
  const ids = new Map<string, number>();
  const text = JSON.stringify([facts, root.toJSON(), clips.map((clip) => clip.toJSON()), images]);
  return text.replace(
    /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g,
    (id) => `${ids.get(id) ?? ids.set(id, ids.size).get(id)}`,
  );
}

const textured = () =>
  load({
    'a.obj': `mtllib a.mtl\nusemtl m\n${obj(box('Far', [2e6 + 0.1, 0, 0]))}l 1 2\n`,
    'a.mtl': 'newmtl m\nKd 0.123 0.5 1\nmap_Kd -s 2 2 t.tga',
    't.tga': QUARTERS_TGA,
  });

test('a model comes back as it was, from any place in a buffer', async () => {
  const model = await textured();
  expect(saved(unpackModel(concat('odd', packModel(model)).subarray(3)))).toBe(saved(model));
});

test('damaged bytes are refused', async () => {
  const bytes = packModel(await textured());
  for (const bad of [bytes.subarray(0, -9), bytes.subarray(0, 20), bytes.with(0, 0)])
    expect(() => unpackModel(bad)).toThrow(/packed model is damaged/);
});

test('a clone moves by its own clips and leaves the original still', async () => {
  const model = await loadFromDisk('examples/models/aeroplane.glb');
  const [clone, before] = [cloneModel(model), saved(model)];
  pose(clone.root, clone.clips[0], 0.1 * clone.clips[0].duration);
  expect(saved(model)).toBe(before);
  expect(saved(clone)).not.toBe(before);
  pose(model.root, model.clips[0], 0.1 * model.clips[0].duration);
  expect(saved(clone)).toBe(saved(model));
});

describe.skipIf(!hasCorpus)('the corpus', () => {
  test('every small model is packed without loss, and poses alike when unpacked and cloned', async () => {
    for (const { file } of manifest.filter(({ triangles = Number.NaN }) => triangles < 5000)) {
      const model = await loadCorpus(file);
      const copy = cloneModel(unpackModel(packModel(model)));
      for (const { root, clips } of [model, copy]) if (clips[0]) pose(root, clips[0], 0.3);
      expect(describeModel(copy), file).toEqual(describeModel(model));
      expect(saved(unpackModel(packModel(model))) === saved(model), file).toBe(true);
    }
  });
});
