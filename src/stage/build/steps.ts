import { MathUtils, type Matrix4, Vector3 } from 'three';
import type { Axis, Kind, Move, Step } from '../../assembly/types.js';
import { InkwrightError } from '../../spec/errors.js';
import type { Emphasis } from '../material-overrides.js';
import { turnAbout } from '../pose/motion.js';
import type { Trails } from '../trails/trails.js';
import type { StepOptions } from '../types.js';
import type { Planned } from './planned.js';
import type { Pose } from './poser.js';

/** The share of a step after which its first piece is seated. The last takes all of it. */
const FIRST_SEATED = 0.55;
/** Of a screw or a nut on its way in. It is whole, so that one that stands off is turned as at its seat. */
const SCREW_TURNS = 2;

/** As much of a move as it takes to play it. */
export interface Travel extends Pick<Move, 'path' | 'direction'> {
  piece: { bodies: number[]; key: string; kind?: Kind; axis?: Pick<Axis, 'point' | 'direction'> };
}

export function stepAt({ plan }: Planned, number: number): Step {
  const step = plan.steps[number - 1];
  if (!step) throw new InkwrightError(`There is no step ${number}. The steps run from 1 to ${plan.steps.length}.`);
  return step;
}

/** The bodies that are there once a step is done. */
export function bodiesAfter(step: Step): number[] {
  const { steps } = step.build;
  return steps.slice(0, steps.indexOf(step) + 1).flatMap(({ moves }) => moves.flatMap(({ piece }) => piece.bodies));
}

/** A step's pieces stand off at 0, and are seated at 1. */
export function stepPose(step: Step, t: number, trails: Trails, options: StepOptions): Pose {
  const shown = new Set(bodiesAfter(step));
  const moving = step.moves
    .filter(({ path }) => path.length > 0)
    .map((move) => {
      const path = options.paths?.get(move);
      return path ? { ...move, path, direction: path[path.length - 1].clone().normalize() } : move;
    });
  const { offsets, spins, corners } = motionOf(moving, t);
  const cornersOf = (move: Move): Vector3[] => corners.get(move) ?? [];
  return {
    offsets,
    shown,
    spins,
    emphases: options.emphasis === false ? undefined : emphasesOf(step.moves),
    trails: options.trails === false ? [] : trails.of(moving, { offsets, shown, cornersOf }),
  };
}

/** All start together, and each kind arrives in its turn. `corners` are those that a piece has yet to pass. */
export function motionOf(
  moving: readonly Travel[],
  t: number,
): { offsets: Pose['offsets']; spins: Map<number, Matrix4>; corners: Map<Travel, Vector3[]> } {
  const kinds = [...new Set(moving.map(({ piece }) => piece.key))];
  const offsets: Pose['offsets'] = [];
  const spins = new Map<number, Matrix4>();
  const corners = new Map<Travel, Vector3[]>();
  let turn = 0;
  for (const move of moving) {
    // Nothing overtakes what goes before it.
    turn = Math.max(turn, kinds.indexOf(move.piece.key));
    const seatedAt = kinds.length > 1 ? MathUtils.lerp(FIRST_SEATED, 1, turn / (kinds.length - 1)) : 1;
    const done = MathUtils.smoothstep(t, 0, seatedAt);
    const [offset, ...ahead] = restOf(move.path, done);
    const spin = spinOf(move, done);
    corners.set(move, ahead);
    for (const body of move.piece.bodies) {
      offsets[body] = offset;
      if (spin) spins.set(body, spin);
    }
  }
  return { offsets, spins, corners };
}

/** What a build starts from is new too, but must not be taken for what moves. */
export function emphasesOf(moves: readonly Travel[]): Map<number, Emphasis> {
  const isStill = moves.every(({ path }) => path.length === 0);
  return new Map(
    moves.flatMap(({ piece, path }) =>
      piece.bodies.map((body) => [body, isStill || path.length > 0 ? 'accent' : 'own']),
    ),
  );
}

/** Where a piece is after this share of its way, and the corners that it has yet to pass. */
function restOf(path: readonly Vector3[], done: number): Vector3[] {
  const points = [...path, new Vector3()];
  const lengths = path.map((point, leg) => point.distanceTo(points[leg + 1]));
  let gone = done * lengths.reduce((sum, length) => sum + length, 0);
  for (const [leg, length] of lengths.entries()) {
    if (done < 1 && gone < length)
      return [path[leg].clone().lerp(points[leg + 1], gone / length), ...path.slice(leg + 1)];
    gone -= length;
  }
  return [new Vector3()];
}

/** A right-hand thread goes in clockwise, as seen from behind it. A nut that slides into a slot does not turn. */
function spinOf({ piece, direction }: Travel, done: number): Matrix4 | undefined {
  if (!piece.axis || (piece.kind !== 'screw' && piece.kind !== 'nut')) return undefined;
  const { point, direction: axis } = piece.axis;
  if (done === 0 || done === 1 || Math.abs(axis.dot(direction)) < 0.99) return undefined;
  return turnAbout({ point, axis }, -SCREW_TURNS * (1 - done) * Math.sign(axis.dot(direction)));
}
