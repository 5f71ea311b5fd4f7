import type { Vector3 } from 'three';
import type { Direction } from '../contacts/directions.js';
import { type Axis, isFastener, type Piece, sizeOf } from '../types.js';
import { extentOf } from './clearance.js';
import type { Work } from './work.js';

/** A direction in which a piece might leave, and how unnatural that would be. */
export interface Choice {
  direction: Direction;
  cost: number;
}

const COSTS = {
  /** Sliding along its seat, where it might be lifted off. */
  sliding: 1,
  /** Across its own axis, or across those of its screws. */
  offAxis: 0.5,
  /** A washer or a nut that leaves its screw's axis. */
  offJoint: 2,
  /** Along an axis that is neither its own nor its seat's. */
  foreign: 0.6,
  sideways: 0.25,
  downwards: 0.7,
  /** For having to travel as far as it and its seat are long. Half counts along its own axis. */
  far: 1.6,
};
/** So many of its largest seats, and of its screws, lend a piece their axes. */
const MOST_SEATS = 3;
const MOST_SCREWS = 8;
/** A panel is thinner than this share of its size and, unlike a bar, than half of its width. */
const PANEL = 0.08;

/** For a lifted piece, the most natural first. `isStrict` keeps a screw or a pin to its axis. */
export function choicesFor(piece: Piece, work: Work, isStrict: boolean): Choice[] {
  const { space, bodies, jointOf, contacts, up, isHurried, likenesses, common } = work.assembly;
  const { directions, solids } = space;
  const ruled = piece.bodies.map((body) => bodies[body].direction).find((own) => own?.lengthSq());
  if (ruled) return [{ direction: directions.of(ruled), cost: 0 }];
  const unit = piece.type === 'unit' ? piece : undefined;
  if (unit?.kind === 'screw' && isStrict) return [{ direction: directions.of((unit.axis as Axis).direction), cost: 0 }];

  const seats = piece.bodies
    .flatMap((mover) => contacts[mover].map((contact) => ({ mover, ...contact })))
    .filter(({ body }) => work.isThere(body))
    .sort((a, b) => b.area - a.area)
    .slice(0, isHurried ? 1 : 4 * MOST_SEATS);
  const jointAxis = unit && (jointOf.get(unit)?.fastener.axis ?? (isFastener(unit) ? unit.axis : undefined));
  const favoured = jointAxis ? [jointAxis.direction] : axesOf(piece, work);
  const framing = (body: number): Vector3[] => solids[body].frame.slice(0, solids[body].form.profile?.isRound ? 1 : 3);
  const native = [
    ...favoured,
    ...framing(piece.bodies[0]),
    ...seats.slice(0, MOST_SEATS).flatMap(({ body }) => framing(body)),
  ];
  const axesIn = (vectors: Vector3[]): Set<Direction> => new Set(vectors.map((axis) => directions.of(axis).forward));
  const [favouredAxes, nativeAxes] = [axesIn(favoured), axesIn(isHurried ? favoured.slice(0, 1) : native)];
  const all = [...(jointAxis && isStrict ? favouredAxes : new Set([...nativeAxes, ...directions.world]))].flatMap(
    (axis) => [axis, axis.opposite],
  );
  const isNative = ({ forward, vector }: Direction): boolean =>
    nativeAxes.has(forward) || favoured.some((axis) => Math.abs(axis.dot(vector)) < 1e-3);
  // Slats that lie side by side do not carry each other.
  const seatsFor = ({ vector }: Direction): typeof seats =>
    work.isHandheld || Math.abs(vector.dot(up)) > 0.5
      ? seats
      : seats.filter(({ mover, body }) => likenesses[mover] !== likenesses[body] || !common.has(likenesses[body]));
  const supports = all.map((direction) =>
    (jointAxis ? favouredAxes : nativeAxes).has(direction.forward) || (!jointAxis && isNative(direction))
      ? seatsFor(direction).reduce(
          (sum, { mover, body }) => sum + space.between(mover, body, direction.opposite).pressed,
          0,
        )
      : 0,
  );
  const most = Math.max(...supports);
  const size = sizeOf(piece);
  const travelOf = (direction: Direction): number => {
    const back = extentOf(piece, direction, space)[4];
    return Math.max(
      0,
      ...seats.map(({ body }) => (solids[body].spanOf(direction)[1] - back) / (solids[body].size + size)),
    );
  };
  return all
    .map((direction, at) => {
      const rise = direction.vector.dot(up);
      const gravity =
        rise > 0 ? COSTS.sideways * (1 - rise) : COSTS.sideways - rise * (COSTS.downwards - COSTS.sideways);
      const isOffAxis = favoured.length > 0 && !favouredAxes.has(direction.forward);
      const cost =
        (most > 0 ? COSTS.sliding * (1 - supports[at] / most) : 0) +
        (isOffAxis ? (jointAxis ? COSTS.offJoint : COSTS.offAxis) : 0) +
        (isNative(direction) ? 0 : COSTS.foreign) +
        (work.isHandheld || (jointAxis && !isOffAxis) ? 0.1 : 1) * gravity +
        (favouredAxes.has(direction.forward) ? 0.5 : 1) * COSTS.far * travelOf(direction);
      return { direction, cost };
    })
    .sort((a, b) => a.cost - b.cost);
}

/** The axes of the screws that fix a piece to what is there, or else its own, or a panel's normal. */
function axesOf(piece: Piece, work: Work): Vector3[] {
  const { jointsOn, unitOf, space } = work.assembly;
  const units = new Set(piece.bodies.map((body) => unitOf[body]));
  const screws = [...units]
    .flatMap((unit) => jointsOn.get(unit) ?? [])
    .filter(({ holds }) => holds.some((held) => work.units.has(held)))
    .map(({ fastener }) => (fastener.axis as Axis).direction);
  if (screws.length > 0 || piece.type === 'build') return screws.slice(0, MOST_SCREWS);
  const { frame, size } = space.solids[piece.bodies[0]];
  const [thickness, ...widths] = frame.map((axis) => {
    const [back, front] = extentOf(piece, space.directions.of(axis), space).slice(4);
    return front - back;
  });
  return piece.axis || thickness < Math.min(PANEL * size, Math.min(...widths) / 2) ? [frame[0]] : [];
}
