import type { Layout, Vec3 } from 'inkwright/figure';

// All is in pixels of the figure, from its top left corner.

export interface Point {
  x: number;
  y: number;
}

export interface Circle extends Point {
  radius: number;
}

export interface Rectangle extends Point {
  width: number;
  height: number;
}

export interface BalloonHandle extends Circle {
  text: string;
  stretch: number;
  count?: string;
  to: Point;
  /** The parts of its item. Its leader ends on the first. */
  parts: number[];
}

export interface InsetHandle extends Circle {
  letter: string;
  mark: Circle;
  zoom: number;
  part: number;
}

/** What of a picture can be dragged. A quick draft has no annotation. */
export interface Handles {
  picture: { width: number; height: number };
  /** The view that takes the annotation, and the elements of its camera's matrix. */
  view: Rectangle;
  clipFromWorld: number[];
  balloons: BalloonHandle[];
  insets: InsetHandle[];
  dimensions?: Layout['dimensions'];
}

/** A piece of the annotation, by its index in `Handles`. */
export interface Liftable {
  kind: 'balloon' | 'leader' | 'inset' | 'mark' | 'dimension';
  index: number;
}

/** The picture without a piece, and on a clear ground that piece, if it moves without changing its shape. */
export interface Lifted {
  under: ImageBitmap;
  sprite?: ImageBitmap;
}

/** What it takes to drag the selected parts. */
export interface Grip {
  /** Even those that are hidden or cut away, each with the value that a drag adds to: its nudge, or unless exploded its offset. */
  parts: { index: number; base: Vec3 }[];
  /** What they cover in the view that takes the annotation, as an SVG path, and a box around that. */
  shape: string;
  box: Rectangle;
  center: Vec3;
  /** Of the first one's trail. */
  trail?: Vec3;
}

/** A point of a part, as that is assembled. */
export interface PartPoint {
  part: number;
  point: Vec3;
}
