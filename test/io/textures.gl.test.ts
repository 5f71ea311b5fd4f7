import { Mesh, MeshBasicMaterial, OrthographicCamera, PlaneGeometry, type Texture, WebGLRenderer } from 'three';
import { afterAll, expect, test } from 'vitest';
import { decodeImage, decodeTextures, describeModel, loadModel, packModel, unpackModel } from '../../src/io/index.js';
import { WRITERS } from './writers/index.js';
import { gltf, obj } from './writers/meshes.js';
import { bmp, box, type Content, concat, QUARTERS_TGA, resolverOf, uint32 } from './writers/shapes.js';

const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];
const QUARTERS = [RED, GREEN, BLUE, WHITE];
const renderer = new WebGLRenderer({ alpha: true });
renderer.setSize(2, 2);
afterAll(() => renderer.dispose());

/** The colours of a texture's quarters, from u = 0, v = 1 in reading order. */
function shown(map: Texture) {
  renderer.render(
    new Mesh(new PlaneGeometry(2, 2), new MeshBasicMaterial({ map })),
    new OrthographicCamera(-1, 1, 1, -1, -1, 1),
  );
  const gl = renderer.getContext();
  const pixels = new Uint8Array(16);
  gl.readPixels(0, 0, 2, 2, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [8, 12, 0, 4].map((at) => [...pixels.subarray(at, at + 4)]);
}

async function encoded(type: string) {
  const canvas = new OffscreenCanvas(2, 2);
  canvas.getContext('2d')?.putImageData(new ImageData(Uint8ClampedArray.from(QUARTERS.flat()), 2), 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob({ type, quality: 1 })).arrayBuffer());
}

const BMP = concat(
  'BM',
  uint32(0, 0, 54, 40, 2, -2, 1 + (32 << 16), 0, 0, 0, 0, 0, 0, 0xff0000, 0xff00, 0xff, 0xffffff),
);
const IMAGES = {
  'a.png': () => encoded('image/png'),
  'a.webp': () => encoded('image/webp'),
  'a.tga': async () => QUARTERS_TGA,
  'a.bmp': async () => BMP,
  'true-colour.bmp': async () => bmp(24, 2, 0, [255, 0, 0, 255, 255, 255, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0]),
  'top-down.bmp': async () => bmp(8, -2, 0, [0, 1, 0, 0, 2, 3, 0, 0]),
  'four-bits.bmp': async () => bmp(4, 2, 0, [0x23, 0, 0, 0, 0x01, 0, 0, 0]),
  'runs.bmp': async () => bmp(8, 2, 1, [1, 2, 1, 3, 0, 0, 1, 0, 1, 1, 0, 1]),
};

async function textureOf(files: Record<string, Content>) {
  const model = unpackModel(packModel(await loadModel(Object.keys(files)[0], resolverOf(files))));
  await decodeTextures(model);
  return {
    map: (model.root.children[0] as Mesh<never, MeshBasicMaterial>).material.map as Texture,
    warnings: model.warnings,
  };
}

const inObj = (name: string, bytes: Uint8Array) => ({
  'a.obj': `mtllib a.mtl\nusemtl m\n${obj(box('A'))}`,
  'a.mtl': `newmtl m\nmap_Kd ${name}`,
  [name]: bytes,
});

const inGltf = (name: string, bytes: Uint8Array) => ({
  'a.gltf': gltf(box('A'), {
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ extensions: { EXT_texture_other: { source: 0 } } }],
    images: [{ uri: name }],
  }),
  [name]: bytes,
});

test.each(Object.entries(IMAGES))('%s is shown the right way up', async (name, make) => {
  const bytes = await make();
  expect(shown(await decodeImage(name, bytes))).toEqual(QUARTERS);
  expect(shown((await textureOf(inObj(name, bytes))).map)).toEqual(QUARTERS);
  // glTF counts v downwards.
  expect(shown((await textureOf(inGltf(name, bytes))).map)).toEqual([BLUE, WHITE, RED, GREEN]);
});

test('a damaged image is dropped with a warning', async () => {
  const cut = (await encoded('image/png')).subarray(0, 40);
  expect(await textureOf(inObj('a.png', cut))).toEqual({
    map: null,
    warnings: [expect.stringMatching(/a.png, which is damaged/)],
  });
  await expect(decodeImage('a.png', cut)).rejects.toThrow(/a.png cannot be read/);
});

test('every format loads in a page', async () => {
  for (const [form, write] of Object.entries(WRITERS)) {
    const model = await loadModel(form, resolverOf({ [form]: write(box('A')) }));
    expect(describeModel(model), form).toMatchObject({ triangles: 12, bounds: { max: [1, 2, 3] } });
  }
});
