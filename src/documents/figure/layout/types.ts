import type { OrthographicCamera, PerspectiveCamera } from 'three';
import type { Callout } from '../../../page/balloons/draw.js';
import type { Sketch } from '../../../page/dimensions/sketch.js';
import type { Layer, Point, Rectangle } from '../../../page/types.js';
import type { Style } from '../../../spec/effect.js';
import type { PictureSize } from '../../../spec/lines.js';
import type { Resolver } from '../../../spec/resolver.js';
import type { PageSpec } from '../../../spec/scene.js';
import type { StagedPart } from '../../../stage/types.js';
import type { DocumentCache } from '../../cache.js';
import type { Movable } from '../../drawing/editing/types.js';

/** A camera whose view fills the whole picture, and the rectangle of the picture that is drawn with it. */
export interface FigureView {
  camera: OrthographicCamera | PerspectiveCamera;
  x: number;
  y: number;
  width: number;
  height: number;
  /** Set for the isometric view of a sheet, which by convention has no hidden lines. */
  isPictorial?: boolean;
  /** Set for a magnified inset, which is the disc within its rectangle. */
  isDetail?: boolean;
}

export interface LayoutOptions {
  style: Style;
  /** Reads the scene's `font`. */
  resolver?: Resolver;
  /** Lets a long parts table run on to further pages. */
  hasPages?: boolean;
  /** Keeps the room for balloons and details, but spares the work of placing them. */
  isDraft?: boolean;
  cache?: DocumentCache;
}

/** What an inset shows: a circle of the main view, in pixels. */
export interface PlacedDetail {
  letter: string;
  mark: { x: number; y: number; radius: number };
  zoom: number;
  part: StagedPart;
}

/** What an editor needs to move a figure's dimensions, in millimetres of lettering. */
export interface PlacedDimensions {
  pxPerMm: number;
  /** Of the outline that their offsets are measured from. */
  supports: readonly number[];
  /** In the order of the last items of their layer. `entry` is the index in the scene's list. */
  placed: (Movable & { entry: number; grip: Point; sketch: Sketch })[];
}

/** Where everything goes on the picture, the same for pixels and vectors. */
export interface Layout {
  picture: PictureSize;
  /** The picture's size on paper, when a page or a scale gives it one. */
  page?: PageSpec;
  /** Details come last, and only they may lie over others. */
  views: FigureView[];
  /** What the drawing has with its dimensions, and so what a camera that the author places would fill. */
  area?: Rectangle;
  /** In pixels. */
  callouts?: Callout[];
  /** For each of those, the parts of its item. Its leader ends on the first. */
  calloutParts?: StagedPart[][];
  details?: PlacedDetail[];
  dimensions?: PlacedDimensions;
  /** All that lies over the drawing, in millimetres. */
  annotation: Layer[];
  /** The layers of each page that a long parts table runs on to. */
  morePages: Layer[][];
  warnings: string[];
}
