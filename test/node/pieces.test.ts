import { existsSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cutIntoBands } from '../../src/documents/figure/paint/tiles.js';
import { encodeFilm } from '../../src/export/encode/film.js';
import { servePage } from '../../src/node/browser/page-server.js';
import { cached, trimCache } from '../../src/node/files/cache.js';
import { DiskResolver } from '../../src/node/files/disk-resolver.js';
import { PictureEncoder } from '../../src/node/picture-encoder.js';
import { LIMITS } from '../../src/spec/limits.js';
import { agreement, readPicture, workspace } from '../support/workspace.js';

test('tiles cover every pixel once, each within its view', () => {
  const side = fc.integer({ min: 1, max: 60 });
  const property = fc.property(side, side, side, side, side, (left, right, top, bottom, largest) => {
    const rows = [
      { y: 0, height: top },
      { y: top, height: bottom },
    ];
    const views = rows.flatMap((row) => [
      { ...row, x: 0, width: left },
      { ...row, x: left, width: right },
    ]);
    const covered = new Uint8Array((left + right) * (top + bottom));
    for (const { x, y, width, height, view } of cutIntoBands({ width: left + right, height: top + bottom }, views, {
      width: largest,
      height: largest,
    }).flatMap((band) => band.tiles)) {
      if (Math.min(width, height) < 1 || Math.max(width, height) > largest) return false;
      for (let j = y; j < y + height; j++) {
        for (let i = x; i < x + width; i++)
          covered[j * (left + right) + i] += view === (j < top ? 0 : 2) + (i < left ? 0 : 1) ? 1 : 2;
      }
    }
    return covered.every((count) => count === 1);
  });
  fc.assert(property, { seed: 1 });
});

test('a poster that waited on disk comes back row for row', async () => {
  const [width, height] = [8200, 4100];
  const encoder = new PictureEncoder({ width, height });
  onTestFinished(() => encoder.dispose());
  const rowColor = (y: number) => [y % 256, y >> 8, 9, 1 + (y % 255)];
  for (let top = 0; top < height; top += 820) {
    const rows = Array.from({ length: 820 }, (_, y) => Buffer.alloc(width * 4, Uint8Array.from(rowColor(top + y))));
    await encoder.add(Buffer.concat(rows));
  }
  const poster = await readPicture(await encoder.toPng());
  expect([poster.width, poster.height]).toEqual([width, height]);
  expect(Array.from({ length: height }, (_, y) => poster.at(y * 2, y))).toEqual(
    Array.from({ length: height }, (_, y) => rowColor(y)),
  );
});

test.skipIf(!existsSync('/dev/full')).each(['png', 'jpg', 'webp'] as const)(
  'a %s that meets a full disk fails',
  async (format) => {
    const encoder = new PictureEncoder({ width: 2, height: 2 });
    await encoder.add(Buffer.alloc(16, 255));
    await expect(encoder.save(format, '/dev/full')).rejects.toThrow(/write|space/i);
  },
);

test("a GIF's palette keeps the paper exact and a smooth ramp smooth", async () => {
  const [width, height] = [600, 8];
  const ramp = (x: number) => (x < 100 ? [255, 254, 250, 255] : [x / 3, 60 + x / 4, 255 - x / 5, 255]);
  const data = Uint8ClampedArray.from(Array.from({ length: width * height }, (_, i) => ramp(i % width)).flat());
  async function* frames() {
    yield { width, height, data };
  }
  const pieces: Uint8Array[] = [];
  await encodeFilm(
    'gif',
    { width, height, fps: 25, frameCount: 1, transparent: false, frames: frames() },
    (bytes) => void pieces.push(bytes),
  );
  const gif = await readPicture(Buffer.concat(pieces));
  expect([gif.at(0, 0), agreement(gif, { data }, 1)]).toEqual([[255, 254, 250, 255], 1]);
});

test('the cache drops its least used entries past its bound, and nothing else', async () => {
  const { folder } = workspace({ 'notes.txt': 'mine' });
  vi.stubEnv('INKWRIGHT_CACHE', folder).stubEnv('INKWRIGHT_CACHE_MB', '1');
  onTestFinished(() => void vi.unstubAllEnvs());
  const made: string[] = [];
  for (const key of 'abacab') {
    await cached([key], async () => new Uint8Array(400_000).fill(made.push(key)));
    await trimCache();
    await setTimeout(15);
  }
  expect([made.join(''), readdirSync(folder).length]).toEqual(['abcb', 3]);
});

test('a file past the limit, a folder and an address are refused unread', async () => {
  const { folder } = workspace();
  writeFileSync(join(folder, 'huge.stl'), '');
  truncateSync(join(folder, 'huge.stl'), LIMITS.fileBytes + 1);
  const resolver = new DiskResolver([], [folder]);
  await expect(resolver.read(join(folder, 'huge.stl'))).rejects.toThrow('larger than 1 GiB');
  await expect(resolver.read(folder)).rejects.toThrow('a folder');
  await expect(resolver.read('https://example.invalid/a.stl')).rejects.toThrow('only files on disk');
});

test("the page's address works once, and nothing is handed out without its secret", async () => {
  const server = await servePage(async () => 'private');
  onTestFinished(server.close);
  const [, base] = /base href="(.*?)"/.exec(await (await fetch(server.url)).text()) ?? [];
  const statusOf = async (path: string) => (await fetch(new URL(path, server.url))).status;
  expect(await Promise.all([server.url, `${server.url}/model`, `${base}model`].map(statusOf))).toEqual([403, 403, 200]);
});
