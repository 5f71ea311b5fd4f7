import type { Vec3 } from './parameters.js';
import type { View } from './views.js';

/** A row of the bill of materials, as the author has it. */
export interface ItemSpec {
  number: number;
  /** A pattern. The copies of what it matches are the same item, and a group that it names stays whole. */
  part: string;
  /** The middle of the part. It finds the part again when a revision has changed what `Name#2` counts. */
  at?: Vec3;
  name?: string;
  partNumber?: string;
  /** It has left the model. The entry only keeps its number from being used again. */
  retired?: boolean;
}

/** What a step adds. Points and offsets are in the axes of the first model's file. */
export interface AddSpec {
  /** A pattern, or the name that an earlier step `builds`. */
  part: string;
  /** As for an item. */
  at?: Vec3;
  /** Where it starts, as an offset from its seat. */
  from?: Vec3;
  /** The corners on its way from there to its seat, in order, as offsets from the seat. */
  via?: Vec3[];
}

export interface StepSpec {
  text?: string;
  /** The sub-assembly that the step works on, apart from the rest. */
  builds?: string;
  view?: View;
  /** The work lies on its head, so that a view from below shows it as the builder sees it. */
  upsideDown?: boolean;
  add: AddSpec[];
}

export interface ManualSpec {
  title?: string;
  /** Parts that these do not add are given a place among them. */
  steps: StepSpec[];
}
