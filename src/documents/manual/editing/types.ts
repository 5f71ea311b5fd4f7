import type { StepFault } from '../../../assembly/types.js';
import type { Point, Rectangle } from '../../../page/types.js';
import type { AddSpec, ItemSpec } from '../../../spec/manual.js';
import type { Vec3 } from '../../../spec/parameters.js';
import type { UpAxis } from '../../../spec/views.js';
import type { StepView } from '../../../stage/build/step-views.js';

// What an editor knows of a manual. It is plain data, which can leave a worker. Bodies are counted as in the plan.

export interface ManualOutline {
  title: string;
  up: UpAxis;
  /** The cover's view, if the scene leaves that to be chosen. */
  chosenView?: string;
  /** As the booklet prints them. */
  steps: OutlineStep[];
}

export interface OutlineStep {
  /** An index into the scene file's steps, if it is one of them. */
  given?: number;
  text?: string;
  builds?: string;
  /** How many of its sub-assembly are built. It is 1 for a step of the product. */
  copies: number;
  view: StepView;
  /** Set when the file has the step, but leaves its view to be chosen. */
  isViewOpen?: boolean;
  entries: OutlineEntry[];
}

/** A part, a bought unit or a sub-assembly that a step adds. */
export interface OutlineEntry {
  /** What a scene file says of it, in each copy of the step's sub-assembly. All else is of the first copy. */
  adds: AddSpec[];
  name: string;
  /** Its balloon's text. */
  label?: string;
  /** The same for identical ones. */
  kind: string;
  /** Set for a sub-assembly, to what its steps `build`. */
  fits?: string;
  bodies: number[];
  /** Of its box, at its seat. */
  middle: Vec3;
  /** As a move's. */
  path: Vec3[];
  /** Set when the file gives it another way in than the one that would be chosen unaided. */
  hasOwnWay: boolean;
  faults: EntryFault[];
}

export interface EntryFault {
  sort: StepFault['sort'];
  /** What is in its way, or the screw that went in before it. */
  cause?: { name: string; body: number };
}

/** A parallel view of a step, on a page. Lengths are millimetres of that page. */
export interface StepShot {
  view: StepView;
  frame: Rectangle;
  /** This point of the model lands on `at`. It lies amid what is shown, so the view can turn about it. */
  pivot: Vec3;
  at: Point;
  /** To a unit of the model. */
  scale: number;
  /** The bodies that are see-through. */
  ghosts: number[];
}

/** Where a step lies on its page. */
export interface StepPlace extends StepShot {
  /** Among the steps, from 0. */
  index: number;
  /** The bodies of each entry that it adds. */
  pieces: number[][];
  /** Set when the work runs out of `frame`. */
  isCloseUp: boolean;
  /** All of its cell. */
  box: Rectangle;
  /** What its number, text and parts box cover. */
  taken: Rectangle[];
}

/** The bill of materials. Parts are counted as in a stage's `parts`. */
export interface BillOutline {
  rows: BillRow[];
  /** Entries whose parts have left the model. Their numbers stay taken. */
  retired: ItemSpec[];
  /** The groups that could be made one item, each sort once. */
  groups: { name: string; parts: number[] }[];
}

export interface BillRow {
  /** What a scene file says of it. */
  spec: ItemSpec;
  name: string;
  /** Of the copies that are not hidden. */
  quantity: number;
  /** Set for a group or a bought unit. */
  isWhole: boolean;
  parts: { index: number; model: number; selector: string; body?: number }[];
}

/** The changes to a scene file that make a group one item, or its parts items again. */
export interface Regrouping {
  items: ItemSpec[];
  /** Patterns that need the rule `explode: true`, without which a manual takes them for a bought unit. */
  opened: string[];
  /** For each of the file's steps, the indices of the entries that have to go. */
  stale: number[][];
}
