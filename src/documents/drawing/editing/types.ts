import type { Sketch } from '../../../page/dimensions/sketch.js';
import type { FlatDimension, Target } from '../../../page/dimensions/types.js';
import type { Box } from '../../../page/plane.js';
import type { Point } from '../../../page/types.js';
import type { SceneFile } from '../../../parse/index.js';
import type { DimensionSpec, DrawingViewSpec, Landmarks, TablePlace } from '../../../spec/drawing.js';
import type { Rgba, Vec3 } from '../../../spec/parameters.js';
import type { Numbers } from '../measure.js';

// Points are in millimetres, to the right and down. What belongs to a view is counted from that view's origin.

/** Where everything on a sheet is, as plain data for an editor. Each `place` is the keys that would keep it there. */
export interface SheetMap {
  scale: number;
  numbers: Numbers;
  /** The model has no unit of its own, so it is taken to be in that of the numbers. */
  isUnitless: boolean;
  paper: Rgba;
  titleBlock: Box;
  views: MappedView[];
  /** Balloons too. */
  dimensions: MappedDimension[];
  tables: MappedTable[];
  /** Of the box that holds the model, along its own axes. */
  corners: Vec3[];
  /** For the dimensions as their `place` leaves them. */
  landmarks: Landmarks;
  /** Whether a view that was placed by hand crosses the border or the title block. */
  overflows: boolean;
  /** The file's points are those of an older model, so an edit must first bring them all up to date. */
  isRevised: boolean;
  /** Whether other dimensions would be chosen once the views are listed, so that they must be listed too. */
  viewsChangeDimensions: boolean;
}

export interface MappedView {
  name: string;
  of?: string;
  kind: 'view' | 'pictorial' | 'section' | 'detail';
  /** On the page, and the point of the model that lies there. */
  origin: Point;
  centre: Vec3;
  right: Vec3;
  up: Vec3;
  back: Vec3;
  scale: number;
  mmPerUnit: number;
  hasHiddenLines: boolean;
  box: Box;
  /** Of its `Outline`. */
  supports: readonly number[];
  /** Its visible lines, as SVG path data. */
  ink: string;
  /** The direction from its parent in which it stands when it is in projection, if it can be. */
  along?: Point;
  place: Pick<DrawingViewSpec, 'at' | 'gap'>;
  /** A section's plane, whose normal is `back`, and the ends of its line in the parent view. */
  cut?: { at: number; ends?: Point[] };
  detail?: DrawingViewSpec['detail'];
}

/** An entry of `views`, as a scene file has it. */
export type SavedView = NonNullable<NonNullable<SceneFile['drawing']>['views']>[number] & { name: string; of?: string };

/** The keys of a dimension or a balloon that say where it stands. */
export type Place = DimensionSpec & { at?: Vec3 };

/** Enough to draw a dimension at any place, with neither the model nor the font. */
export interface Movable {
  flat: FlatDimension;
  /** Of each of its texts. */
  widths: Record<string, number>;
  /** Where a note's leader may end, each with the keys that name it. It now ends on the first. */
  ends: { origin: Point; targets: Target[]; keys: Place }[];
}

export interface MappedDimension extends Movable {
  view: string;
  /** Its index under `dimensions`, once those are listed; or else the `item` of a balloon. */
  entry: number | string;
  words: string;
  spec: DimensionSpec;
  /** These are unset if it found no room, and `place` also if it needs none to stay where it is. */
  sketch?: Sketch;
  grip?: Point;
  place?: Place;
}

export interface MappedTable {
  /** That of a hole table. Unset for the parts table. */
  entry?: number;
  view?: string;
  /** On the page. */
  box: Box;
  place: TablePlace;
}

/** Something of the model that a view shows, and that a dimension can be taken from. */
export interface Snap {
  kind: 'corner' | 'centre' | 'edge' | 'circle';
  /** A point of it, and its stretches that are drawn. */
  at: Point;
  runs: Point[][];
  /** Where a length from it starts: a circle's centre, or else a point of it. */
  point: Vec3;
  /** Of an edge. */
  ends?: [Vec3, Vec3];
  /** A point of the face that a note would be about, and the centre of that if it is round. */
  on?: Vec3;
  about?: Vec3;
}

/** A dimension that some snaps can be given. */
export interface Offer extends Movable {
  /** Such as `Horizontal` or `Hole`. Offers of one kind differ only in where the pointer is. */
  kind: string;
  /** Whether it is made without being asked for by its kind. */
  isUsual: boolean;
  spec: DimensionSpec;
  /** For the sheet with this dimension added. */
  landmarks: Landmarks;
  /** The size of a hole table. */
  table?: Point;
}

/** Answers what only the model can, about the sheet that was laid out with it. */
export interface SheetProbe {
  snapsIn(view: string): Snap[];
  offersFor(view: string, snaps: Snap[]): Offer[];
}
