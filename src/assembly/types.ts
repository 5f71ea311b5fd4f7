import { type Box3, type BufferGeometry, type Matrix4, Vector3 } from 'three';
import type { TaskOptions } from '../spec/resolver.js';

/** A node of the file's tree. Groups are told apart by identity, so an `Object3D` will do. */
export interface Group {
  name: string;
}

/** A rigid mesh at its seat. A plan refers to bodies by their index in the list that it was given. */
export interface Body {
  geometry: BufferGeometry;
  worldFromBody: Matrix4;
  name: string;
  /** What warnings call it. Default: its name. */
  selector?: string;
  /** From the model's root down. Bodies that were split from one mesh have that mesh as their last group. */
  groups: readonly Group[];
  /** The same for identical parts. */
  item: number;
  /** Bodies with the same value are one unit, such as a group that the scene names as an item. */
  keptWith?: unknown;
  /** False holds it in place; bodies with `whole` that touch are one unit; true keeps it out of any bought unit. */
  explode?: boolean | 'whole';
  /** The way that it leaves its seat, in the world's axes. */
  direction?: Vector3;
}

export type Kind = 'screw' | 'nut' | 'washer' | 'pin' | 'insert' | 'bearing' | 'part';

export interface Axis {
  /** The middle of the part's length. */
  point: Vector3;
  /** Of unit length. A screw's points from its tip to its head. */
  direction: Vector3;
  length: number;
  /** The largest. */
  radius: number;
}

/** What never comes apart: a part, a bought unit, or a group that the author keeps whole. */
export interface Unit {
  type: 'unit';
  name: string;
  /** The largest first. */
  bodies: number[];
  box: Box3;
  /** Set when its several bodies are all that this group holds. */
  group?: Group;
  /** The same for identical units. */
  key: string;
  kind: Kind;
  /** Set for fasteners, bearings and other round parts. */
  axis?: Axis;
}

/** The product, or a sub-assembly that is built apart and then fitted whole. All is in place as in the product. */
export interface Build {
  type: 'build';
  /** Only copies of one another share a name. The product's is empty. */
  name: string;
  bodies: number[];
  box: Box3;
  /** The same for its copies. */
  key: string;
  steps: Step[];
  /** All the builds that are alike, itself included. A manual shows the first, and says how many to make. */
  copies: Build[];
}

export type Piece = Unit | Build;

export interface Step {
  build: Build;
  /** In the order in which they are made: main parts, then washers, screws and nuts. */
  moves: Move[];
  /** The same step in each further copy of its build. */
  repeats: Step[];
  /** An index into the author's steps, if it is one of them. */
  given?: number;
}

/** One piece going to its seat. */
export interface Move {
  piece: Piece;
  /**
   * Offsets from the seat: where it starts, then any corners. It ends at the seat, which is not listed. The start
   * stands clear of the work and of the step's earlier pieces, though a long rod starts half way in. Empty for what a
   * build starts from, or what is held.
   */
  path: Vector3[];
  /** The unit vector along which it leaves its seat. Up, where `path` is empty. */
  direction: Vector3;
  /** How far along `direction` it is just out of its seat. */
  clear: number;
  /** How far along `direction` it could go before it met what is already there. Mostly Infinity. */
  room: number;
  /** False when it passes through something, which a warning then names, unless it is a circlip or the like. */
  isFree: boolean;
  /** Set when `path` is the author's. */
  isGiven?: boolean;
  /** The bodies already there that it touches. The first is the one that carries it. */
  seats: number[];
  /** A point of the seated piece from which to draw its trail: on its axis, or amid its contact with its seat. */
  anchor: Vector3;
  /** For a screw or a pin, and the washers and nuts on it. */
  joint?: Joint;
}

/** A screw or a pin, with all that lies on its axis. */
export interface Joint {
  fastener: Unit;
  /** From the head to the tip, without the fastener itself: washers, the parts that it holds, nuts. */
  stack: Unit[];
  /** On the axis: where it enters the first of the stack, and where its tip lies, which is where a trail ends. */
  entry: Vector3;
  end: Vector3;
}

/** Why a step cannot be built as it is. */
export interface StepFault {
  /**
   * `other` is in every way of the piece (`blocked`) or in the author's (`misled`); nothing is there to carry the piece
   * (`loose`); or the piece is a screw of an earlier step, which holds the `other` that this one adds (`early`).
   */
  sort: 'blocked' | 'misled' | 'loose' | 'early';
  step: Step;
  piece: Piece;
  other?: Unit;
}

export interface Plan {
  units: Unit[];
  /** For each body. */
  unitOf: Unit[];
  product: Build;
  /** As a manual shows them: a sub-assembly's come before the step that fits it, and only its first copy's. */
  steps: Step[];
  /** Every move of every copy, in an order in which they can be made. Each unit and sub-assembly has exactly one. */
  moves: Move[];
  /** The explosion graph: later moves of the same build whose pieces must leave before this one can. */
  blockersOf(move: Move): Move[];
  /** The warnings tell of these too. */
  faults: StepFault[];
  warnings: string[];
}

/** One entry of an author's step. It moves as one. */
export interface GivenMove {
  /**
   * A part, or a group that is kept whole. Some of a bought unit's bodies stand for all, unless other entries name the
   * rest. Bodies of an earlier sub-assembly stand for that sub-assembly.
   */
  bodies?: number[];
  /** Or an earlier step's `builds`: all its copies, or the one with this index. */
  build?: string;
  copy?: number;
  /** Offsets from the seat. The corners are in the order in which they are passed. */
  from?: Vector3;
  via?: Vector3[];
}

export interface GivenStep {
  /** The steps of a repeated sub-assembly list the parts of all its copies. */
  builds?: string;
  add: GivenMove[];
}

export interface PlanOptions extends TaskOptions {
  /** A unit vector. */
  up: Vector3;
  /** The author's order, whole or in part. */
  steps?: readonly GivenStep[];
}

export const isFastener = ({ kind }: { kind: Kind }): boolean => kind !== 'part' && kind !== 'bearing';

/** The diagonal of its box. */
export const sizeOf = ({ box: { min, max } }: { box: Box3 }): number => min.distanceTo(max);

/** Whether two like pieces lie side by side as seen along a direction, as slats do, and not one behind the other. */
export function areAbreast(a: Piece, b: Piece, direction: Vector3): boolean {
  const apart = a.box.getCenter(new Vector3()).sub(b.box.getCenter(new Vector3()));
  return Math.abs(apart.dot(direction)) < 0.1 * apart.length();
}
