import { Vector3 } from 'three';
import { type Axis, isFastener, type Joint, type Move, type Piece, type Unit } from '../../assembly/types.js';
import { addTo, grouped } from '../../mesh/grouped.js';
import type { Planned } from '../build/planned.js';
import { type Mating, movesOf, rootOf } from '../explode/graph.js';
import { bentThrough, isParallel, linksOf, type Segment, type Stop } from './links.js';
import type { Seating } from './seating.js';

/** Where the pieces of some moves are. */
export interface Standing {
  offsets: readonly (Vector3 | undefined)[];
  /** Unset, all. */
  shown?: ReadonlySet<number>;
  /** The corners that lie between a piece and its seat, as offsets from that seat. */
  cornersOf(move: Move): Vector3[];
  /** Unset, all of a piece is in line with its seats. */
  matingOf?(move: Move): Mating | undefined;
}

/** A ring of a hundred pins is explained by a few trails, and would be buried under all. */
const MOST_ALIKE = 32;
/** A point this near a part's box, as a share of its size, is on it. */
const ON_SEAT = 0.02;
/** Offsets that differ by less than this share of the assembly's size are one. */
const SAME_OFFSET = 1e-5;

/** Finds the lines that lead moved pieces to their seats. */
export class Trails {
  #moves?: Map<Piece, Move>;

  constructor(
    private readonly planned: Planned,
    private readonly seating: Seating,
  ) {}

  of(moves: readonly Move[], standing: Standing): Segment[] {
    const wanted = moves.filter(({ piece }) => piece.bodies.some((body) => this.#hasTrail(body)));
    const isThreaded = (move: Move): boolean => {
      const axis = move.joint?.fastener.axis;
      return axis !== undefined && isParallel(axis.direction, move.direction) && standing.cornersOf(move).length === 0;
    };
    const joints = new Map(wanted.filter(isThreaded).map(({ joint }) => [joint?.fastener, joint as Joint]));
    const threads = thinned([...joints.values()], ({ fastener }) => [
      fastener,
      (fastener.axis as Axis).direction,
    ]).flatMap((joint) => this.#ofJoint(joint, standing));
    const isLed = this.#ledBy(threads, standing);
    const others = wanted.filter((move) => !isThreaded(move) && (this.seating.axisOf(move) || !isLed(move)));
    return threads.concat(
      thinned(others, ({ piece, direction }) => [piece, direction]).flatMap((move) => this.#ofMove(move, standing)),
    );
  }

  #hasTrail(body: number): boolean {
    const { trail, offset } = this.planned.parts[body].rule;
    return trail !== false && !offset && this.planned.shown[body] !== undefined;
  }

  /** The trails of its screws already show where a cover goes. */
  #ledBy(threads: readonly Segment[], standing: Standing): (move: Move) => boolean {
    const { unitOf } = this.planned.plan;
    const led = new Map<Unit, { to: number; along: Vector3 }[]>();
    for (const { from, to, body, other } of threads) {
      if (isFastener(unitOf[body]) || isFastener(unitOf[other])) continue;
      if (this.#isNought(apartOf(standing, body, other))) continue;
      const along = to.clone().sub(from).normalize();
      addTo(led, unitOf[body], { to: other, along });
      addTo(led, unitOf[other], { to: body, along });
    }
    return ({ piece: { bodies }, direction }) =>
      bodies.some((body) =>
        led.get(unitOf[body])?.some(({ to, along }) => isParallel(along, direction) && !bodies.includes(to)),
      );
  }

  /** Through all that a screw or a pin holds, to the hole that receives it. */
  #ofJoint(joint: Joint, standing: Standing): Segment[] {
    const { direction } = joint.fastener.axis as Axis;
    this.#moves ??= new Map(this.planned.plan.moves.map((move) => [move.piece, move]));
    const isThreaded = (unit: Unit): boolean => {
      if (standing.shown?.has(unit.bodies[0]) === false) return false;
      const move = this.#moves?.get(unit);
      // A nut that has left by a slot has a trail of its own.
      const isOnAxis = !move?.path.length || isParallel(move.direction, direction);
      return !isFastener(unit) || (isOnAxis && this.#hasTrail(unit.bodies[0]));
    };
    const stops = [joint.fastener, ...joint.stack].filter(isThreaded).map((unit) => this.seating.holeIn(unit, joint));
    const links = this.#links(stops, direction, standing);
    // A pin or a strut needs only to be led to one of its holes, and dog-legs to the others would be a tangle.
    const firstBend = links.findIndex(({ isBent }) => isBent);
    return joint.fastener.kind === 'pin' && firstBend > 0 ? links.slice(0, firstBend) : links;
  }

  #ofMove(move: Move, standing: Standing): Segment[] {
    const mating = standing.matingOf?.(move);
    if (!mating) return this.#between(move, standing);
    if (mating.isLoose) return [];
    // Each of several sub-assemblies that go in together shows its own way, if it is still in line.
    const inLine = nestedRoots(move.piece).filter(({ bodies }) =>
      this.#isNought(apartOf(standing, bodies[0], mating.own.bodies[0])),
    );
    return [...new Set([mating.own, ...inLine])].flatMap((own) => this.#between(move, standing, own, mating.host));
  }

  #between(move: Move, standing: Standing, own?: Unit, host?: Unit): Segment[] {
    const [body, other] = [(own ?? move.piece).bodies[0], host?.bodies[0] ?? move.seats[0]];
    if (other === undefined || !this.planned.shown[other]) return [];
    const seat = this.planned.plan.unitOf[other];
    const corners = standing.cornersOf(move);
    const axis = corners.length === 0 && this.seating.axisOf(move, own);
    const bores = axis ? this.#boresOf(move, axis, seat, standing) : [];
    if (axis && bores.length > 0) {
      return this.#links([{ body, point: axis.point, reach: axis.length / 2 }, ...bores], move.direction, standing);
    }
    const found = this.seating.linesOf(move, own, host);
    // A part that slides along its seat has nothing behind it. One that touches nothing has no seat to lead to.
    const slides = seat.box.distanceToPoint(move.anchor) <= ON_SEAT * seat.box.min.distanceTo(seat.box.max);
    const lines = found.length === 0 && slides ? [{ from: move.anchor, to: move.anchor }] : found;
    return lines.flatMap(({ from, to }) => {
      const stops = [
        { body, point: from, reach: 0 },
        { body: other, point: to, reach: 0 },
      ];
      if (corners.length === 0) return this.#links(stops, move.direction, standing);
      const [start, end] = stops.map((stop) => offsetOf(standing, stop.body).add(stop.point));
      return bentThrough([start, ...corners.map((corner) => corner.clone().add(end)), end], body, other);
    });
  }

  /** A round piece's main seat, if that lies on its axis, and its other seats that are still in line with that. */
  #boresOf({ seats, direction }: Move, axis: Axis, main: Unit, standing: Standing): Stop[] {
    if (!this.seating.endIn(main, axis, direction)) return [];
    const units = new Set([main, ...seats.map((body) => this.planned.plan.unitOf[body])]);
    return [...units]
      .filter(({ bodies }) => this.#isNought(apartOf(standing, bodies[0], main.bodies[0]).projectOnPlane(direction)))
      .flatMap((unit) => this.seating.endIn(unit, axis, direction) ?? []);
  }

  #links(stops: readonly Stop[], direction: Vector3, { offsets }: Standing): Segment[] {
    const shown = stops.filter(({ body, point }) => this.planned.shows(body, point));
    return linksOf(shown, direction, offsets);
  }

  #isNought(offset: Vector3): boolean {
    return offset.length() < SAME_OFFSET * this.planned.size;
  }
}

const offsetOf = ({ offsets }: Standing, body: number): Vector3 => offsets[body]?.clone() ?? new Vector3();

const apartOf = (standing: Standing, body: number, other: number): Vector3 =>
  offsetOf(standing, body).sub(offsetOf(standing, other));

/** What each sub-assembly within a piece is built from. */
function nestedRoots(piece: Piece): Unit[] {
  const inner = piece.type === 'build' ? movesOf(piece).map((move) => move.piece) : [];
  return inner.flatMap((own) => (own.type === 'build' ? [rootOf(own), ...nestedRoots(own)] : []));
}

function thinned<T>(things: readonly T[], likenessOf: (thing: T) => [Piece, Vector3]): T[] {
  const alike = grouped(things, (thing) => {
    const [{ key }, direction] = likenessOf(thing);
    return [key, ...direction.clone().multiplyScalar(100).round()].join();
  });
  return [...alike.values()].flatMap((set) => set.filter((_, i) => i % Math.ceil(set.length / MOST_ALIKE) === 0));
}
