import type { Side } from '../../spec/drawing.js';
import type { Point } from '../types.js';

/** A dimension in the plane of the page, before it has a place. Lengths are in millimetres. */
export type FlatDimension = FlatLength | FlatOrdinate | FlatNote | FlatAngle;

export interface FlatLength {
  type: 'length';
  from: Point;
  to: Point;
  /** The unit direction of the dimension line. */
  along: Point;
  text: string;
  /** A side that the dimension line points at draws that line across the part, with its number beyond that side. */
  side?: Side;
  /** From the view to the dimension line. It then stands there, whatever it meets. */
  offset?: number;
  /** From the middle of the dimension line to the number, in the direction of writing. */
  shift?: number;
  /** In a pictorial view, the unit directions that its extension lines may take. */
  extensions?: Point[];
}

export interface FlatOrdinate extends Omit<FlatLength, 'type' | 'shift' | 'extensions'> {
  type: 'ordinate';
}

/** Where a leader may end: on a line, on a face with a dot, or on a circle or the arc of it about `middleRad`. */
export type Target =
  { at: Point; isFace?: boolean } | { at: Point; radius: number; middleRad?: number; halfSweepRad?: number };

export interface FlatNote {
  type: 'note';
  lines: string[];
  targets: Target[];
  /** Where the author has put the leader's elbow. */
  elbow?: Point;
  /** Set for a balloon, which rings its text and points at this part. */
  part?: string;
}

export interface FlatAngle {
  type: 'angle';
  vertex: Point;
  from: Point;
  to: Point;
  text: string;
  /** The arc's radius. */
  offset?: number;
}

export const OUTWARD: Record<Side, Point> = { top: [0, -1], bottom: [0, 1], left: [-1, 0], right: [1, 0] };
