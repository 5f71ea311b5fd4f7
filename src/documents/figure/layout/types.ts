import type { OrthographicCamera, PerspectiveCamera } from 'three';
import type { Callout } from '../../../page/balloons/draw.js';
import type { Layer } from '../../../page/types.js';
import type { PictureSize } from '../../../spec/lines.js';
import type { PageSpec } from '../../../spec/scene.js';

/** A camera whose view fills the whole picture, and the rectangle of the picture that is drawn with it. */
export interface FigureView {
  camera: OrthographicCamera | PerspectiveCamera;
  x: number;
  y: number;
  width: number;
  height: number;
  /** Set for the isometric view of a sheet, which by convention has no hidden lines. */
  isPictorial?: boolean;
}

/** Where everything goes on the picture, the same for pixels and vectors. */
export interface Layout {
  picture: PictureSize;
  /** The picture's size on paper, when a page or a scale gives it one. */
  page?: PageSpec;
  /** Their rectangles cover the picture and do not overlap. */
  views: FigureView[];
  /** In pixels. */
  callouts?: Callout[];
  /** All that lies over the drawing, in millimetres. */
  annotation: Layer[];
  warnings: string[];
}
