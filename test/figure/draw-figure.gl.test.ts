import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';
import { expect, test } from 'vitest';
import { drawFigure, drawFrames, parseScene } from '../../src/figure.js';

const WEDGE = 'v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4';
const resolver = { read: async () => new TextEncoder().encode(WEDGE) };
const sceneWith = (settings: object = {}) =>
  parseScene({
    version: 1,
    models: [{ source: 'wedge.obj', color: 'red' }],
    size: '65x48',
    view: 'front',
    ...settings,
  });

async function decode(bytes: Uint8Array) {
  const image = await createImageBitmap(new Blob([bytes as BlobPart]));
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, 0, 0);
  return (x: number, y: number) => [...context.getImageData(x, y, 1, 1).data];
}

test.each([
  ['png', [0, 0, 0, 0]],
  ['webp', [0, 0, 0, 0]],
  ['jpg', [255, 255, 255, 255]],
] as const)('%s has the wedge at the lower left, and nothing at the upper right', async (format, nothing) => {
  const at = await decode(
    await drawFigure(await sceneWith({ background: 'transparent' }), { format, resolver, tilePx: 40 }),
  );
  const [red, green, , alpha] = at(20, 36);
  expect([red > green + 60, alpha, at(52, 6)]).toEqual([true, 255, nothing]);
});

test('a film is a whole file with every frame, and numbered frames come one at a time', async () => {
  const scene = await sceneWith({ turntable: true, duration: 0.3, fps: 10, style: 'line' });
  const source = new BufferSource(await drawFigure(scene, { format: 'mp4', resolver }));
  const [track] = await new Input({ source, formats: ALL_FORMATS }).getVideoTracks();
  const times = [];
  for await (const { timestamp } of new EncodedPacketSink(track).packets()) times.push(timestamp);
  expect(times).toEqual([0, 0.1, 0.2]);

  const frames = new Set();
  for await (const svg of drawFrames(scene, { format: 'svg', resolver })) frames.add(new TextDecoder().decode(svg));
  expect(frames.size).toBe(3);
});

test('progress rises to 1, and a signal stops the work', async () => {
  const [scene, fractions] = [await sceneWith({ style: 'line' }), [] as number[]];
  await drawFigure(scene, { format: 'png', resolver, tilePx: 40, onProgress: (fraction) => fractions.push(fraction) });
  expect([fractions, fractions.at(-1)]).toEqual([fractions.toSorted((a, b) => a - b), 1]);

  const stop = new AbortController();
  const onProgress = (fraction: number) => fraction > 0.4 && stop.abort();
  await expect(
    drawFigure(scene, { format: 'png', resolver, tilePx: 40, signal: stop.signal, onProgress }),
  ).rejects.toThrow(/abort/);
});
