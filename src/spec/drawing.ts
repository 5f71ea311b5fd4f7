import type { Vec3 } from './parameters.js';
import type { SectionPlane, View } from './views.js';

export const SIDES = ['top', 'bottom', 'left', 'right'] as const;
export type Side = (typeof SIDES)[number];

export type DrawingUnit = 'mm' | 'in';

/** A plane through `at`. What lies on the side that `normal` points to is taken away. */
export interface CuttingPlane {
  at: Vec3;
  normal: Vec3;
}

/** Points and directions are in the axes and units of the first model's file. */
export interface DrawingViewSpec {
  name: string;
  /** The view that it is projected from, that shows its cutting line, or that it magnifies. */
  of?: string;
  /** With `of`, it is counted from that view as the front. A vector points at the viewer. */
  view?: View | Vec3;
  up?: Vec3;
  section?: SectionPlane | CuttingPlane;
  detail?: { at: Vec3; radius: number };
  scale?: number;
  hiddenLines?: 'none' | 'dashed';
  /** Its middle, in millimetres from the paper's top left corner. */
  at?: [x: number, y: number];
  /** Millimetres between its outline and its parent's, with which it stays in projection. */
  gap?: number;
}

/** In millimetres. */
export interface TablePlace {
  /** Its top left corner, from that of the paper. */
  at?: [x: number, y: number];
  /** A longer table goes on in another block beside the first. */
  height?: number;
}

export interface DrawingBalloonSpec {
  /** Its name or its number. */
  item: string;
  in?: string;
  /** The leader ends on the item, near this point of the model. */
  at?: Vec3;
  /** Millimetres of paper from there to the balloon, to the right and up. */
  offset?: [x: number, y: number];
}

/** The keys that name a feature by a point on or in it. A dimension has one of them, or else `from` and `to`. */
export const FEATURE_KEYS = [
  'hole',
  'slot',
  'pocket',
  'diameter',
  'radius',
  'chamfer',
  'thickness',
  'pitchCircle',
  'holeTable',
] as const;
export type FeatureKey = (typeof FEATURE_KEYS)[number];

/** What to measure, and perhaps where to write it. It never holds the number. */
export interface DimensionSpec extends Partial<Record<FeatureKey, Vec3>> {
  /** The name of a view. */
  in?: string;
  from?: Vec3;
  to?: Vec3;
  /** Makes it the angle at this point, between `from` and `to`. */
  vertex?: Vec3;
  /** An axis of the model, or a direction on the paper. Unset, straight from `from` to `to`. */
  along?: 'x' | 'y' | 'z' | 'horizontal' | 'vertical';
  /** `ordinate` writes the distance from `from` at the end of one line; `pitch` counts the holes of a row. */
  as?: 'ordinate' | 'pitch';
  prefix?: string;
  suffix?: string;
  /** Follows its first size. A number with no sign gets ±. */
  tolerance?: string;
  side?: Side;
  /** Millimetres of paper: from the view to a dimension line, or from a feature to its note, to the right and up. */
  offset?: number | [x: number, y: number];
  /** Millimetres of paper from the middle of a dimension line to its number, in the direction of writing. */
  shift?: number;
  /** Of a `holeTable`. */
  table?: TablePlace;
}

export const LANDMARK_KINDS = ['hole', 'slot', 'pocket', 'boss', 'centre', 'diameter', 'radius', 'chamfer'] as const;
export type LandmarkKind = (typeof LANDMARK_KINDS)[number];

/** Equal features, each by a point. */
export interface Landmark {
  kind: LandmarkKind;
  size: number;
  axis?: Vec3;
  at: Vec3[];
}

/** The model as it was when its dimensions were saved: where its planes lay along its own axes, and its features. */
export interface Landmarks {
  x: number[];
  y: number[];
  z: number[];
  features: Landmark[];
}

/** An engineering drawing. What is unset is decided from the model. */
export interface DrawingSpec {
  title?: string;
  number?: string;
  revision?: string;
  material?: string;
  author?: string;
  owner?: string;
  date?: string;
  notes?: string[];
  angle?: 'first' | 'third';
  units?: DrawingUnit;
  decimals?: number;
  /** In place of the scene's, which a file's figures and manual share. */
  page?: { widthMm: number; heightMm: number; turns?: boolean };
  scale?: number | 'fit';
  views?: DrawingViewSpec[];
  dimensions?: DimensionSpec[];
  balloons?: DrawingBalloonSpec[];
  partsTable?: TablePlace;
  landmarks?: Landmarks;
}
