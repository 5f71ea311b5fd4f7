import type { Plane, Scene as ThreeScene } from 'three';
import type { Painter } from '../../documents/figure/paint/painter.js';
import { drawLines } from '../../lines/index.js';
import { drawingOptionsFor } from '../../render/drawing-options.js';
import type { PictureSize } from '../../spec/lines.js';
import type { Scene } from '../../spec/scene.js';
import type { UpAxis } from '../../spec/views.js';
import type { StageCamera } from '../../stage/types.js';
import type { StyledLook } from './look.js';

/** All that a picture is made from. */
export interface PictureInputs {
  objects: ThreeScene;
  camera: StageCamera;
  look: StyledLook;
  section: Plane[];
  up: UpAxis;
  /** In CSS pixels. */
  size: PictureSize;
}

/** Lines keep their share of the picture, as in a file, until its shorter side is this many CSS pixels. */
const THINNEST_AT_PX = 600;

/** `density` is in pixels for each CSS pixel. */
export const pictureAt = ({ width, height }: PictureSize, density: number): PictureSize => ({
  width: Math.max(1, Math.round(density * width)),
  height: Math.max(1, Math.round(density * height)),
});

/** CSS pixels for each pixel of the scene's own size, in which widths are given. */
const scaleOf = ({ look, size }: PictureInputs): number =>
  Math.max(THINNEST_AT_PX, Math.min(size.width, size.height)) / Math.min(look.size.width, look.size.height);

export function sizeCanvas({ webgl }: Painter, { width, height }: PictureSize): void {
  if (webgl.domElement.width !== width || webgl.domElement.height !== height) webgl.setSize(width, height, false);
}

/** Waits for the GPU, so that frames do not pile up on a slow one. */
export function takePicture({ webgl }: Painter): ImageBitmap | undefined {
  const gl = webgl.getContext();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return gl.isContextLost() ? undefined : (gl.canvas as OffscreenCanvas).transferToImageBitmap();
}

/** With lines that are found on the screen. The pixels never leave the GPU. */
export function paintDraft(painter: Painter, inputs: PictureInputs, density: number): ImageBitmap | undefined {
  const { style, parameters, lighting, showLights, background } = inputs.look;
  const picture = pictureAt(inputs.size, density);
  sizeCanvas(painter, picture);
  Object.assign(painter.ink, {
    style,
    parameters,
    lighting,
    showLights,
    section: inputs.section,
    quality: 'interactive',
  });
  painter.ink.render(inputs.objects, inputs.camera, { picture, pixelRatio: density * scaleOf(inputs), background });
  return takePicture(painter);
}

/** With exact lines, by the loop that paints files. Other messages are heard between its bands. */
export async function paintExactly(
  painter: Painter,
  inputs: PictureInputs,
  density: number,
  task: { signal: AbortSignal; bandCount: number },
): Promise<ImageBitmap> {
  const { objects, camera, look, section, up, size } = inputs;
  const { style, parameters, hiddenLines } = look;
  const options = drawingOptionsFor(style, parameters, pictureAt(size, 1 / scaleOf(inputs)), hiddenLines);
  const drawings = options ? [await drawLines(objects, camera, { ...options, section, signal: task.signal })] : [];
  const picture = pictureAt(size, density);
  const composition = {
    ...{ scene: look as Scene, style, picture, pixelRatio: density * scaleOf(inputs), up },
    ...{ views: [{ camera, x: 0, y: 0, ...picture }], overlay: [], isBare: false, frameCount: 1 },
  };
  const paper = new OffscreenCanvas(picture.width, picture.height);
  let y = 0;
  painter.ink.section = section;
  for await (const { data, width, height } of painter.bands(composition, { objects, drawings, timeS: 0 }, task)) {
    paper.getContext('2d')?.putImageData(new ImageData(data, width, height), 0, y);
    y += height;
  }
  return paper.transferToImageBitmap();
}
