import type { InkRendererOptions } from 'inkwright';
import { type Drawing, type Figure, marksOf, paintMarks, pxPerMmOf, type StageCamera } from 'inkwright/figure';
import { Vector3 } from 'three';
import { blankPaper, type Paper, type RenderContext } from './render-context.js';
import type { CameraPose } from './types.js';

export interface PreviewOptions {
  widthPx: number;
  settings: InkRendererOptions;
  /** The export's own strokes, one drawing for each view. */
  drawings?: Drawing[];
  /** Each view is drawn in this many pieces, with a pause after each. */
  bands?: number;
  pause?: (fraction: number) => Promise<void>;
}

/** The figure as it would be exported, at another size. */
export async function paintPreview(
  renderContext: RenderContext,
  { scene, style, stage, layout }: Figure,
  options: PreviewOptions,
): Promise<Paper> {
  const { widthPx, drawings = [], bands = 1, pause } = options;
  const pixelRatio = widthPx / layout.picture.width;
  const scaled = (length: number): number => Math.round(length * pixelRatio);
  const picture = { ...layout.picture, width: widthPx, height: Math.max(1, scaled(layout.picture.height)) };
  const { parameters, lighting, showLights, hiddenLines, background } = scene;
  const settings = { style, parameters, lighting, showLights, hiddenLines, inspect: undefined, ...options.settings };
  const paper = blankPaper(picture.width, picture.height);

  for (const [index, view] of layout.views.entries()) {
    const [x, top] = [scaled(view.x), scaled(view.y)];
    const width = scaled(view.x + view.width) - x;
    const height = Math.ceil((scaled(view.y + view.height) - top) / bands);
    const drawing = drawings[index];
    if (view.isPictorial) settings.hiddenLines = 'none';
    for (let band = 0; band < bands; band++) {
      const piece = { x, y: top + band * height, width, height };
      paper.clearRect(x, piece.y, width, height);
      renderContext.paint(paper, piece, stage.scene, view.camera, settings, {
        picture,
        pixelRatio,
        drawing,
        background: settings.inspect ? undefined : background,
      });
      await pause?.((index + (band + 1) / bands) / layout.views.length);
    }
  }
  if (layout.callouts && !settings.inspect) {
    const pixels = paper.getImageData(0, 0, picture.width, picture.height);
    paintMarks(pixels, 0, marksOf(layout.annotation, pixelRatio * pxPerMmOf(picture)));
    paper.putImageData(pixels, 0, 0);
  }
  return paper;
}

export function poseOf(camera: StageCamera): CameraPose {
  const lens = 'fov' in camera ? { fovDeg: camera.fov } : { height: (camera.top - camera.bottom) / camera.zoom };
  const upward = new Vector3(0, 1, 0).applyQuaternion(camera.quaternion).toArray();
  return { position: camera.position.toArray(), target: camera.userData.target, upward, ...lens };
}
