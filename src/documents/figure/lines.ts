import { drawLines } from '../../lines/index.js';
import { drawingOptionsOf } from '../../lines/options.js';
import type { Drawing, DrawingOptions } from '../../lines/types.js';
import { drawingOptionsFor } from '../../render/drawing-options.js';
import type { InkOptions } from '../../spec/part.js';
import type { TaskOptions } from '../../spec/resolver.js';
import { share } from '../share.js';
import { kindsDrawn, type ShownFigure, seekFrame } from './figure.js';
import { lineStyleOf, looksOf } from './looks.js';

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
  options: DrawingOptions & TaskOptions,
): Promise<Drawing[]> {
  seekFrame(figure, frame);
  const { views, picture } = figure.layout;
  const kinds = kindsDrawn(figure.scene, figure.style, picture);
  const drawings: Drawing[] = [];
  try {
    for (const [index, { camera, isPictorial, isDetail }] of views.entries()) {
      const task = share(options, index / views.length, (index + 1) / views.length);
      if (isDetail) figure.stage.hatchFor?.(camera);
      drawings.push(
        await drawLines(figure.stage.scene, camera, {
          ...options,
          ...task,
          kinds,
          tidy: figure.scene.lines !== 'exact',
          hidden: options.hidden && !isPictorial,
        }),
      );
    }
  } finally {
    if (views.some(({ isDetail }) => isDetail)) figure.stage.hatchFor?.();
  }
  return drawings;
}
