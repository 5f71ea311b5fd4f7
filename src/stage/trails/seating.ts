import { MathUtils, type Vector3 } from 'three';
import type { Axis, Joint, Move, Unit } from '../../assembly/types.js';
import { once } from '../../spec/once.js';
import type { Planned } from '../build/planned.js';
import { isParallel, type Stop } from './links.js';
import { type SeatLine, seatLines, spanAround } from './seats.js';

/** The length of an arrow behind a piece, as a share of the piece's. */
const PUSH = 0.15;

/** Where pieces meet their seats. What it measures on the meshes, it keeps for the next pose. */
export class Seating {
  readonly #stops = once((axis: Axis) =>
    once((unit: Unit): Stop | undefined => {
      const span = spanAround(this.planned, unit.bodies, axis);
      return span && stopIn(unit, axis, span);
    }),
  );
  readonly #lines = once(({ piece, seats, direction }: Move) =>
    once((own?: Unit) =>
      once((host?: Unit) => seatLines(this.planned, piece.bodies, host?.bodies ?? seats, direction, own?.bodies)),
    ),
  );
  readonly #boreOf = once(({ piece, seats, direction }: Move): Axis | undefined => {
    const { axis } = this.planned.plan.unitOf[seats[0]] ?? {};
    const span = axis && isParallel(axis.direction, direction) && spanAround(this.planned, piece.bodies, axis);
    if (!axis || !span) return undefined;
    const point = axis.point.clone().addScaledVector(axis.direction, (span[0] + span[1]) / 2);
    return { ...axis, point, length: span[1] - span[0] };
  });

  constructor(private readonly planned: Planned) {}

  /** Set for a round piece that moves along its axis, and for one that slides on a shaft. `own` stands for a sub-assembly. */
  axisOf(move: Move, own?: Unit): Axis | undefined {
    const axis = move.piece.type === 'unit' ? move.piece.axis : own?.axis;
    return axis && isParallel(axis.direction, move.direction) ? axis : this.#boreOf(move);
  }

  /** From `own`, or else the whole piece, to `host`, or else all its seats. */
  linesOf(move: Move, own?: Unit, host?: Unit): SeatLine[] {
    return this.#lines(move)(own)(host);
  }

  /** Amid the hole that a screw or a pin passes through, also where none was modelled. */
  holeIn(unit: Unit, { fastener, entry, end }: Joint): Stop {
    const axis = fastener.axis as Axis;
    const found = this.#stops(axis)(unit);
    if (found) return found;
    const level = axis.point.dot(axis.direction);
    const [least, most] = this.planned.extentOf(unit.bodies, axis.direction);
    const [a, b] = [end, entry].map((point) => MathUtils.clamp(point.dot(axis.direction), least, most) - level);
    return stopIn(unit, axis, [Math.min(a, b), Math.max(a, b)]);
  }

  /**
   * Where a round part that leaves along `direction` ends in a seat, or the middle of a round seat, whose own trail may
   * start there. Unset if the seat lies beside the axis.
   */
  endIn(seat: Unit, axis: Axis, direction: Vector3): Stop | undefined {
    const stop = this.#stops(axis)(seat);
    if (!stop) return undefined;
    const { body, point, reach, filled = 0 } = stop;
    const isRound = seat.axis && isParallel(seat.axis.direction, direction);
    const depth = Math.max(filled, isRound ? point.dot(direction) - (seat.axis as Axis).point.dot(direction) : 0);
    return { body, point: point.clone().addScaledVector(direction, -depth), reach: reach + depth };
  }

  /** From the leading end of a piece that stands off, to the mouth of its seat. One that is partly in is pushed from behind. */
  arrowsOf(move: Move): Vector3[][] {
    const { piece, path, direction, clear, anchor } = move;
    if (path.length === 0) return [];
    const axis = this.axisOf(move);
    const point = axis?.point ?? anchor;
    const [leading, trailing] = this.planned.extentOf(piece.bodies, direction);
    const at = (level: number): Vector3 => point.clone().addScaledVector(direction, level - point.dot(direction));
    const lastLeg = path[path.length - 1].length();
    if (path.length === 1 && lastLeg < clear && !move.joint) {
      const tail = trailing + lastLeg;
      return [[at(tail + PUSH * (trailing - leading)), at(tail)]];
    }
    const lines = axis ? [] : this.linesOf(move);
    if (lines.length > 0) return lines.map(({ from, to }) => [...path.map((offset) => offset.clone().add(from)), to]);
    const tip = at(leading);
    const mouth = tip.clone().addScaledVector(direction, clear < lastLeg ? clear : 0);
    return [[...path.map((offset) => offset.clone().add(tip)), mouth]];
  }
}

/** Amid the stretch of a unit's span that the round part fills. */
function stopIn({ bodies }: Unit, { point, direction, length }: Axis, [least, most]: [number, number]): Stop {
  const [from, to] = [-length / 2, length / 2].map((end) => MathUtils.clamp(end, least, most));
  const middle = (from + to) / 2;
  const reach = Math.max(most - middle, middle - least);
  return { body: bodies[0], point: point.clone().addScaledVector(direction, middle), reach, filled: (to - from) / 2 };
}
