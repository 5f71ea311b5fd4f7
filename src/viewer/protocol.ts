// What the element and its worker say to each other. The element's side holds no three.js.

import type { PartInfo } from '../documents/web-manual/recording.js';

export type { PartInfo };

export interface PickedPart extends PartInfo {
  /** Where it was hit, in the model's axes. */
  point: [x: number, y: number, z: number];
}

export interface StepInfo {
  /** The author's words, or none. */
  text: string;
  /** The selectors of what it adds. */
  parts: string[];
}

/** What a model turned out to hold. */
export interface Contents {
  name: string;
  parts: PartInfo[];
  /** Empty until they are needed. */
  steps: StepInfo[];
  warnings: string[];
}

/** Places and distances are in heights of the picture, from its middle, with y running down. */
export type Gesture =
  | { type: 'turn' | 'pan'; x: number; y: number }
  | { type: 'zoom'; x: number; y: number; factor: number }
  | { type: 'reset' };

/** The element's attributes. What is unset is left to the scene. */
export interface Wishes {
  style?: string;
  background?: string;
  section?: string;
  explode?: number;
  /** Counted from 1. With 0, the finished product is shown. */
  step?: number;
}

/** The parts to tint. */
export interface Marked {
  /** The selectors of those that the pointer has found, and that are therefore in sight. */
  pointed: string[];
  /** Patterns that a program has given. These show through what hides them. */
  sought: string[];
}

export interface View extends Wishes {
  /** In CSS pixels. */
  width: number;
  height: number;
  pixelRatio: number;
  /** Of the step's parts, from standing off at 0 to seated at 1. */
  travel: number;
  /** Of the camera, on its way to a new step or back home: from 0 to 1. */
  arrival: number;
  /** Since the view before. */
  gestures: Gesture[];
  marked: Marked;
}

export interface Draft {
  picture: ImageBitmap;
  marks?: ImageBitmap;
  /** Set when they have changed. */
  contents?: Contents;
}

export type Progress = (fraction: number) => void;

/** `draft` and `refine` must not overlap. The others may be called while either runs. */
export interface Engine {
  /** `source` is an address, or whatever else this kind of worker reads. */
  open(source: string, onProgress: Progress): Promise<void>;
  draft(view: View): Promise<Draft>;
  /** The latest draft as a file would have it. Undefined if it was interrupted. */
  refine(): Promise<ImageBitmap | undefined>;
  interrupt(): void;
  /** `x` and `y` run from 0 to 1, from the top left. */
  pick(x: number, y: number): PickedPart | undefined;
  mark(marked: Marked): Promise<ImageBitmap | undefined>;
}
