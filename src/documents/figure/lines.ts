import { drawLines } from '../../lines/index.js';
import { drawingOptionsOf } from '../../lines/options.js';
import type { Drawing, DrawingOptions } from '../../lines/types.js';
import { drawingOptionsFor } from '../../render/drawing-options.js';
import type { InkOptions } from '../../spec/part.js';
import type { TaskOptions } from '../../spec/resolver.js';
import { kept } from '../cache.js';
import { share } from '../share.js';
import { shapesKeyOf, viewKeyOf } from './content-key.js';
import { kindsDrawn, type ShownFigure, seekFrame } from './figure.js';
import { lookKeyOf } from './look-key.js';
import { hasPlainSmallParts, lineStyleOf, looksOf } from './looks.js';

/** The strokes that a frame's pixels need, one drawing a view; none when the style finds its lines on the screen. */
export async function linesForPixels(figure: ShownFigure, frame: number, task: TaskOptions = {}): Promise<Drawing[]> {
  const { scene, style, layout } = figure;
  const options = drawingOptionsFor(style, scene.parameters, layout.picture, scene.hiddenLines);
  return options ? drawViews(figure, frame, { ...options, ...task }) : [];
}

/** The strokes of a frame's page, one drawing a view. Where the style has no lines, a part's own style may have. */
export function linesForPage(figure: ShownFigure, frame: number, task: TaskOptions = {}): Promise<Drawing[]> {
  const { scene, style, layout } = figure;
  const optionsOf = (look: InkOptions): DrawingOptions =>
    drawingOptionsOf(lineStyleOf(look, scene, style, layout.picture), layout.picture, scene.hiddenLines === 'dashed');
  const options = optionsOf([{}, ...looksOf(scene)].find((look) => optionsOf(look).kinds?.length) ?? {});
  return drawViews(figure, frame, { ...options, signal: task.signal, onProgress: task.onProgress });
}

async function drawViews(
  figure: ShownFigure,
  frame: number,
  { signal, onProgress, ...options }: DrawingOptions & TaskOptions,
): Promise<Drawing[]> {
  const { stage, cache } = figure;
  seekFrame(figure, frame);
  const { views, picture } = figure.layout;
  const kinds = kindsDrawn(figure.scene, figure.style, picture);
  const drawings: Drawing[] = [];
  try {
    for (const [index, view] of views.entries()) {
      const { camera, isPictorial, isDetail } = view;
      const task = share({ signal, onProgress }, index / views.length, (index + 1) / views.length);
      if (isDetail) stage.hatchFor?.(camera);
      const own = {
        ...options,
        kinds,
        plainSmallParts: hasPlainSmallParts(figure.scene),
        tidy: figure.scene.lines !== 'exact',
        hidden: options.hidden && !isPictorial,
      };
      // Exact lines are the same at any width, and only shade lines follow the colours.
      const key = (): unknown[] => [
        ['lines', viewKeyOf(view), own.tidy ? own : { ...own, lineWidthPx: undefined }],
        own.shadeLines ? lookKeyOf(figure) : shapesKeyOf(stage.scene),
      ];
      drawings.push(await kept(cache, key, () => drawLines(stage.scene, camera, { ...own, ...task })));
    }
  } finally {
    if (views.some(({ isDetail }) => isDetail)) stage.hatchFor?.();
  }
  return drawings;
}
