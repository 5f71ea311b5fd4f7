import { describe, expect, test, vi } from 'vitest';
import { describeModel, loadModel } from '../../src/io/index.js';
import { InkwrightError } from '../../src/spec/errors.js';
import { areaOf, load, meshesOf, refusal, seededRandom } from './support.js';
import { FORMS, isCad, WRITERS } from './writers/index.js';
import { glb, gltf, obj } from './writers/meshes.js';
import { box, bytesOf, QUARTERS_TGA, resolverOf } from './writers/shapes.js';

const BOX = box('Box');
const ROUNDS = Number(process.env.INKWRIGHT_FUZZ_ROUNDS ?? 1);
const ODD_NUMBERS = ['-1', '0', '4294967295', '99999999', '1e308', 'NaN', '0.5', ''];

describe.each(FORMS)('%s', (form) => {
  const whole = bytesOf(WRITERS[form](BOX));

  test('says what a file is that is not a model', async () => {
    expect(await refusal({ [form]: '' })).toBe(`${form} is empty`);
    expect(await refusal({ [form]: 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n' })).toMatch(
      /Git LFS pointer/,
    );
    expect(await refusal({ [form]: '\n\n<!DOCTYPE html>\n<html lang="en">' })).toMatch(/saved web page/);
    expect(await refusal({ [form]: 'Dear Sam,\nthe model follows next week.\n' })).toMatch(
      new RegExp(`^${form} is not `),
    );
  });

  test('says what a misnamed file is', async () => {
    const extension = form.split('.')[1];
    const wrong = extension === 'stl' ? 'a.obj' : 'a.stl';
    const right = { gltf: 'glb', igs: 'iges' }[extension] ?? extension;
    expect(await refusal({ [wrong]: whole })).toMatch(new RegExp(`^${wrong} .*not (STL|OBJ).* \\.${right}`));
  });

  // Nothing in OBJ marks its end.
  test.skipIf(form.endsWith('obj'))('says that a file is cut off', async () => {
    for (const share of [0.3, 0.5, 0.7, 0.9])
      expect(await refusal({ [form]: whole.subarray(0, whole.length * share) })).toMatch(/is cut off/);
  });

  test('ends in a model or one clear line, however it is cut or corrupted', async () => {
    const random = seededRandom(form.length);
    const text = String.fromCharCode(...whole);
    const numbers = [...text.matchAll(/-?\d+(\.\d+)?/g)];
    const mutations = [
      () => whole.map((byte) => (random(whole.length) < 3 ? random(256) : byte)),
      () => whole.slice().fill(random(2) ? 255 : 0, ...((at) => [at, at + 1 + random(8)])(random(whole.length))),
      () => Uint8Array.from([...whole].toSpliced(random(whole.length), 1 + random(40))),
      () => {
        const { 0: old, index } = numbers[random(numbers.length)] ?? { 0: '', index: 0 };
        const odd = random(2) ? ODD_NUMBERS[random(ODD_NUMBERS.length)] : random(200);
        return Uint8Array.from(text.slice(0, index) + odd + text.slice(index + old.length), (character) =>
          character.charCodeAt(0),
        );
      },
      () => whole.subarray(0, random(whole.length)),
    ];
    for (let round = 0; round < ROUNDS * (isCad(form) ? 10 : 300); round++) {
      const outcome = await load({ [form]: mutations[round % mutations.length]() }).catch((error) => error);
      if (outcome instanceof Error) {
        expect(outcome).toBeInstanceOf(InkwrightError);
        expect(outcome.message).toMatch(new RegExp(`^${form} (is|has|needs|holds|names) [^\\n]+$`));
      } else {
        const { triangles, bounds } = describeModel(outcome);
        expect(triangles).toBeGreaterThan(0);
        expect([...bounds.min, ...bounds.max].every(Number.isFinite), `round ${round}`).toBe(true);
      }
    }
  });
});

test('a file with no triangles is an error, unless it has lines', async () => {
  expect((await load({ 'a.obj': 'v 0 0 0\nv 1 0 0\nl 1 2\n' })).root.children).toMatchObject([
    { isLineSegments: true },
  ]);
  expect(await refusal({ 'a.stl': 'solid a\nendsolid a\n' })).toMatch(/has no triangles/);
  expect(await refusal({ 'a.obj': 'v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n' })).toMatch(/has no triangles with any area/);
  expect(await refusal({ 'a.glb': glb(BOX, { nodes: [{}] }) })).toMatch(/has no triangles/);
});

test('an OBJ that seems cut off is warned of', async () => {
  const text = obj(BOX);
  expect((await load({ 'a.obj': text.slice(0, text.indexOf('\nf -4')) })).warnings).toEqual([
    expect.stringMatching(/may be cut off/),
  ]);
});

test('faults are named with their place', async () => {
  expect(await refusal({ 'a.obj': 'v 0 0 0\nv 1 x 0\nf 1 2 3\n' })).toBe(
    'a.obj is damaged: "x" is not a number in line 2',
  );
  expect(await refusal({ 'a.obj': `${obj(BOX)}f 1 2 9\n` })).toMatch(/a face of Box uses a vertex that does not exist/);
  expect(await refusal({ 'a.glb': glb(BOX, { extensionsRequired: ['VENDOR_secret'] }) })).toMatch(
    /extension VENDOR_secret/,
  );
  expect(await refusal({ 'a.xyz': '1 2 3' })).toMatch(/known model format; those are glb, gltf/);
});

test.each(FORMS.filter((form) => !isCad(form)))(
  '%s: faces with a corner that is not a number are left out',
  async (form) => {
    const model = await load({
      [form]: WRITERS[form]({ ...BOX, points: [...BOX.points, [Number.NaN, 0, 0]], faces: [...BOX.faces, [0, 1, 8]] }),
    });
    expect(model.warnings).toEqual([expect.stringMatching(/not numbers.*: 1$/)]);
    expect(areaOf(model.root)).toBeCloseTo(22);
    expect(meshesOf(model.root)[0].geometry.attributes.position.array.every(Number.isFinite)).toBe(true);
  },
);

describe('side files', () => {
  const textured = (path: string) => ({
    'a.obj': `mtllib a.mtl\nusemtl m\n${obj(BOX)}`,
    'a.mtl': `newmtl m\nKd 1 0 0\nmap_Kd ${path}`,
  });

  test.each([
    ['missing', {}, /needs t.tga: t.tga: no such file/],
    ['no image', { 't.tga': 'version https://git-lfs.github.com/spec/v1' }, /t.tga, which is a Git LFS pointer/],
    ['too large', { 't.tga': QUARTERS_TGA.with(13, 200) }, /51202×2 pixels, and the limit is 16384/],
  ])('a texture that is %s is a warning', async (_, files, warning) => {
    const { root, warnings } = await load({ ...textured('t.tga'), ...files });
    expect(warnings).toEqual([expect.stringMatching(warning)]);
    expect(meshesOf(root)[0].material).toMatchObject({ map: null, color: { r: 1, g: 0 } });
  });

  test('a missing material library is a warning, and a missing buffer an error', async () => {
    expect((await load({ 'a.obj': textured('')['a.obj'] })).warnings).toEqual([expect.stringMatching(/needs a.mtl/)]);
    expect(await refusal({ 'a.gltf': gltf(BOX, { buffers: [{ uri: 'a.bin' }] }) })).toMatch(/^a.gltf needs a.bin/);
  });

  test.each([
    'https://host.invalid/t.png',
    '//host.invalid/t.png',
    '\\\\host.invalid\\t.png',
    'file://host.invalid/t.png',
  ])('%s is never asked for', async (url) => {
    const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('no network'));
    const asked: string[] = [];
    const { warnings } = await loadModel('a.obj', resolverOf(textured(url), asked));
    expect(warnings).toEqual([expect.stringMatching(/nothing is fetched from a network/)]);
    expect(await refusal({ 'a.gltf': gltf(BOX, { buffers: [{ uri: url }] }) })).toMatch(
      /nothing is fetched from a network/,
    );
    expect(asked.filter((path) => path.includes('host'))).toEqual([]);
    expect(fetch).not.toHaveBeenCalled();
    fetch.mockRestore();
  });
});

test('a signal stops the work with its own reason', async () => {
  const controller = new AbortController();
  const loading = load(
    { 'a.obj': obj(BOX) },
    { signal: controller.signal, onProgress: () => controller.abort('enough') },
  );
  await expect(loading).rejects.toBe('enough');
});
