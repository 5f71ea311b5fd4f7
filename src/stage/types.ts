import type { Box3, Mesh, OrthographicCamera, PerspectiveCamera, Scene as ThreeScene, Vector3 } from 'three';
import type { Body, Move, Plan } from '../assembly/types.js';
import type { LengthUnit } from '../io/model.js';
import type { Vec3 } from '../spec/parameters.js';
import type { TaskOptions } from '../spec/resolver.js';
import type { BalloonSpec, CameraSpec, ModelPlacement, UpAxis, View } from '../spec/scene.js';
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
  /** What `mesh` is before a section cuts it. A getter. */
  readonly uncut: Mesh;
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
  /** Where the scene puts its balloon. A getter. */
  readonly balloon?: BalloonSpec;
  /** How far it stands from its seat now. A getter. */
  readonly move: Vector3;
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
  /** Of all that is shown now, over the whole clip when the figure moves. */
  readonly bounds: Box3;
  /** Of all that must lie between a camera's near and far planes. */
  readonly depthBounds: Box3;
  /** Of the shown parts at their seats and uncut, which is where a section's planes can lie. */
  readonly assembledBounds: Box3;
  up: UpAxis;
  /** The scene's view, with `best`, or the default view of a section, worked out. */
  view: View;
  unit?: LengthUnit;
  /** The unit that the first model's file was written in, if its coordinates are in another. */
  authoredUnit?: LengthUnit;
  /** How long a moving figure lasts. */
  durationS: number;
  /** Frame i is at `i / fps` seconds, so that a loop does not repeat its first frame. */
  frameCount: number;
  /** Poses the models or a manual's build, moves the lights and turns the turntable, at this many seconds after the scene's start time. */
  seek(elapsedS: number): void;
  /** Another camera on what is shown now, without staging it again. */
  frame(camera: CameraSpec, framing: Framing): StageCamera;
  /** Spaces a section's hatching for another camera, such as a magnifying one, or else for the stage's own again. */
  hatchFor(camera?: StageCamera): void;
  /** How the shown parts are put together. It is made when it is first needed, and once. */
  readonly plan: Plan;
  /** The same without the steps that the scene gives. */
  readonly unaidedPlan: Plan;
  /** The parts by the plan's index of bodies, and their meshes at their seats. */
  bodies: StagedPart[];
  readonly solids: Body[];
  /** Shows all parts, exploded by this amount. `picture` lays them out for another camera or size than the scene's. */
  setExplode(amount: number, picture?: ExplodeOptions): void;
  /** Whether the exploded view is folded into rows, or laid on its side. */
  readonly isFolded: boolean;
  /** The way that a part has gone in the exploded view, and its nudge or the one that it follows. */
  trailOf(part: StagedPart): { direction?: Vector3; nudge?: Vec3 };
  /** Takes each part's `nudge`, `offset` and `balloon` from these models' rules, and keeps the automatic moves. */
  setPlacings(models: readonly ModelPlacement[]): void;
  /** Does the work while no part has a nudge or a placed balloon, nor an offset unless the stage is exploded. */
  withoutPlacings<T>(work: () => T): T;
  /** Shows a step of the plan, counted from 1. Its new parts stand off at `t` = 0, and are seated at 1, the default. */
  setStep(number: number, t?: number, options?: StepOptions): void;
  /** Shows these bodies alone, at their seats and in their own colours. */
  showOnly(bodies: readonly number[]): void;
  /** World polylines from a piece that stands off to the mouth of its seat: one, or two for a wide piece. */
  arrowsOf(move: Move): Vector3[][];
  /** Frees what renderers hold for it. */
  dispose(): void;
  warnings: string[];
}

export interface ExplodeOptions {
  camera?: CameraSpec;
  size?: { width: number; height: number };
}

export interface StepOptions {
  /** Default: true. */
  trails?: boolean;
  /** New parts take the accent, and earlier ones turn pale. Default: true. */
  emphasis?: boolean;
  /** Other paths for some of the step's moves, as while one is dragged. */
  paths?: ReadonlyMap<Move, Vector3[]>;
}

/** The task is that of planning. */
export interface StageOptions extends TaskOptions {
  /** Makes each instance and each body of a mesh a part, for `setExplode` and `setStep`. `explode` and `manual` do too. */
  posable?: boolean;
  /** Frames the whole clip or turn instead of one pose. */
  moving?: boolean;
  /** False when only lines are drawn, which spares the search for coincident surfaces. Default: true. */
  shaded?: boolean;
}
