import type { LengthUnit } from '../io/model.js';
import type { PictureSize } from '../spec/lines.js';
import type { Rgba } from '../spec/parameters.js';
import type { Path } from './curves.js';
import type { Typeface } from './text/typeface.js';

/** A display list. Lengths are in millimetres from the top left corner, and later items lie over earlier ones. */
export interface Page {
  /** For the file's properties. */
  name: string;
  /** Its entry in a PDF's outline. */
  bookmark?: string;
  widthMm: number;
  heightMm: number;
  /** The page in pixels, which are also the user units of an SVG. */
  picture: Required<PictureSize>;
  /** False when its size was asked for in pixels. */
  isPaper: boolean;
  background: Rgba;
  /** What a shape is filled with to blank out what lies under it. */
  paper: Rgba;
  layers: Layer[];
  modelSpace: ModelSpace;
}

/** Where the model's origin lies on the page, and the scale there. A DXF file is written in this space. */
export interface ModelSpace {
  x: number;
  y: number;
  unitsPerMm: number;
  /** Unset when the model has none, or the view has no one scale. */
  unit?: LengthUnit;
}

export interface Layer {
  name: string;
  /** The pen that most of it is drawn with, which a DXF layer takes for its own. */
  pen: Pen;
  items: Item[];
}

export type Item = Group | Shape | Text | Image;

export interface Pen {
  /** The kind of line, such as `hidden`. */
  name: string;
  color: Rgba;
  width: number;
  /** Dashes and gaps in turn. Dashes have square ends; all other ends and joins are round. */
  dash?: readonly number[];
}

interface Labelled {
  /** What it is, such as `balloon`. */
  role?: string;
  /** The name of the part that it shows or points at. */
  part?: string;
  /** The pattern that matches that part alone. */
  selector?: string;
  /** The same for all that shows one instance of a part, and for nothing else. It is not written. */
  instance?: string;
}

export interface Group extends Labelled {
  type: 'group';
  /** What its id in an SVG is made from. */
  id?: string;
  /** Names it in an editor's list of objects. */
  label?: string;
  /** Set when its items draw a dimension, which a DXF file then holds as one. */
  dimension?: Dimension;
  items: Item[];
}

export type Point = readonly [x: number, y: number];

/** From its top left corner. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** About its middle. */
export interface Disc {
  x: number;
  y: number;
  radius: number;
}

/** What a dimension measures, in points of the page. Its words are those of the group's text.
 * Radii, diameters on leaders and ordinates have none, since LibreCAD draws such entities wrongly. */
export type Dimension = {
  /** The length that one millimetre of the page stands for, in the unit of the text. */
  unitsPerMm: number;
} & (
  | {
      type: 'linear';
      from: Point;
      to: Point;
      /** Any point of the dimension line, and that line's direction, clockwise from the right. */
      through: Point;
      angleRad: number;
    }
  | { type: 'angle'; vertex: Point; from: Point; to: Point; through: Point }
);

/** Filled by the non-zero rule, and then stroked. */
export interface Shape extends Labelled {
  type: 'shape';
  paths: Path[];
  pen?: Pen;
  fill?: Rgba;
  /** Takes the place of `fill`, which is then its mean colour. */
  gradient?: Gradient;
  /**
   * Set on opaque shading: the flat colour that it lies on. An SVG holds it as a glaze over that colour, so that a part
   * keeps its shading when it is given another.
   */
  over?: Rgba;
  /** It only blanks out what lies under it, so a format with no paper leaves it out. */
  isBlank?: boolean;
}

/** Linear and opaque. Its offsets rise from 0 to 1. */
export interface Gradient {
  from: Point;
  to: Point;
  stops: { offset: number; color: Rgba }[];
}

/** One line of text. `y` is its baseline. */
export interface Text extends Labelled {
  type: 'text';
  text: string;
  x: number;
  y: number;
  anchor: 'start' | 'middle' | 'end';
  /** The em's height. */
  size: number;
  /** Clockwise, about `x` and `y`. */
  angleRad?: number;
  /** How far its letters lean forwards, as those that lie in a plane of an isometric view do. */
  slantRad?: number;
  color: Rgba;
  typeface: Typeface;
}

export interface Image {
  type: 'image';
  png: Uint8Array;
  x: number;
  y: number;
  width: number;
  height: number;
}
