import type { VectorFormat } from '../../export/formats.js';
import { drawLines } from '../../lines/index.js';
import type { Drawing, DrawingOptions } from '../../lines/types.js';
import { drawingOptionsFor } from '../../render/drawing-options.js';
import type { TaskOptions } from '../../spec/resolver.js';
import { type Figure, kindsDrawn, seekFrame } from './figure.js';
import { vectorDrawingOptions, writeVector } from './vector.js';

/** The part of a task from `start` to `end`, as a task of its own. */
export function share({ signal, onProgress }: TaskOptions, start: number, end: number): TaskOptions {
  return { signal, onProgress: onProgress && ((fraction) => onProgress(start + fraction * (end - start))) };
}

/** The strokes that a frame's pixels need, one drawing a view; none when the style finds its lines on the screen. */
export async function linesForPixels(figure: Figure, frame: number, task: TaskOptions = {}): Promise<Drawing[]> {
  const { scene, style, layout } = figure;
  const options = drawingOptionsFor(style, scene.parameters, layout.picture, scene.hiddenLines);
  return options ? drawViews(figure, frame, { ...options, ...task }) : [];
}

/** One frame as a vector file. `underlay` is a PNG to lie under the strokes. */
export async function drawVectorFrame(
  figure: Figure,
  frame: number,
  { format, underlay, ...task }: TaskOptions & { format: VectorFormat; underlay?: Uint8Array },
): Promise<Uint8Array> {
  const options = vectorDrawingOptions(figure.scene, figure.style, figure.layout.picture);
  const drawings = await drawViews(figure, frame, { ...options, ...task });
  return writeVector(format, { ...figure, drawings, underlay });
}

async function drawViews(figure: Figure, frame: number, options: DrawingOptions & TaskOptions): Promise<Drawing[]> {
  seekFrame(figure, frame);
  const { views, picture } = figure.layout;
  const kinds = kindsDrawn(figure.scene, figure.style, picture);
  const drawings: Drawing[] = [];
  for (const [index, { camera, isPictorial }] of views.entries()) {
    const task = share(options, index / views.length, (index + 1) / views.length);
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
  return drawings;
}
