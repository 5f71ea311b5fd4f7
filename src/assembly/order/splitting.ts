import type { Assembly } from '../assembly.js';
import { sizeOf } from '../types.js';
import type { OrderedStep } from './disassembly.js';
import { isFastenerPiece, unitsIn } from './pieces.js';
import type { Taken } from './removal.js';

/** A piece looks seated when it stands off by less than this share of its size. */
const LEAST_STAND_OFF = 0.25;

/**
 * A piece stands off no further than the nuts or screws that follow it. Where its own overhang leaves those little room,
 * as a caster's wheel does, they take the next step.
 */
export function splitIfCramped(step: OrderedStep, { space, jointsOn }: Assembly): OrderedStep[] {
  const start = step.taken.findIndex(({ piece, way }) => way && !isFastenerPiece(piece));
  if (step.isSet || start < 0) return [step];
  const follows = ({ piece }: Taken, at: number): boolean => at > start && isFastenerPiece(piece);
  const [parts, fasteners] = [step.taken.filter((own, at) => !follows(own, at)), step.taken.filter(follows)];
  const wayOf = new Map(fasteners.map(({ piece, way }) => [piece, way]));
  const cramps = ({ piece, way }: Taken): boolean => {
    if (way?.room !== Infinity || isFastenerPiece(piece)) return false;
    const joints = unitsIn(piece).flatMap((unit) => jointsOn.get(unit) ?? []);
    return joints
      .flatMap(({ fastener, riders }) => [fastener, ...riders].flatMap((unit) => wayOf.get(unit) ?? []))
      .some(({ direction, room }) => direction === way.direction && room < LEAST_STAND_OFF * sizeOf(piece));
  };
  if (!parts.some(cramps)) return [step];
  const bodies = new Set(parts.flatMap(({ piece }) => piece.bodies));
  const isStillFree = ({ piece, way }: Taken): boolean =>
    way !== undefined &&
    !way.turn &&
    !space.firstObstacle(piece.bodies, way.direction, (body) => bodies.has(body), { limit: way.room });
  return fasteners.every(isStillFree) ? [{ taken: parts }, { taken: fasteners }] : [step];
}
