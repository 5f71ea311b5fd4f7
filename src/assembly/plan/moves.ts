import { type Box3, MathUtils, Vector3 } from 'three';
import type { Direction } from '../contacts/directions.js';
import { isFastenerPiece, unitsIn } from '../order/pieces.js';
import type { Taken } from '../order/removal.js';
import { areAbreast, type Move, type Piece, sizeOf, type Unit } from '../types.js';
import { clearanceOf, distancePast, extentOf } from '../ways/clearance.js';
import type { Way } from '../ways/ways.js';
import type { Work } from '../ways/work.js';

/** The gap in which a part stands off: this share of its size, within these shares of the work's. */
const PART_GAP = { share: 0.3, least: 0.08, most: 0.2 };
/** For what goes on a screw, in its own radii. */
const FASTENER_GAP = { share: 1.2, least: 0.02, most: 0.08 };
/** A piece stands off by at most this share of the room that it has. */
const MOST_ROOM = 0.9;
/** A rod is this many times as long as wide, and that share of the work's size. It is drawn with that share still in. */
const ROD = { slenderness: 5, share: 0.6, left: 0.55 };
/** The top of a wall is found in so many steps of bisection. */
const WALL_HALVINGS = 3;

interface Standing {
  move: Move;
  way?: Way;
  distance: number;
  /** The step's earlier pieces that it stands beyond. */
  under: Standing[];
}

/** Puts a step's pieces on the work, and gives their moves. `box` is that of the work so far, and grows. */
export function movesOf(taken: readonly Taken[], work: Work, box: Box3): Move[] {
  const { assembly } = work;
  const { likenesses } = assembly;
  for (const { piece } of taken) box.union(piece.box);
  const size = box.getSize(new Vector3()).length();
  const earlier = new Map<Unit, Standing>();
  const all = taken.map(({ piece, way }): Standing => {
    const move = moveOf(piece, way, work);
    const standing: Standing = { move, way, distance: 0, under: [] };
    if (way) {
      const near = unitsIn(piece).flatMap((unit) => [
        ...assembly.linksOf(unit),
        ...(assembly.jointOf.get(unit)?.stack ?? []),
      ]);
      const isBeside = (other: Piece): boolean =>
        likenesses[other.bodies[0]] === likenesses[piece.bodies[0]] && areAbreast(piece, other, way.direction.vector);
      const alike = [...new Set(near.map((unit) => earlier.get(unit)))].filter(
        (own) => own?.way?.direction === way.direction && !isBeside(own.move.piece),
      );
      standOff(standing, way, alike as Standing[], size, work);
    }
    work.put(piece);
    for (const unit of unitsIn(piece)) earlier.set(unit, standing);
    return standing;
  });
  // A row of washers in a narrow place closes up evenly.
  const limits = new Map<Standing, number>();
  for (const standing of all.toReversed()) {
    const { move, way, distance, under } = standing;
    if (!way || move.path.length > 0) continue;
    const limit = Math.min(
      limits.get(standing) ?? Infinity,
      MOST_ROOM * move.room,
      MOST_ROOM * shareOfGap(standing, earlier, work),
    );
    for (const other of under)
      limits.set(other, Math.min(limits.get(other) ?? Infinity, (limit * other.distance) / distance));
    move.path = [
      offsetAlong(
        way.direction,
        rounded(distance) > limit ? rounded(Math.min(limit, distance), Math.floor) : rounded(distance),
      ),
    ];
  }
  return all.map(({ move }) => move);
}

/** Two rows on one screw that stand off towards each other have half of the gap each. */
function shareOfGap({ move, way }: Standing, step: Map<Unit, Standing>, { assembly }: Work): number {
  if (!way || move.room === Infinity) return Infinity;
  const front = extentOf(move.piece, way.direction, assembly.space)[5];
  const gaps = (move.joint?.stack ?? [])
    .filter((unit) => step.get(unit)?.way?.direction === way.direction.opposite)
    .map((unit) => extentOf(unit, way.direction, assembly.space)[4] - front);
  return Math.min(...gaps.filter((gap) => gap > 0)) / 2;
}

function moveOf(piece: Piece, way: Way | undefined, work: Work): Move {
  const { contacts, jointOf, unitOf, space, up } = work.assembly;
  const touches = piece.bodies
    .flatMap((body) => contacts[body])
    .filter(({ body }) => work.isThere(body))
    .sort((a, b) => b.area - a.area || space.solids[b.body].size - space.solids[a.body].size);
  const linked = unitsIn(piece).flatMap((unit) =>
    [...work.assembly.linksOf(unit)].filter((other) => work.units.has(other)),
  );
  const carriers = touches.filter(({ body }) => isFastenerPiece(piece) || !isFastenerPiece(unitOf[body]));
  const joint = jointOf.get(piece as Unit);
  const axis = (piece as Unit).axis;
  const isOnAxis = axis && way && (joint || Math.abs(axis.direction.dot(way.direction.vector)) > 0.99);
  return {
    piece,
    path: way?.path ?? [],
    direction: way?.direction.vector ?? up,
    clear: way ? clearanceOf(piece, way.direction, work) : 0,
    room: way?.room ?? Infinity,
    isFree: way?.through === undefined,
    isGiven: way?.path !== undefined,
    seats: [
      ...new Set([...[...carriers, ...touches].map(({ body }) => body), ...linked.map(({ bodies }) => bodies[0])]),
    ],
    anchor: (isOnAxis ? axis.point : carriers[0]?.point) ?? piece.box.getCenter(new Vector3()),
    joint,
  };
}

function gapFor(piece: Piece, workSize: number, { assembly }: Work): number {
  const isSmall = isFastenerPiece(piece) || assembly.jointOf.has(piece as Unit);
  const { share, least, most } = isSmall ? FASTENER_GAP : PART_GAP;
  const own = (isSmall && (piece as Unit).axis?.radius) || sizeOf(piece);
  return MathUtils.clamp(share * own, least * workSize, most * workSize) || 1;
}

function standOff(standing: Standing, way: Way, alike: Standing[], workSize: number, work: Work): void {
  const { move } = standing;
  const { piece } = move;
  const { space } = work.assembly;
  const gap = gapFor(piece, workSize, work);
  if (way.turn) {
    const { corners, onward } = way.turn;
    const last = corners[corners.length - 1];
    const start = offsetAlong(onward, rounded(outOfWalls(piece, onward, work, last) + gap)).add(last);
    move.path = [start, ...corners.toReversed()].map(tidied);
  }
  if (move.path.length > 0) {
    standing.distance = move.path[move.path.length - 1].length();
    return;
  }
  const out = way.room === Infinity ? outOfWalls(piece, way.direction, work) : move.clear;
  const leftIn = move.joint ? 0 : ROD.left * rodLengthOf(piece, way.direction, workSize, work);
  standing.distance = leftIn > 0 && out > leftIn + gap ? out - leftIn : out + gap;
  for (const other of alike) {
    const past = other.move.piece.bodies.reduce(
      (most, body) => Math.max(most, distancePast(piece, body, way.direction, space)),
      -Infinity,
    );
    if (past === -Infinity) continue;
    standing.under.push(other);
    standing.distance = Math.max(standing.distance, other.distance + past + gap);
  }
}

/** A rod that stood off by its whole length would halve the picture. This is 0 for any other piece. */
function rodLengthOf(piece: Piece, direction: Direction, workSize: number, { assembly }: Work): number {
  const [left, right, bottom, top, back, front] = extentOf(piece, direction, assembly.space);
  const least = Math.max(ROD.slenderness * Math.max(right - left, top - bottom), ROD.share * workSize);
  return front - back > least ? front - back : 0;
}

/** A piece that has walls on all four sides, in a case or a deep counterbore, stands off beyond them, to be seen. */
function outOfWalls(piece: Piece, direction: Direction, work: Work, offset?: Vector3): number {
  const { space } = work.assembly;
  const sides = space.directions.bothWays([direction.u, direction.v]);
  const back = extentOf(piece, direction, space, offset)[4];
  /** How far it must go to be past the lowest wall for certain, if it has walls all round at this distance. */
  const wallsAt = (distance: number): number | undefined => {
    const place = direction.vector.clone().multiplyScalar(distance + 0.01 * sizeOf(piece));
    if (offset) place.add(offset);
    let least = Infinity;
    for (const side of sides) {
      const wall = work.obstacle(piece, side, { offset: place, enough: Infinity });
      if (!wall) return undefined;
      least = Math.min(least, space.solids[wall.body].spanOf(direction)[1] - back);
    }
    return least;
  };
  let low = clearanceOf(piece, direction, work, offset);
  let high = Math.max(low, wallsAt(low) ?? low);
  for (let halving = 0; halving < WALL_HALVINGS && high - low > sizeOf(piece) / 2; halving++) {
    const middle = (low + high) / 2;
    if (wallsAt(middle) === undefined) high = middle;
    else low = middle;
  }
  return high;
}

/** To two digits, so that a saved plan is short. */
function rounded(distance: number, round: (value: number) => number = Math.ceil): number {
  const step = 10 ** (Math.floor(Math.log10(distance)) - 1);
  return round(distance / step) * step;
}

const offsetAlong = ({ vector }: Direction, distance: number): Vector3 =>
  tidied(vector.clone().multiplyScalar(distance));

/** Four digits of its length keep a slanting way true. */
function tidied(offset: Vector3): Vector3 {
  const digits = MathUtils.clamp(3 - Math.floor(Math.log10(offset.length())), 0, 20);
  return new Vector3(...offset.toArray().map((value) => Number(value.toFixed(digits)) + 0));
}
