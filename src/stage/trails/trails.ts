import { MathUtils, Vector3 } from 'three';
import { type Axis, isFastener, type Joint, type Move, type Unit } from '../../assembly/types.js';
import { addTo } from '../../mesh/grouped.js';
import { once } from '../../spec/once.js';
import type { Planned } from '../build/planned.js';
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
  /** The unit of a piece that lines up with its seat, and the unit that it lines up with. Default: all, and its seats. */
  matingOf?(move: Move): { own: Unit; host: Unit } | undefined;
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
        seatLines(this.planned, (own ?? move.piece).bodies, host?.bodies ?? move.seats, move.direction),
      ),
    ),
  );
  #moves?: Map<Unit | Move['piece'], Move>;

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
    return threads.concat(
      thinned(others, ({ piece, direction }) => [piece.key, direction]).flatMap((move) => this.#ofMove(move, standing)),
    );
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

  /** Set for a round piece that moves along its axis. */
  #axisOf({ piece, direction }: Move, own?: Unit): Axis | undefined {
    const axis = piece.type === 'unit' ? piece.axis : own?.axis;
    return axis && isParallel(axis.direction, direction) ? axis : undefined;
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

  #ofMove(move: Move, { offsets, cornersOf, matingOf }: Standing): Segment[] {
    const { unitOf } = this.planned.plan;
    const { own, host } = matingOf?.(move) ?? {};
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
      return linksOf([start, bore, ...further], move.direction, offsets);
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

  /** Amid the stretch of a unit's span that the round part fills. */
  #stopIn({ bodies }: Unit, { point, direction, length }: Axis, [least, most]: number[]): Stop {
    const [from, to] = [-length / 2, length / 2].map((end) => MathUtils.clamp(end, least, most));
    const middle = (from + to) / 2;
    const reach = Math.max(most - middle, middle - least);
    return { body: bodies[0], point: point.clone().addScaledVector(direction, middle), reach };
  }
}

function thinned<T>(things: readonly T[], likenessOf: (thing: T) => [string, Vector3 | undefined]): T[] {
  const alike = new Map<string, T[]>();
  for (const thing of things) {
    const [key, direction = new Vector3()] = likenessOf(thing);
    addTo(alike, [key, ...direction.clone().multiplyScalar(100).round()].join(), thing);
  }
  return [...alike.values()].flatMap((set) => set.filter((_, i) => i % Math.ceil(set.length / MOST_ALIKE) === 0));
}
