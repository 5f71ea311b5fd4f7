import type { Kind } from '../../assembly/types.js';
import type { PackedArray } from '../../io/packing/container.js';
import type { Vec3 } from '../../spec/parameters.js';
import type { InkOptions } from '../../spec/part.js';
import type { Scene, UpAxis, View } from '../../spec/scene.js';
import type { StepView } from '../../stage/build/step-views.js';
import { bodiesAfter } from '../../stage/build/steps.js';
import type { StagedPart } from '../../stage/types.js';
import type { Action } from '../manual/steps/action.js';
import { type Course, coursesOf } from '../manual/steps/arrows.js';

/** As much of a scene as it takes to paint it. */
export type Look = Pick<
  Scene,
  'style' | 'parameters' | 'background' | 'lighting' | 'showLights' | 'hiddenLines' | 'size'
>;

export interface PartInfo {
  name: string;
  /** The pattern that matches it alone in a scene file. */
  selector: string;
  /** Its number in the parts list, where the scene has `items` or a `manual`. */
  item?: string;
}

/** A step as a viewer needs it, in plain data. */
export interface Cue {
  view: StepView;
  /** The bodies that are there, and those of them that are drawn see-through. */
  shown: number[];
  ghosts: number[];
  courses: Course[];
  moves: {
    piece: { bodies: number[]; key: string; kind?: Kind; axis?: { point: Vec3; direction: Vec3 } };
    path: Vec3[];
    direction: Vec3;
  }[];
}

export interface Trail {
  /** Places the unit segment along x. */
  matrix: number[];
  ink: InkOptions;
}

/** A planned manual, which can be played with no reader and no planner. */
export interface Recording {
  name: string;
  look: Look;
  /** The files that the look and the parts' own looks name. */
  images: [path: string, bytes: PackedArray][];
  up: UpAxis;
  view: View;
  /** Of the finished product, in byte planes. */
  snapshot: PackedArray;
  /** The `inkId` of each of the plan's bodies. */
  bodies: string[];
  /** What is picked as one. */
  parts: { info: PartInfo; bodies: number[] }[];
  /** The trails are those of the parts as they stand off. */
  steps: (Cue & { trails: Trail[] })[];
  /** Each body's offset at the amount 1, and the trails at even amounts from 0 to 1. */
  exploded: { offsets: Vec3[]; trails: Trail[][] };
}

export function cueOf(action: Pick<Action, 'step' | 'view' | 'survey' | 'arrows' | 'sightlines'>): Cue {
  const { step, view, survey } = action;
  return {
    view,
    shown: bodiesAfter(step),
    ghosts: survey.ghosts,
    courses: coursesOf(step.moves, action),
    moves: step.moves.map(({ piece, path, direction }) => {
      const { kind, axis } = piece.type === 'unit' ? piece : { kind: undefined, axis: undefined };
      return {
        piece: {
          ...{ bodies: piece.bodies, key: piece.key, kind },
          axis: axis && { point: axis.point.toArray(), direction: axis.direction.toArray() },
        },
        path: path.map((corner) => corner.toArray()),
        direction: direction.toArray(),
      };
    }),
  };
}

/** Numbering compares the parts' shapes, so it is done only where the scene has a list. */
export function partInfoOf(part: StagedPart, isListed: boolean): PartInfo {
  const { name, selector } = part;
  return isListed ? { name: part.itemName, selector, item: part.label || String(part.item) } : { name, selector };
}
