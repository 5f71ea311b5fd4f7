import { InkwrightError } from '../../spec/errors.js';
import type { PictureSize } from '../../spec/lines.js';
import { LOSSY_QUALITY, MEDIA_TYPES, type StillFormat } from '../formats.js';
import { canvasOverWhite, contextOf, type Pixels } from '../pixels.js';

/** The largest canvas that desktop browsers give. */
const CANVAS_PIXELS = 16_384 ** 2;

export function checkCanvasHolds({ width, height }: PictureSize): void {
  if (width * height > CANVAS_PIXELS) {
    throw new InkwrightError(`${width}x${height} is more than a browser can hold. Draw it with "inkwright render".`);
  }
}

export async function encodeStill(format: StillFormat, pixels: Pixels): Promise<Uint8Array> {
  const canvas = format === 'jpg' ? canvasOverWhite(pixels) : contextOf(pixels).canvas;
  const blob = await canvas.convertToBlob({ type: MEDIA_TYPES[format], quality: LOSSY_QUALITY });
  // A browser that lacks an encoder gives PNG instead.
  if (blob.type !== MEDIA_TYPES[format]) throw new InkwrightError(`This browser cannot write ${format} files.`);
  return new Uint8Array(await blob.arrayBuffer());
}
