import type { Font } from 'fontkit';
import type { OrthographicCamera, PerspectiveCamera } from 'three';
import type { Drawing } from '../../lines/types.js';
import type { Balloon } from '../../page/balloons/types.js';
import type { Style } from '../../spec/effect.js';
import type { PictureSize } from '../../spec/lines.js';
import type { Rgba } from '../../spec/parameters.js';
import type { PageSpec, Scene } from '../../spec/scene.js';
import type { Stage } from '../../stage/types.js';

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

export interface Typeface {
  font: Font;
  bytes: Uint8Array;
}

/** A balloon with its text, which is centred on the balloon's `x`. */
export interface Callout extends Balloon {
  text: string;
  /** The name of the part that the leader ends on. */
  part: string;
  textWidthPx: number;
  baselineY: number;
}

/** All that a back end needs to draw the callouts, in pixels of the picture. */
export interface Callouts {
  items: Callout[];
  typeface: Typeface;
  fontSizePx: number;
  lineWidthPx: number;
  dotRadiusPx: number;
  ink: Rgba;
  paper: Rgba;
}

/** Where everything goes on the picture, the same for pixels and vectors. */
export interface Layout {
  picture: PictureSize;
  /** The picture's size on paper, when a page or a scale gives it one. */
  page?: PageSpec;
  /** Their rectangles cover the picture and do not overlap. */
  views: FigureView[];
  callouts?: Callouts;
  warnings: string[];
}

export interface VectorFigure {
  scene: Scene;
  style: Style;
  stage: Stage;
  layout: Layout;
  /** One for each of the layout's views. */
  drawings: Drawing[];
  /** A PNG of the whole picture with no lines, to lie under the strokes. */
  underlay?: Uint8Array;
}
