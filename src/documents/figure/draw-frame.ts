import { checkCanvasHolds, encodeStill } from '../../export/encode/still.js';
import { type Format, isVector, type StillFormat } from '../../export/formats.js';
import { joinBands, type Pixels, rowsOf } from '../../export/pixels.js';
import { writePages } from '../../export/writers.js';
import { InkwrightError } from '../../spec/errors.js';
import type { TaskOptions } from '../../spec/resolver.js';
import type { Scene } from '../../spec/scene.js';
import { pictureFormatOf } from '../lay-out-document.js';
import { share } from '../share.js';
import { BlankCheck } from './blank.js';
import { needsPixels, type ShownFigure } from './figure.js';
import { pagesOf, vectorsOf } from './pages.js';
import { compositionOf, poseOf } from './paint/composition.js';
import { paintLinePicture } from './paint/line-picture.js';
import type { Painter, PaintOptions } from './paint/painter.js';
import { shadingOf } from './paint/shading.js';

/** One frame as a file. A vector file that holds no image needs no painter. */
export async function drawFrame(
  figure: ShownFigure,
  frame: number,
  painter: Painter | undefined,
  options: PaintOptions & { format: Format },
): Promise<Uint8Array> {
  const { format, signal, tilePx } = options;
  const { picture } = figure.layout;
  const paint = async (task: TaskOptions): Promise<Pixels> => {
    checkCanvasHolds(picture);
    if (!painter) return joinBands(paintLinePicture(figure, frame, task), picture.height);
    const isBare = isVector(format);
    const pose = await poseOf(figure, frame, isBare, { signal });
    return joinBands(painter.bands(compositionOf(figure, { isBare }), pose, { ...task, tilePx }), picture.height);
  };
  const check = new BlankCheck(figure.frameCount);
  if (!isVector(format)) {
    const still = await paint(share(options, 0, 1));
    check.notePixels(still.data);
    check.finish();
    return encodeStill(format as StillFormat, still);
  }
  const pixels = painter && (await paint(share(options, 0, 0.5)));
  if (pixels) check.notePixels(pixels.data);
  const shading =
    pixels &&
    (await shadingOf(figure, format === 'svg', (top, count) => encodeStill('png', rowsOf(pixels, top, count))));
  const { drawings, fills } = await vectorsOf(figure, frame, { format, ...share(options, painter ? 0.5 : 0, 1) });
  check.finish(drawings, fills);
  return writePages(format, pagesOf(figure, drawings, shading, fills));
}

export function requireCanvas(scene: Scene, format: Format): void {
  if (
    (needsPixels(scene, pictureFormatOf(scene, format)) || !(isVector(format) || format === 'html')) &&
    typeof OffscreenCanvas === 'undefined'
  ) {
    throw new InkwrightError('Pixels and textures need a browser. In Node, use `render` from inkwright/node.');
  }
}
