import type { MappedView, Offer, Point, SheetEdit, SheetMap, Snap } from 'inkwright/figure';
import type { Ghost } from '../sheet.js';

/** Where a tool points, in the millimetres of a view. */
export interface Aim {
  view: MappedView;
  at: Point;
  snap?: Snap;
  /** Alt is held, which ends all snapping. */
  isFree?: boolean;
}

export interface Situation {
  map: SheetMap;
  /** The clicks so far, all in one view. */
  picks: Aim[];
  aim?: Aim;
  /** The dimensions that the picks can be given, of the kind that is chosen. */
  offers: Offer[];
  angle: 'first' | 'third';
}

/** What a tool shows now, and what a click would do. With neither `pick` nor `finish`, it does nothing. */
export interface Step {
  hint: string;
  ghost?: Ghost;
  pick?: Aim;
  /** Gives what it added. */
  finish?(edit: SheetEdit): { name: string } | { entry: number };
  /** The picks lead nowhere, so a click forgets them. */
  isSpent?: boolean;
  /** The kind of dimension that is shown. */
  kind?: string;
}

export interface Tool {
  /** The snaps that count after so many picks. */
  snapsTo(pickCount: number): Snap['kind'][];
  worksOn(view: MappedView): boolean;
  /** Whether a drag stands for its first two clicks. */
  isDrawn: boolean;
  step(situation: Situation): Step;
}
