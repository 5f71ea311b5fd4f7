import { Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { describeModel } from '../../src/io/index.js';
import { areaOf, load, meshesOf, trianglesIn } from './support.js';
import { binaryFbx, fbxTree, textFbx } from './writers/fbx.js';
import { FORMS, WRITERS } from './writers/index.js';
import { dae } from './writers/meshes.js';
import { box, concat, raw, type Shape } from './writers/shapes.js';

const NAME = 'Gehäuse [1]: A.b & <c>';
const BOX = box(NAME, [-1, 0.5, 2]);

describe.each(FORMS)('%s', (form) => {
  test('gives the shape under its own name, with outward normals, printing nothing and leaving no globals', async () => {
    const spies = [
      ...(['log', 'warn', 'error', 'info'] as const).map((level) => vi.spyOn(console, level)),
      vi.spyOn(process.stdout, 'write'),
    ];
    const globals = () => Object.keys(globalThis).filter((key) => !key.startsWith('__'));
    const before = globals();
    const model = await load({ [form]: WRITERS[form](BOX) });
    expect(spies.flatMap((spy) => spy.mock.calls)).toEqual([]);
    vi.restoreAllMocks();
    expect(globals()).toEqual(before);

    const hasNames = !/binary.stl|ply|igs/.test(form);
    expect(describeModel(model)).toMatchObject({
      parts: [{ name: hasNames ? NAME : form.split('.')[0], triangles: 12 }],
      bounds: { min: [-1, 0.5, 2], max: [0, 2.5, 5] },
      up: /stl|3mf|step|igs/.test(form) ? 'z' : 'y',
      unit: { gltf: 'm', glb: 'm', '3mf': 'mm', dae: 'mm', fbx: 'in', step: 'mm', igs: 'mm' }[form.split('.')[1]],
      warnings: [],
    });
    expect(meshesOf(model.root)[0].material.userData.defaultColor).toBe(true);
    for (const { face, normals, points } of trianglesIn(model.root)) {
      const facing = face.getNormal(new Vector3());
      expect(facing.dot(points[0].clone().sub(new Vector3(-0.5, 1.5, 3.5)))).toBeGreaterThan(0);
      for (const normal of normals) expect(normal.dot(facing)).toBeCloseTo(1, 5);
    }
  });

  test.skipIf(/binary.stl|gl/.test(form))('keeps fine detail far from the origin', async () => {
    const { root } = await load({ [form]: WRITERS[form](box('Far', [2e6, -3e6, 1e6], [0.01, 0.02, 0.03])) });
    expect(areaOf(root) / 22e-4).toBeCloseTo(1, 4);
    expect(meshesOf(root)[0].geometry.attributes.position.array.every((value: number) => Math.abs(value) < 0.1)).toBe(
      true,
    );
    expect(trianglesIn(root)[0].points[0].distanceTo(new Vector3(2e6, -3e6, 1e6))).toBeLessThan(0.04);
  });
});

describe.each(FORMS.filter((form) => form.startsWith('text')))('%s as people save it', (form) => {
  const clean = WRITERS[form](BOX) as string;
  const variants: Record<string, string | Uint8Array> = {
    'CRLF and a BOM': `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
    'UTF-16': concat(raw(Uint16Array.from(`\uFEFF${clean}`, (character) => character.charCodeAt(0)))),
    'Windows-1252': Uint8Array.from(clean.replace('utf-8', 'ISO-8859-1'), (character) => character.charCodeAt(0)),
    'no last line end': clean.trimEnd(),
  };
  if (!form.endsWith('igs')) variants.tabs = clean.replace(/ (?=-?\d)/g, '\t');
  if (/stl|obj|ply/.test(form)) {
    variants.capitals = clean.toUpperCase().replaceAll(NAME.toUpperCase(), NAME);
    variants['decimal commas'] = clean.replace(/(\d)\.(\d)/g, '$1,$2');
  }
  test('gives the same', async () => {
    const expected = describeModel(await load({ [form]: clean }));
    const file = form.replace(/\.\w+$/, (extension) => extension.toUpperCase());
    for (const [name, content] of Object.entries(variants)) {
      const encoding = name === 'Windows-1252' ? name : undefined;
      expect(describeModel(await load({ [file]: content }, { encoding })), name).toEqual(expected);
    }
  });
});

test.each(['text.obj', 'text.ply', 'text.dae', 'binary.fbx'])(
  '%s: a concave face is filled inside its rim only',
  async (form) => {
    const teeth = [0, 2, 4, 6].flatMap((x) => [
      [x, 4],
      [x + 1, 4],
      [x + 1, 1],
      [x + 2, 1],
    ]);
    const points = [...teeth, [8, 0], [0, 0]].map(([x, y]) => [x, 0.6 * y, 0.8 * y]);
    const comb: Shape = { name: 'Comb', points, faces: [[...points.keys()]] };
    const { root } = await load({ [form]: WRITERS[form](comb) });
    expect(areaOf(root)).toBeCloseTo(8 + 4 * 3, 4);
    expect(trianglesIn(root)).toHaveLength(16);
    for (const { face } of trianglesIn(root)) expect(face.getNormal(new Vector3()).z).toBeLessThanOrEqual(0);
  },
);

test('a z-up FBX or Collada file says so, and keeps its own axes', async () => {
  for (const files of [
    { 'a.fbx': binaryFbx(fbxTree(box('A'), { upAxis: 2 })) },
    { 'a.dae': dae(box('A'), { up: 'Z_UP' }) },
  ]) {
    expect(describeModel(await load(files as never))).toMatchObject({ up: 'z', bounds: { max: [1, 2, 3] } });
  }
});

test('an x-up file is stood upright', async () => {
  for (const files of [
    { 'a.fbx': binaryFbx(fbxTree(box('A'), { upAxis: 0 })) },
    { 'a.dae': dae(box('A'), { up: 'X_UP' }) },
  ]) {
    const { up, bounds } = describeModel(await load(files as never));
    expect([up, bounds.max[1]]).toEqual(['y', expect.closeTo(1)]);
  }
});

test.each([
  ['a.dae', dae(BOX).replace('meter="0.001"', 'meter="0.9144"')],
  ['a.fbx', textFbx(fbxTree(BOX)).replace('2.54', '91.44')],
])('%s in yards comes in metres', async (file, text) => {
  const { bounds, unit } = describeModel(await load({ [file]: text }));
  expect(unit).toBe('m');
  expect(bounds.max).toEqual([0, 2.5, 5].map((yards) => expect.closeTo(0.9144 * yards, 6)));
});
