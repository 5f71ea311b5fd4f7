import type { Pixels } from '../io/images/pixels.js';
import type { Rgba } from '../spec/parameters.js';

/** Rows of sRGB bytes with straight alpha, from the top down: a whole picture, or a band or tile of one. */
export type { Pixels };

export function blankPixels(width: number, height: number): Pixels {
  return { width, height, data: new Uint8ClampedArray(width * height * 4) };
}

export function fillPixels(pixels: Pixels, color: Rgba): Pixels {
  const { buffer, byteOffset, length } = pixels.data;
  const bytes = Uint8ClampedArray.from(color, (channel) => (color[3] > 0 ? Math.round(255 * channel) : 0));
  new Uint32Array(buffer, byteOffset, length / 4).fill(new Uint32Array(bytes.buffer)[0]);
  return pixels;
}

/** Lays a colour over one pixel with this alpha. They mix in sRGB, as in an SVG viewer. */
export function blendPixel(data: Pixels['data'], pixel: number, color: Rgba, alpha: number): void {
  const at = 4 * pixel;
  const under = (data[at + 3] / 255) * (1 - alpha);
  const total = alpha + under;
  if (total === 0) return;
  for (let k = 0; k < 3; k++) data[at + k] = (255 * color[k] * alpha + data[at + k] * under) / total;
  data[at + 3] = 255 * total;
}

/** Some rows of a picture, which share its bytes. */
export function rowsOf({ width, data }: Pixels, top: number, count: number): Pixels {
  return { width, height: count, data: data.subarray(4 * width * top, 4 * width * (top + count)) };
}

/** Copies `piece` into `target`, with its top left corner at x, y. `takes` picks the pixels, by their place in `piece`. */
export function paste(
  target: Pixels,
  piece: Pixels,
  x: number,
  y: number,
  takes?: (x: number, y: number) => boolean,
): void {
  for (let row = 0; row < piece.height; row++) {
    // What is picked is convex, so it is one run in each row.
    let [start, end] = [0, piece.width];
    while (takes && start < end && !takes(start, row)) start++;
    while (takes && start < end && !takes(end - 1, row)) end--;
    const run = piece.data.subarray(4 * (row * piece.width + start), 4 * (row * piece.width + end));
    target.data.set(run, 4 * ((y + row) * target.width + x + start));
  }
}

/** Stacks a picture's bands. */
export async function joinBands(bands: AsyncIterable<Pixels> | Iterable<Pixels>, height: number): Promise<Pixels> {
  let whole: Pixels | undefined;
  let y = 0;
  for await (const band of bands) {
    if (band.height === height) whole = band;
    else {
      whole ??= blankPixels(band.width, height);
      paste(whole, band, 0, y);
    }
    y += band.height;
  }
  return whole as Pixels;
}

/** Turns what `readPixels` gives, bottom row first and premultiplied, into Pixels, in place. */
export function straightenGlPixels({ width, height, data }: Pixels): void {
  const rowBytes = width * 4;
  const spare = new Uint8ClampedArray(rowBytes);
  for (let top = 0, bottom = (height - 1) * rowBytes; top < bottom; top += rowBytes, bottom -= rowBytes) {
    spare.set(data.subarray(top, top + rowBytes));
    data.copyWithin(top, bottom, bottom + rowBytes);
    data.set(spare, bottom);
  }
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3];
    if (alpha === 255 || alpha === 0) continue;
    for (let channel = at; channel < at + 3; channel++) data[channel] *= 255 / alpha;
  }
}

/** A canvas that shows the pixels over white, for formats with no alpha. */
export function canvasOverWhite(pixels: Pixels): OffscreenCanvas {
  const context = contextOf(pixels);
  context.globalCompositeOperation = 'destination-over';
  context.fillStyle = 'white';
  context.fillRect(0, 0, pixels.width, pixels.height);
  return context.canvas;
}

/** A 2D canvas, kept in main memory, that holds the pixels. */
export function contextOf({ width, height, data }: Pixels): OffscreenCanvasRenderingContext2D {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.putImageData(new ImageData(data, width, height), 0, 0);
  return context;
}
