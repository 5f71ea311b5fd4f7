import { MathUtils, Vector3 } from 'three';
import { type Axis, isFastener, type Joint, type Move, type Piece, type Unit } from '../../assembly/types.js';
import { addTo } from '../../mesh/grouped.js';
import { once } from '../../spec/once.js';
import type { Planned } from '../build/planned.js';
import { type Mating, movesOf, rootOf } from '../explode/graph.js';
import { bentThrough, isParallel, linksOf, type Segment, type Stop } from './links.js';
import { type SeatLine, seatLines, spanAround } from './seats.js';

export type { Segment };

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

/** Finds the lines that lead moved pieces to their seats. What it measures on the meshes, it keeps for the next pose. */
export class Trails {
  readonly #stopOn = once((axis: Axis) =>
    once((unit: Unit): Stop | undefined => {
      const span = spanAround(this.planned, unit.bodies, axis);
      return span && this.#stopIn(unit, axis, span);
    }),
  );
  readonly #seatLines = once((move: Move) =>
    once((own?: Unit) =>
      once((host?: Unit) =>
        seatLines(this.planned, move.piece.bodies, host?.bodies ?? move.seats, move.direction, own?.bodies),
      ),
    ),
  );
  readonly #boreOf = once(({ piece, seats, direction }: Move): Axis | undefined => {
    const { axis } = this.planned.plan.unitOf[seats[0]] ?? {};
    const span = axis && isParallel(axis.direction, direction) && spanAround(this.planned, piece.bodies, axis);
    if (!axis || !span) return undefined;
    const point = axis.point.clone().addScaledVector(axis.direction, (span[0] + span[1]) / 2);
    return { ...axis, point, length: span[1] - span[0] };
  });
  #moves?: Map<Piece, Move>;

  constructor(private readonly planned: Planned) {}

  of(moves: readonly Move[], standing: Standing): Segment[] {
    const wanted = moves.filter(({ piece }) => piece.bodies.some((body) => this.#hasTrail(body)));
    const isThreaded = (move: Move): boolean => this.#isOnJoint(move) && standing.cornersOf(move).length === 0;
    const joints = new Map(wanted.filter(isThreaded).map(({ joint }) => [joint?.fastener, joint as Joint]));
    const threads = thinned([...joints.values()], ({ fastener }) => [fastener.key, fastener.axis?.direction]).flatMap(
      (joint) => this.#ofJoint(joint, standing),
    );
    // The trails of its screws already show where a cover goes.
    const led = new Map<Unit, Vector3[]>();
    const { unitOf } = this.planned.plan;
    for (const { from, to, body, other, isBent } of threads) {
      if (isBent || isFastener(unitOf[body]) || isFastener(unitOf[other])) continue;
      if (standing.offsets[body]?.equals(standing.offsets[other] ?? new Vector3())) continue;
      for (const end of [body, other]) addTo(led, unitOf[end], to.clone().sub(from).normalize());
    }
    const isLed = ({ piece, direction }: Move): boolean =>
      piece.bodies.some((body) => led.get(unitOf[body])?.some((along) => isParallel(along, direction)));
    const others = wanted.filter((move) => !isThreaded(move) && (this.#axisOf(move) || !isLed(move)));
    const ofMove = (move: Move): Segment[] => {
      const mating = standing.matingOf?.(move);
      if (!mating) return this.#ofMove(move, standing);
      if (mating.isLoose) return [];
      // Each of several sub-assemblies that go in together shows its own way, if it is still in line.
      const offsetOf = ({ bodies }: Unit): Vector3 => standing.offsets[bodies[0]] ?? new Vector3();
      const inLine = nestedRoots(move.piece).filter(
        (root) => offsetOf(root).distanceTo(offsetOf(mating.own)) < 1e-6 * this.planned.size,
      );
      return [...new Set([mating.own, ...inLine])].flatMap((own) => this.#ofMove(move, standing, own, mating.host));
    };
    return threads.concat(thinned(others, ({ piece, direction }) => [piece.key, direction]).flatMap(ofMove));
  }

  /** From the leading end of a piece that stands off, to the mouth of its seat. */
  arrowsOf(move: Move): Vector3[][] {
    const { piece, path, direction, clear, anchor } = move;
    if (path.length === 0) return [];
    const axis = this.#axisOf(move);
    const lines = axis ? [] : this.#seatLines(move)(undefined)(undefined);
    if (lines.length > 0) return lines.map(({ from, to }) => [...path.map((offset) => offset.clone().add(from)), to]);
    const point = axis?.point ?? anchor;
    const [leading] = this.planned.extentOf(piece.bodies, direction);
    const tip = point.clone().addScaledVector(direction, leading - point.dot(direction));
    const lastLeg = path[path.length - 1].length();
    const mouth = tip.clone().addScaledVector(direction, clear < lastLeg ? clear : 0);
    return [[...path.map((offset) => offset.clone().add(tip)), mouth]];
  }

  #hasTrail(body: number): boolean {
    const { trail, offset } = this.planned.parts[body].rule;
    return trail !== false && !offset && this.planned.shown[body] !== undefined;
  }

  #isOnJoint({ joint, direction }: Move): boolean {
    return joint?.fastener.axis !== undefined && isParallel(joint.fastener.axis.direction, direction);
  }

  /** Set for a round piece that moves along its axis, and for one that slides on a shaft. */
  #axisOf(move: Move, own?: Unit): Axis | undefined {
    const axis = move.piece.type === 'unit' ? move.piece.axis : own?.axis;
    return axis && isParallel(axis.direction, move.direction) ? axis : this.#boreOf(move);
  }

  /** Through all that a screw or a pin holds, to the hole that receives it. */
  #ofJoint({ fastener, stack, entry, end }: Joint, standing: Standing): Segment[] {
    const axis = fastener.axis as Axis;
    this.#moves ??= new Map(this.planned.plan.moves.map((move) => [move.piece, move]));
    const isThere = (unit: Unit): boolean => {
      const [body] = unit.bodies;
      if (!this.planned.shown[body] || standing.shown?.has(body) === false) return false;
      const move = this.#moves?.get(unit);
      // A nut that has left by a slot has a trail of its own.
      return (
        !isFastener(unit) ||
        (this.#hasTrail(body) && (!move?.path.length || isParallel(move.direction, axis.direction)))
      );
    };
    const stopOf = (unit: Unit): Stop => {
      const found = this.#stopOn(axis)(unit);
      if (found) return found;
      // No hole was modelled.
      const level = axis.point.dot(axis.direction);
      const [least, most] = this.planned.extentOf(unit.bodies, axis.direction);
      const held = [end, entry].map((point) => MathUtils.clamp(point.dot(axis.direction), least, most) - level);
      return this.#stopIn(
        unit,
        axis,
        held.sort((a, b) => a - b),
      );
    };
    return linksOf([fastener, ...stack].filter(isThere).map(stopOf), axis.direction, standing.offsets);
  }

  #ofMove(move: Move, { offsets, cornersOf }: Standing, own?: Unit, host?: Unit): Segment[] {
    const { unitOf } = this.planned.plan;
    const [body, other] = [(own ?? move.piece).bodies[0], host?.bodies[0] ?? move.seats[0]];
    if (other === undefined || !this.planned.shown[other]) return [];
    const corners = cornersOf(move);
    const axis = corners.length === 0 && this.#axisOf(move, own);
    const bore = axis && this.#stopOn(axis)(unitOf[other]);
    if (axis && bore) {
      const isInLine = (seat: Unit): boolean => {
        const apart = (offsets[seat.bodies[0]] ?? new Vector3()).clone().sub(offsets[other] ?? new Vector3());
        return apart.projectOnPlane(axis.direction).length() < 0.01 * axis.radius;
      };
      const seats = [...new Set(move.seats.map((seat) => unitOf[seat]))].filter(
        (seat) => seat !== unitOf[other] && this.planned.shown[seat.bodies[0]] && isInLine(seat),
      );
      const further = seats.flatMap((seat) => this.#stopOn(axis)(seat) ?? []);
      const start = { body, point: axis.point, reach: axis.length / 2 };
      return linksOf(
        [start, ...[bore, ...further].map((stop) => this.#deepened(stop, move.direction))],
        move.direction,
        offsets,
      );
    }
    const found = this.#seatLines(move)(own)(host);
    const lines: SeatLine[] =
      found.length > 0 || move.seats.length === 0 ? found : [{ from: move.anchor, to: move.anchor }];
    return lines.flatMap(({ from, to }) => {
      const stops = [
        { body, point: from, reach: 0 },
        { body: other, point: to, reach: 0 },
      ];
      if (corners.length === 0) return linksOf(stops, move.direction, offsets);
      const [start, end] = stops.map((stop) => stop.point.clone().add(offsets[stop.body] ?? new Vector3()));
      const points = [start, ...corners.map((corner) => corner.clone().add(end)), end];
      return bentThrough(points, body, other);
    });
  }

  /** Where the round part ends in its seat, or the middle of a round seat, whose own trail may start there. */
  #deepened({ body, point, reach, filled = 0 }: Stop, direction: Vector3): Stop {
    const { axis } = this.planned.plan.unitOf[body];
    const toMiddle = axis && isParallel(axis.direction, direction) ? point.clone().sub(axis.point).dot(direction) : 0;
    const depth = Math.max(filled, toMiddle);
    return { body, point: point.clone().addScaledVector(direction, -depth), reach: reach + depth };
  }

  /** Amid the stretch of a unit's span that the round part fills. */
  #stopIn({ bodies }: Unit, { point, direction, length }: Axis, [least, most]: number[]): Stop {
    const [from, to] = [-length / 2, length / 2].map((end) => MathUtils.clamp(end, least, most));
    const middle = (from + to) / 2;
    const reach = Math.max(most - middle, middle - least);
    return { body: bodies[0], point: point.clone().addScaledVector(direction, middle), reach, filled: (to - from) / 2 };
  }
}

/** What each sub-assembly within a piece is built from. */
function nestedRoots(piece: Piece): Unit[] {
  const inner = piece.type === 'build' ? movesOf(piece).map((move) => move.piece) : [];
  return inner.flatMap((own) => (own.type === 'build' ? [rootOf(own), ...nestedRoots(own)] : []));
}

function thinned<T>(things: readonly T[], likenessOf: (thing: T) => [string, Vector3 | undefined]): T[] {
  const alike = new Map<string, T[]>();
  for (const thing of things) {
    const [key, direction = new Vector3()] = likenessOf(thing);
    addTo(alike, [key, ...direction.clone().multiplyScalar(100).round()].join(), thing);
  }
  return [...alike.values()].flatMap((set) => set.filter((_, i) => i % Math.ceil(set.length / MOST_ALIKE) === 0));
}
