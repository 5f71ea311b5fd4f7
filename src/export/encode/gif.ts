import { GIFEncoder, nearestColorIndexWithDistance, quantize } from 'gifenc/dist/gifenc.esm.js';
import type { Pixels } from '../pixels.js';
import type { ByteSink, Film } from './types.js';

/** Entry 0 of each palette is kept for transparent pixels. */
const CLEAR_INDEX = 0;
const CLEAR = -1;
const OPAQUE_COLORS = 255;
/** The quantiser sees only five or six bits a channel. The other entries go to the exact colours that it missed most. */
const QUANTISED_COLORS = 176;

export async function encodeGif({ width, height, fps, transparent, frames }: Film, sink: ByteSink): Promise<void> {
  const gif = GIFEncoder({ auto: false });
  let position = 0;
  const flush = async (): Promise<void> => {
    const bytes = gif.bytes();
    gif.reset();
    await sink(bytes, position);
    position += bytes.length;
  };
  // Rounding each frame's start, not its delay, keeps the whole length right.
  const startMs = (frame: number): number => Math.round((frame * 100) / fps) * 10;

  gif.writeHeader();
  let frame = 0;
  for await (const pixels of frames) {
    const { palette, indices } = toIndexed(pixels);
    const delay = startMs(frame + 1) - startMs(frame);
    gif.writeFrame(indices, width, height, {
      palette,
      delay,
      first: frame === 0,
      transparent,
      transparentIndex: CLEAR_INDEX,
    });
    await flush();
    frame++;
  }
  gif.finish();
  await flush();
}

/** No dither: it would crawl over flat tones from frame to frame. */
function toIndexed({ data }: Pixels): { palette: number[][]; indices: Uint8Array } {
  const colors = new Int32Array(data.length / 4);
  for (let pixel = 0, at = 0; pixel < colors.length; pixel++, at += 4) {
    colors[pixel] = data[at + 3] < 128 ? CLEAR : (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
  }
  const counts = new Map<number, number>();
  forEachRun(colors, (color, start, end) => counts.set(color, (counts.get(color) ?? 0) + end - start));
  counts.delete(CLEAR);

  const palette = counts.size <= OPAQUE_COLORS ? [...counts.keys()].map(channelsOf) : choosePalette(data, counts);
  const indexOf = new Map<number, number>();
  for (const color of counts.keys())
    indexOf.set(color, 1 + nearestColorIndexWithDistance(palette, channelsOf(color))[0]);
  const indices = new Uint8Array(colors.length);
  forEachRun(colors, (color, start, end) => indices.fill(indexOf.get(color) ?? CLEAR_INDEX, start, end));
  return { palette: [[255, 255, 255], ...palette], indices };
}

function choosePalette(data: Uint8ClampedArray, counts: Map<number, number>): number[][] {
  const palette = quantize(data, QUANTISED_COLORS);
  const missed = [...counts].map(([color, count]) => {
    const channels = channelsOf(color);
    return { channels, count, error: count * nearestColorIndexWithDistance(palette, channels)[1] };
  });
  while (palette.length < OPAQUE_COLORS) {
    const [red, green, blue] = missed.reduce((worst, next) => (next.error > worst.error ? next : worst)).channels;
    palette.push([red, green, blue]);
    for (const entry of missed) {
      const { channels, count } = entry;
      const distanceSquared = (channels[0] - red) ** 2 + (channels[1] - green) ** 2 + (channels[2] - blue) ** 2;
      entry.error = Math.min(entry.error, count * distanceSquared);
    }
  }
  return palette;
}

function channelsOf(color: number): number[] {
  return [color >> 16, (color >> 8) & 255, color & 255];
}

function forEachRun(colors: Int32Array, visit: (color: number, start: number, end: number) => void): void {
  for (let start = 0, end = 1; end <= colors.length; end++) {
    if (end < colors.length && colors[end] === colors[start]) continue;
    visit(colors[start], start, end);
    start = end;
  }
}
