import { Vector3 } from 'three';
import type { Direction } from '../contacts/directions.js';
import { frameOf } from '../shape/facets.js';
import { type Piece, sizeOf, type Unit } from '../types.js';
import { type Choice, choicesFor } from './choices.js';
import { clearanceOf, extentOf } from './clearance.js';
import type { Work } from './work.js';

/** How a piece leaves its seat. Every function here takes a piece that has been lifted from the work. */
export interface Way extends Choice {
  /** How far it can go in `direction`. */
  room: number;
  /** Where it turns, as offsets from its seat from the first on, and how it goes on from the last. */
  turn?: { corners: Vector3[]; onward: Direction };
  /** The author's own, from its start. */
  path?: Vector3[];
  /** A body that it passes through. */
  through?: number;
}

/** `axial` keeps a fastener to its axis; `straight` lets a nut or a washer leave that; `corners` may turn; `forced` never fails. */
export type Effort = 'axial' | 'straight' | 'corners' | 'forced';

const COSTS = { cramped: 0.8, corner: 2, forced: 4 };
/** As shares of a piece's size: less room is none, and this much past its seat lets a hand put it there. */
const NO_ROOM = 0.02;
const AMPLE_ROOM = 0.6;
/** A bar's size counts up to this many of its widths. */
const SLENDER = 4;
/** A nut or a washer is slipped in with less. */
const RIDER_ROOM = 0.12;
/** With more room than this, a way is ever less cramped. */
const OPEN_ROOM = 4;
/** A turn is tried at these shares of the room, besides just past the seat. */
const TURNS = [0.5, 0.97];
/** Where all ways are blocked, only so many obstacles of each are weighed. */
const MOST_OBSTACLES = 16;

export function findWay(piece: Piece, work: Work, effort: Effort): Way | undefined {
  const isScrew = piece.type === 'unit' && (piece.kind === 'screw' || piece.kind === 'pin');
  const choices = choicesFor(piece, work, effort === 'axial' || (isScrew && effort === 'straight'));
  let best: Way | undefined;
  for (const choice of choices) {
    if (best && best.cost <= choice.cost) break;
    const way = straightWay(piece, work, choice);
    if (way && (!best || way.cost < best.cost)) best = way;
  }
  if (best || effort === 'axial' || effort === 'straight') return best;
  for (const turns of work.assembly.isHurried ? [] : [1, 2]) {
    for (const choice of choices) {
      const turn = turnFrom(piece, work, choice.direction, undefined, turns);
      const room = work.obstacle(piece, choice.direction)?.room ?? Infinity;
      if (turn) return { ...choice, cost: choice.cost + turns * COSTS.corner, room, turn };
    }
  }
  return effort === 'forced' ? forcedWay(piece, work, choicesFor(piece, work, true)) : undefined;
}

/** A way that ends at something far off is straight as well, if the piece can be brought to its start from outside. */
export function straightWay(piece: Piece, work: Work, choice: Choice): Way | undefined {
  const { direction } = choice;
  const isRider = work.assembly.jointOf.get(piece as Unit)?.riders.includes(piece as Unit);
  const [left, right, bottom, top, back, front] = extentOf(piece, direction, work.assembly.space);
  // A bar that is laid in sideways needs room for its width, however long it is.
  const size = Math.min(sizeOf(piece), SLENDER * Math.max(front - back, Math.min(right - left, top - bottom)));
  const ample = isRider ? RIDER_ROOM * size : AMPLE_ROOM * Math.min(size, front - back + size / 4);
  const room = work.obstacle(piece, direction, { enough: ample })?.room ?? Infinity;
  if (room === Infinity) return { ...choice, room };
  if (room <= ample) return undefined;
  const clear = clearanceOf(piece, direction, work);
  if (room <= clear + ample) return undefined;
  const offset = direction.vector.clone().multiplyScalar(clear + ample / 2);
  return (
    exitFrom(piece, work, direction, offset) && {
      direction,
      cost: choice.cost + COSTS.cramped * Math.min(1, (OPEN_ROOM * size) / room),
      room,
    }
  );
}

/** The four directions square to one, along the piece's own axes where it has them, from the highest. */
function across(piece: Piece, { assembly: { space, up } }: Work, direction: Direction): Direction[] {
  const { frame, form } = space.solids[piece.bodies[0]];
  const [, ...axes] = frameOf([direction.vector, ...(form.profile?.isRound ? [] : frame)]);
  return space.directions.bothWays(axes).sort((a, b) => b.vector.dot(up) - a.vector.dot(up));
}

const exitFrom = (piece: Piece, work: Work, last: Direction, offset: Vector3): Direction | undefined =>
  across(piece, work, last).find((onward) => !work.obstacle(piece, onward, { offset, enough: Infinity }));

function turnFrom(
  piece: Piece,
  work: Work,
  direction: Direction,
  start: Vector3 | undefined,
  turns: number,
): Way['turn'] {
  const least = NO_ROOM * sizeOf(piece);
  const room = work.obstacle(piece, direction, { offset: start, enough: least })?.room ?? Infinity;
  if (room <= least || room === Infinity) return undefined;
  const past = clearanceOf(piece, direction, work, start) + 2 * least;
  const stops = [...(past < room ? [past] : []), ...TURNS.slice(turns - 1).map((share) => share * room)];
  for (const stop of stops) {
    const corner = direction.vector.clone().multiplyScalar(Number(stop.toPrecision(3)));
    if (start) corner.add(start);
    const onward = turns === 1 ? exitFrom(piece, work, direction, corner) : undefined;
    if (onward) return { corners: [corner], onward };
    for (const next of turns > 1 ? across(piece, work, direction) : []) {
      const rest = turnFrom(piece, work, next, corner, turns - 1);
      if (rest) return { ...rest, corners: [corner, ...rest.corners] };
    }
  }
  return undefined;
}

/**
 * The way on which the least is stopped, as by the hooks of a snap fit. That is measured against the smaller of each two,
 * so that a wheel is not forced over the clip that holds it.
 */
function forcedWay(piece: Piece, work: Work, choices: Choice[]): Way {
  const { space, unitOf } = work.assembly;
  const ways = choices.map(({ direction, cost }): Way => {
    const outlineOf = (own: Piece): number => {
      const [left, right, bottom, top] = extentOf(own, direction, space);
      return (right - left) * (top - bottom);
    };
    let [share, count] = [0, 0];
    let through: number | undefined;
    for (const { body, blocked } of space.obstacles(piece.bodies, direction, work.isThere)) {
      share += blocked / Math.min(outlineOf(piece), outlineOf(unitOf[body]));
      through ??= body;
      if (++count === MOST_OBSTACLES) break;
    }
    return { direction, cost: COSTS.forced + 0.3 * cost + 4 * Math.sqrt(share), room: Infinity, through };
  });
  return ways.reduce((best, way) => (way.cost < best.cost ? way : best));
}

/** The author's path, checked leg by leg. Its start must be one that the piece can be brought to. */
export function followPath(piece: Piece, work: Work, path: Vector3[]): Way {
  const { directions } = work.assembly.space;
  const stops = [new Vector3(), ...path.toReversed()];
  const legs = stops.slice(1).map((stop, at) => {
    const leg = stop.clone().sub(stops[at]);
    const direction = directions.of(leg);
    return {
      direction,
      length: leg.length(),
      obstacle: work.obstacle(piece, direction, { offset: at > 0 ? stops[at] : undefined }),
    };
  });
  const slack = 1e-3 * sizeOf(piece);
  const last = legs[legs.length - 1];
  const hit = legs.find(({ obstacle, length }) => obstacle && obstacle.room < length - slack)?.obstacle;
  const isShutIn = last.obstacle && !exitFrom(piece, work, last.direction, path[0]) && !findWay(piece, work, 'corners');
  const through = (hit ?? (isShutIn ? last.obstacle : undefined))?.body;
  const room = through === undefined ? (legs[0].obstacle?.room ?? Infinity) : Infinity;
  return { direction: legs[0].direction, cost: 0, room, path, through };
}
