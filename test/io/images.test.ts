import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { chromium } from 'playwright';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { identifyImage } from '../../src/io/images/encoded.js';
import { decodePixels } from '../../src/io/images/pixels.js';
import { surfaceKind } from '../../src/mesh/materials/surface-kind.js';
import { findBrowser } from '../../src/node/browser/find.js';
import { corpusPath, hasCorpus, manifest } from '../support/corpus.js';
import { load, meshesOf } from './support.js';
import { bmp, concat, QUARTERS_TGA, uint32 } from './writers/shapes.js';

const decode = async (name: string, bytes: Uint8Array) => [
  ...((await decodePixels(await identifyImage(name, bytes)))?.data ?? []),
];
const QUARTERS = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255];

test('TGA decodes with no browser', async () => expect(await decode('a.tga', QUARTERS_TGA)).toEqual(QUARTERS));

describe('a blended material is a cut-out only if its image has a clear pixel', () => {
  const kindWith = async (name, image) => {
    const { root, warnings } = await load({
      'a.obj': 'mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n',
      'a.mtl': `newmtl m\nmap_Kd ${name}\nmap_d ${name}\n`,
      [name]: image,
    });
    expect(warnings).toEqual([]);
    return surfaceKind(meshesOf(root)[0].material);
  };
  const noise = (clearPixel) => {
    const data = Uint8Array.from({ length: 4 * 300 * 200 }, (_, at) => (at % 4 === 3 ? 255 : (at * at) % 251));
    data[4 * clearPixel + 3] = 128;
    return sharp(data, { raw: { width: 300, height: 200, channels: 4 } });
  };

  test.each([
    [-1, 'solid'],
    [0, 'cutout'],
    [300, 'cutout'],
    [59_999, 'cutout'],
  ])('pixel %i: %s', async (pixel, kind) => {
    expect(await kindWith('a.png', await noise(pixel).png({ adaptiveFiltering: true }).toBuffer())).toBe(kind);
    expect(await kindWith('a.webp', await noise(pixel).webp({ lossless: true }).toBuffer())).toBe(kind);
  });

  test.each([
    [[0, 0, 0, 0], 'solid'],
    [[255, 255, 255, 255], 'solid'],
    [[255, 255, 255, 0], 'cutout'],
  ])('a BMP with the fourth bytes %j: %s', async (alphas, kind) => {
    expect(
      await kindWith(
        'a.bmp',
        bmp(
          32,
          2,
          0,
          alphas.flatMap((alpha) => [9, 9, 9, alpha]),
        ),
      ),
    ).toBe(kind);
  });

  test.each([
    [0, [255, 255, 255, 255]],
    [1, [255, 0, 255, 0]],
    [2, [255, 255, 0, 0]],
    [3, [255, 128, 128, 0]],
    [4, [255, 0, 0, 0]],
  ])('with PNG filter %i', async (filter, [a, b, c, d]) => {
    const chunk = (type, data) => {
      const body = Buffer.concat([Buffer.from(type), data]);
      return concat(uint32(data.length).reverse(), body, uint32(crc32(body)).reverse());
    };
    const png = concat(
      Uint8Array.of(0x89),
      'PNG\r\n\x1a\n',
      chunk('IHDR', Uint8Array.of(0, 0, 0, 2, 0, 0, 0, 2, 8, 4, 0, 0, 0)),
      chunk('IDAT', deflateSync(Uint8Array.of(filter, 9, a, 9, b, filter, 9, c, 9, d))),
      chunk('IEND', Uint8Array.of()),
    );
    expect([...(await sharp(png).extractChannel('alpha').raw().toBuffer())]).toEqual([255, 255, 255, 255]);
    expect(await kindWith('a.png', png)).toBe('solid');
  });
});

describe.skipIf(!hasCorpus)('the corpus', () => {
  test('every TGA and BMP has the pixels that ImageMagick and FFmpeg agree on', async () => {
    const images = manifest.filter(({ file }) => file.startsWith('image/'));
    expect(images).toHaveLength(Object.keys(CHECKSUMS).length);
    const browser = await chromium.launch({ executablePath: findBrowser() });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const decodeInPage = async (bytes: number[]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]), { colorSpaceConversion: 'none' });
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return [...context.getImageData(0, 0, image.width, image.height).data];
    };
    for (const { file } of images) {
      const bytes = readFileSync(corpusPath(file));
      const pixels = await (file.endsWith('.bmp') ? page.evaluate(decodeInPage, [...bytes]) : decode(file, bytes));
      expect(createHash('md5').update(Uint8Array.from(pixels)).digest('hex').slice(0, 12), file).toBe(CHECKSUMS[file]);
    }
  });
});

/** Of `convert FILE -auto-orient -depth 8 rgba:-`. */
const CHECKSUMS: Record<string, string> = {
  'image/200x32_l_bl_raw.tga': '58b3321ef8ba',
  'image/200x32_l_tl_rle.tga': '58b3321ef8ba',
  'image/200x32_p_bl_raw.tga': 'd1750fc336e9',
  'image/200x32_p_tl_rle.tga': 'd1750fc336e9',
  'image/200x32_rgb_bl_raw.tga': 'b0920bff8ec0',
  'image/200x32_rgb_tl_rle.tga': 'b0920bff8ec0',
  'image/200x32_rgba_bl_rle.tga': 'a6d896dc3da5',
  'image/pal8.bmp': '7d819e504633',
  'image/pal8rle.bmp': '7d819e504633',
  'image/pal8topdown.bmp': '7d819e504633',
  'image/rgb24.bmp': 'a235eb027324',
  'image/rgb32.bmp': 'a235eb027324',
};
