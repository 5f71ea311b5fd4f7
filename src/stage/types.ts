import type { Box3, Mesh, OrthographicCamera, PerspectiveCamera, Scene as ThreeScene } from 'three';
import type { LengthUnit } from '../io/model.js';
import type { CameraSpec, UpAxis, View } from '../spec/scene.js';
import type { Authored } from './build/authored.js';
import type { LabelledGroup } from './instances.js';

/** Its `userData.target` is the point that it looks at, as `[x, y, z]`. */
export type StageCamera = OrthographicCamera | PerspectiveCamera;

/** A picture's size in pixels. */
export interface Framing {
  width: number;
  height: number;
  /** The clear border on each side, as a share of the shorter side. */
  margin?: number;
}

export interface StagedPart {
  name: string;
  /** A pattern that matches it alone in its model, or all the instances of its mesh. A getter. */
  readonly selector: string;
  /** The names of the groups above it, from the model's root down. */
  path: string[];
  /** An index into the scene's `models`. */
  model: number;
  mesh: Mesh;
  /** Set when the part is one instance of `mesh`. */
  instance?: number;
  /** Identical parts have the same number, counted from 1 with hidden parts included. A getter: `{...part}` lacks it. */
  readonly item: number;
  /** What a parts list calls it. A getter. */
  readonly itemName: string;
  /** As the scene's `items` give it. A getter. */
  readonly partNumber?: string;
  /** The same for all that makes one copy of its item, such as the parts of a group that is kept whole. A getter. */
  readonly copy: unknown;
  /** What the author calls this copy of the item, if anything. A getter. */
  readonly copyName?: string;
  /** The same for the pieces of a solid that rules for its faces have split. */
  solid?: string;
  label?: string | false;
  /** Set when `label` is that of a group above it. */
  labelledGroup?: LabelledGroup;
  /** The labelled groups above it whose labels gave way to its own. */
  outerGroups?: LabelledGroup[];
  /** Also set for a part that a section has taken away whole. */
  hidden: boolean;
  ghost: boolean;
}

/**
 * Models placed, posed, cut and exploded, with a framed camera: what both back ends draw. World space is that of the
 * first model's file. Looks are in materials and `userData.ink`; hatching and trails are guides in `scene`.
 * All that is drawn has a `userData.inkId`, which is the same in every pose and in every staging of the same scene.
 */
export interface Stage {
  scene: ThreeScene;
  camera: StageCamera;
  parts: StagedPart[];
  /** Set when the scene has `items` or a `manual`. Its finder has the same parts, in the same order. */
  authored?: Authored;
  /** Of all that is shown, over the whole clip when the figure moves. */
  bounds: Box3;
  up: UpAxis;
  /** The scene's view, with `best`, or the default view of a section, worked out. */
  view: View;
  unit?: LengthUnit;
  /** How long a moving figure lasts. */
  durationS: number;
  /** Frame i is at `i / fps` seconds, so that a loop does not repeat its first frame. */
  frameCount: number;
  /** Poses the models, moves the lights and turns the turntable, at this many seconds after the scene's start time. */
  seek(elapsedS: number): void;
  /** Another camera on the same scene, without staging it again. */
  frame(camera: CameraSpec, framing: Framing): StageCamera;
  /** Spaces a section's hatching for another camera, such as a magnifying one, or else for the stage's own again. */
  hatchFor(camera?: StageCamera): void;
  warnings: string[];
}

export interface StageOptions {
  /** Frames the whole clip or turn instead of one pose. */
  moving?: boolean;
  /** False when only lines are drawn, which spares the search for coincident surfaces. Default: true. */
  shaded?: boolean;
}
