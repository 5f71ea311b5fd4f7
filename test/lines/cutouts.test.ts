import sharp from 'sharp';
import { DataTexture, MeshBasicMaterial, MirroredRepeatWrapping, PlaneGeometry, RepeatWrapping, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { encodedTexture } from '../../src/io/images/encoded.js';
import { drawLines } from '../../src/lines/index.js';
import { readModel } from '../../src/node/read-model.js';
import {
  box,
  distanceToInk,
  draw,
  FRONT,
  group,
  lengthOf,
  mesh,
  orthographic,
  perspective,
  SIDE_PX,
  segmentsOf,
  strokesOf,
  toPixels,
} from './support.js';

const TEXELS = 128;

/** White, with an alpha that falls through a half over two texels where `depthAt` is 0. Rows run up. */
function texels(depthAt: (u: number, v: number) => number) {
  return Uint8Array.from({ length: 4 * TEXELS ** 2 }, (_, at) => {
    const [u, v] = [(at >> 2) % TEXELS, Math.floor(at / 4 / TEXELS)].map((texel) => (texel + 0.5) / TEXELS);
    return at % 4 < 3 ? 255 : 255 * Math.max(0, Math.min(1, 0.5 + (depthAt(u, v) * TEXELS) / 2));
  });
}
const disc = (u, v) => 0.3 - Math.hypot(u - 0.5, v - 0.5);
const textureOf = (depthAt, settings = {}) => Object.assign(new DataTexture(texels(depthAt), TEXELS, TEXELS), settings);
const card = (map, settings: object = { alphaTest: 0.5 }) =>
  mesh(new PlaneGeometry(20, 20, 3, 2), [0, 0, 8], new MeshBasicMaterial({ map, ...settings }));
const expectNear = (length, expected) => expect(Math.abs(length / expected - 1)).toBeLessThan(0.01);

test.each([{ alphaTest: 0.5 }, { transparent: true }])(
  'a leaf is one closed outline along its mask, with %o',
  (settings) => {
    const drawing = draw(card(textureOf(disc), settings), orthographic(FRONT));
    expect(drawing.strokes).toMatchObject([{ kind: 'outline', closed: true }]);
    expectNear(lengthOf(drawing), 12 * Math.PI);
  },
);

test('a leaf hides only what it covers', () => {
  const drawing = draw(group(card(textureOf(disc)), box([30, 6, 1])), orthographic(FRONT), { hidden: true });
  expectNear(lengthOf(drawing, { hidden: true }), 4 * Math.sqrt(6 ** 2 - 3 ** 2));
  expectNear(lengthOf(drawing, { kind: 'border' }), 4 * 6 * Math.asin(0.5));
});

test('in perspective, what a leaf hides ends on its edge', () => {
  const [leaf, camera] = [card(textureOf(disc)).rotateY(0.9), perspective([0.1, 0.2, 1], 32)];
  const drawing = draw(group(leaf, mesh(new PlaneGeometry(60, 4), [0, 0, -5])), camera, { hidden: true, tidy: false });
  const rim = strokesOf(drawing, { part: 0 }).flatMap(segmentsOf);
  const ends = strokesOf(drawing, { hidden: true }).flatMap(({ points }) => [points.slice(0, 2), points.slice(-2)]);
  expect(ends.length).toBeGreaterThanOrEqual(4);
  for (const end of ends) expect(distanceToInk(rim, [...end])).toBeLessThan(0.1);
  expect(distanceToInk(rim, toPixels(leaf.localToWorld(new Vector3(6, 0, 0)), camera))).toBeLessThan(3);
});

test('a mask repeats and mirrors as its texture does, and keeps the edges of its mesh where it reaches them', () => {
  const left = (u) => 0.25 - u;
  const lengthWith = (wrapS) => {
    const map = textureOf(left, { wrapS });
    map.repeat.x = 2;
    return lengthOf(draw(card(map), orthographic(FRONT)));
  };
  expectNear(lengthOf(draw(card(textureOf(left)), orthographic(FRONT))), 50);
  expectNear(lengthWith(RepeatWrapping), 90);
  expectNear(lengthWith(MirroredRepeatWrapping), 90);
});

test('a part pierces a leaf only where that is opaque', () => {
  const through = (x) => draw(group(card(textureOf(disc)), box([1, 1, 4], [x, x, 8])), orthographic([0.3, 0.3, 1]));
  expect(lengthOf(through(0), { kind: 'intersection' })).toBeGreaterThan(1.5);
  expect(lengthOf(through(8), { kind: 'intersection' })).toBe(0);
});

test.each([
  ['RGBA', (image) => image.png()],
  ['a palette', (image) => image.png({ palette: true })],
  ['grey and alpha', (image) => image.toColourspace('b-w').png({ progressive: true })],
  ['16 bits', (image) => image.toColourspace('rgb16').png()],
])('a PNG of %s is read with no browser, top row first', async (_, encode) => {
  const raw = { width: TEXELS, height: TEXELS, channels: 4 } as const;
  const bytes = await encode(
    sharp(
      texels((u, v) => 0.2 - Math.hypot(u - 0.5, v - 0.25)),
      { raw },
    ),
  ).toBuffer();
  const leaf = card(await encodedTexture('leaf.png', bytes));
  const drawing = await drawLines(leaf, orthographic(FRONT), { width: SIDE_PX, height: SIDE_PX });
  expectNear(lengthOf(drawing), 8 * Math.PI);
  expect(Math.max(...drawing.strokes[0].points.filter((_, at) => at % 2))).toBeLessThan(SIDE_PX / 2);
});

test('a model that is read in Node has its WebP masks too', async () => {
  const raw = { width: TEXELS, height: TEXELS, channels: 4 } as const;
  const files = {
    'leaf.obj':
      'mtllib leaf.mtl\nusemtl Leaf\nv -10 -10 0\nv 10 -10 0\nv 10 10 0\nv -10 10 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4',
    'leaf.mtl': 'newmtl Leaf\nmap_Kd leaf.webp\nmap_d leaf.webp',
    'leaf.webp': await sharp(texels(disc), { raw }).webp({ lossless: true }).toBuffer(),
  };
  const { root } = await readModel('leaf.obj', { read: async (path) => Buffer.from(files[path]) });
  expectNear(lengthOf(draw(root, orthographic(FRONT))), 12 * Math.PI);
});
