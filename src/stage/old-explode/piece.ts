import { type Box3, type BufferGeometry, Matrix4, Vector3 } from 'three';
import { placedMoments } from '../../assembly/shapes.js';
import { type Moments, principalAxis, principalValues } from '../../mesh/moments.js';
import type { Part } from '../instances.js';
import { bake } from '../section/bake.js';
import { boundsOf, isDeformed, supportOf, WORLD_AXES } from '../support-function.js';

/** A part as it lies when assembled. Its space is the world's, measured from the middle of the assembly. */
export interface Piece {
  id: number;
  part: Part;
  item: number;
  geometry: BufferGeometry;
  fromLocal: Matrix4;
  toLocal: Matrix4;
  box: Box3;
  size: number;
  /** On its axis, if it has one. */
  middle: Vector3;
  /** The axis of a round part, or the normal of a flat one. */
  axis?: Vector3;
  isRound: boolean;
  /** About how long it is in a direction. */
  lengthAlong(direction: Vector3): number;
  /** Towards its heavier end, such as a bolt's head; short for a part with none. */
  head: Vector3;
}

/** Two principal values count as equal when they differ by less than this share of their distance from the third. */
const ROUND = 0.12;
/** A part is flat when this share of its area faces one way or the opposite. */
const FLAT = 0.62;
/** A keyway or a flat tilts the measured axis by a few degrees. */
const SNAP_COSINE = Math.cos((4 * Math.PI) / 180);

export function pieceOf(part: Part, id: number, item: number, origin: Vector3): Piece {
  const { object } = part;
  const geometry = isDeformed(object) ? bake(object, new Matrix4()) : object.geometry;
  const fromLocal = new Matrix4().makeTranslation(origin.clone().negate()).multiply(object.matrix);
  const box = boundsOf(supportOf([object])).translate(origin.clone().negate());
  const size = box.getSize(new Vector3()).length();
  const moments = placedMoments(geometry, fromLocal);
  const round = roundAxisOf(moments);
  const axis = snapped(round ?? normalOf(moments), fromLocal);
  const isSquareOn = !axis || WORLD_AXES.includes(axis);
  const middle = isSquareOn
    ? box.getCenter(new Vector3())
    : new Vector3().setFromMatrixPosition(fromLocal).add(moments.centroid);
  const head = moments.skew.divideScalar(-((size / 4) ** 3) || 1).clampLength(0, 1);
  // An even rod of length L has a variance of L² / 12.
  const lengthAlong = (direction: Vector3): number =>
    Math.sqrt(12 * direction.clone().applyMatrix3(moments.spread).dot(direction));
  return {
    lengthAlong,
    id,
    part,
    item,
    geometry,
    fromLocal,
    toLocal: fromLocal.clone().invert(),
    box,
    size,
    middle,
    axis,
    isRound: Boolean(round),
    head,
  };
}

function roundAxisOf({ spread }: Moments): Vector3 | undefined {
  const [most, middle, least] = principalValues(spread);
  if (most - least <= 0.1 * most) return undefined;
  if (most - middle < ROUND * (middle - least)) return principalAxis(spread, least);
  return middle - least < ROUND * Math.min(most - middle, 2 * middle) ? principalAxis(spread, most) : undefined;
}

function normalOf({ facing }: Moments): Vector3 | undefined {
  const [most] = principalValues(facing);
  return most > FLAT ? principalAxis(facing, most) : undefined;
}

/** An axis of the world, or else of the part's own space, if one is near. */
function snapped(axis: Vector3 | undefined, fromLocal: Matrix4): Vector3 | undefined {
  const ownAxes = WORLD_AXES.map((own) => own.clone().transformDirection(fromLocal));
  return axis && ([...WORLD_AXES, ...ownAxes].find((known) => Math.abs(known.dot(axis)) > SNAP_COSINE) ?? axis);
}
