import { describe, expect, test } from 'vitest';
import { describeModel } from '../../src/io/index.js';
import { parseScene } from '../../src/parse/index.js';
import { load } from './support.js';
import { iges } from './writers/cad.js';
import { WRITERS } from './writers/index.js';
import { box } from './writers/shapes.js';

const GBK = [0xb5, 0xd7, 0xb0, 0xe5];
const STAND_IN = 'QQQQ';

/** A file whose part is named by these four bytes. */
function fileNaming(form: string, name: number[]): Buffer {
  const file = Buffer.from(WRITERS[form](box(STAND_IN)) as string);
  for (let at = file.indexOf(STAND_IN); at >= 0; at = file.indexOf(STAND_IN)) file.set(name, at);
  return file;
}

async function read(files: Parameters<typeof load>[0], encoding?: string) {
  const { parts, warnings } = describeModel(await load(files, { encoding }));
  return { name: parts[0].name, warnings };
}

describe.each(['text.stl', 'text.obj', 'text.fbx', 'binary.fbx', 'text.dae', 'text.gltf', 'text.step'])(
  '%s',
  (form) => {
    test('names are read in the encoding that is given', async () => {
      expect(await read({ [form]: fileNaming(form, GBK) }, 'GBK')).toEqual({ name: '底板', warnings: [] });
    });

    test('with none, they are Windows-1252, and a warning names the flag', async () => {
      expect(await read({ [form]: fileNaming(form, [0x8a, 0xd8, 0xe9, 0x80]) })).toEqual({
        name: 'ŠØé€',
        warnings: [expect.stringMatching(/not UTF-8.*--encoding/)],
      });
    });
  },
);

test('an encoding that the file states wins', async () => {
  const [obj, gltf, dae] = ['text.obj', 'text.gltf', 'text.dae'].map((form) => WRITERS[form](box('Größe')) as string);
  const latin = Buffer.from(dae.replace('utf-8', 'ISO-8859-15'), 'latin1');
  for (const files of [{ 'a.obj': `\uFEFF${obj}` }, { 'a.gltf': gltf }, { 'a.dae': dae }, { 'a.dae': latin }]) {
    expect(await read(files, 'gbk')).toEqual({ name: 'Größe', warnings: [] });
  }
});

test('bytes that the given encoding does not have are reported', async () => {
  const { warnings } = await read({ 'a.obj': fileNaming('text.obj', [0x41, 0xff, 0xff, 0x41]) }, 'shift_jis');
  expect(warnings).toEqual(['a.obj holds text that is not shift_jis; check --encoding']);
});

test('an unknown encoding is refused', async () => {
  await expect(read({ 'a.obj': fileNaming('text.obj', GBK) }, 'klingon')).rejects.toThrow('unknown encoding "klingon"');
  const scene = { version: 1, models: [{ source: 'a.obj', encoding: 'klingon' }] } as const;
  await expect(parseScene(scene)).rejects.toThrow('unknown encoding "klingon"');
});

test("a scene file's model takes an encoding, which the flag overrides", async () => {
  const scene = 'version: 1\nmodels: [{ source: a.obj, encoding: big5 }]';
  expect((await parseScene(scene)).models[0].encoding).toBe('big5');
  expect((await parseScene(scene, { overrides: { encoding: 'gbk' } })).models[0].encoding).toBe('gbk');
});

test('IGES names are decoded like any others', async () => {
  const naming = (name: number[]) => {
    const file = Buffer.from(iges({ ...box(''), faces: box('').faces.slice(0, 1) }, STAND_IN));
    file.set(name, file.indexOf(STAND_IN));
    return { 'a.igs': file };
  };
  expect(await read(naming(GBK), 'gbk')).toEqual({ name: '底板', warnings: [] });
  expect(await read(naming([...Buffer.from('Öß')]))).toEqual({ name: 'Öß', warnings: [] });
  expect(await read(naming([0x8a, 0xd8, 0xe9, 0x80]))).toEqual({
    name: 'ŠØé€',
    warnings: [expect.stringMatching(/not UTF-8/)],
  });
});
