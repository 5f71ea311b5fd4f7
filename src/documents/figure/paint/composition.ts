import type { Scene as ThreeScene } from 'three';
import { type Mark, marksOf } from '../../../export/raster/marks.js';
import type { Drawing } from '../../../lines/types.js';
import type { Style } from '../../../spec/effect.js';
import type { PictureSize } from '../../../spec/lines.js';
import type { TaskOptions } from '../../../spec/resolver.js';
import type { Scene } from '../../../spec/scene.js';
import type { UpAxis } from '../../../spec/views.js';
import { pxPerMmOf } from '../../paper.js';
import { type ShownFigure, seekFrame } from '../figure.js';
import type { FigureView } from '../layout/types.js';
import { linesForPixels } from '../lines.js';

/** What the painter needs of a figure, for all of its frames. But for the cameras, it is plain data. */
export interface Composition {
  scene: Scene;
  style: Style;
  picture: PictureSize;
  /** Pixels of this picture for each of the figure's own. */
  pixelRatio: number;
  views: FigureView[];
  /** The way up from the ground. */
  up: UpAxis;
  /** The page's annotation. */
  overlay: Mark[];
  /** With no lines and no annotation, to lie under a vector file's strokes. */
  isBare: boolean;
  frameCount: number;
}

/** What the painter needs of one frame. */
export interface Pose {
  objects: ThreeScene;
  /** One for each view; none where lines are found on the screen. */
  drawings: Drawing[];
  timeS: number;
}

/** At its own size, or for a preview at another width. */
export function compositionOf(
  { scene, style, stage, layout, frameCount }: ShownFigure,
  { isBare = false, widthPx = layout.picture.width }: { isBare?: boolean; widthPx?: number } = {},
): Composition {
  const pixelRatio = widthPx / layout.picture.width;
  const scaled = (length: number): number => Math.round(length * pixelRatio);
  const views = layout.views.map((view) => {
    const [x, y] = [scaled(view.x), scaled(view.y)];
    return { ...view, x, y, width: scaled(view.x + view.width) - x, height: scaled(view.y + view.height) - y };
  });
  const picture = { ...layout.picture, width: widthPx, height: Math.max(1, scaled(layout.picture.height)) };
  const overlay = isBare ? [] : marksOf(layout.annotation, pixelRatio * pxPerMmOf(layout.picture));
  return { scene, style, picture, pixelRatio, views, up: stage.up, overlay, isBare, frameCount };
}

/** Poses the figure's own stage for a frame, and finds its lines. */
export async function poseOf(
  figure: ShownFigure,
  frame: number,
  isBare: boolean,
  task: TaskOptions = {},
): Promise<Pose> {
  const drawings = isBare ? [] : await linesForPixels(figure, frame, task);
  return { objects: figure.stage.scene, drawings, timeS: seekFrame(figure, frame) };
}
