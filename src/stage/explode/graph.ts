import type { Vector3 } from 'three';
import type { Build, Move, Piece, Plan, Step, Unit } from '../../assembly/types.js';
import { areAbreast, isFastener, sizeOf } from '../../assembly/types.js';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { addTo, grouped } from '../../mesh/grouped.js';
import { once } from '../../spec/once.js';

/** A piece's unit that stays in line with the unit that it leaves from. */
export interface Mating {
  own: Unit;
  host: Unit;
  /** Set when only other units of the two sub-assemblies touch, which their own explosions may part well enough. */
  isLoose?: boolean;
}

/** A cosine that is as good as 0. */
const SQUARE = 0.1;
/** As a share. The parts of a row may differ in their holes, or in how their meshes were rounded. */
const SAME_SIZE = 0.01;

/** What a plan says of an exploded view, whatever the camera: who leaves from whom, and who must get past whom. */
export class ExplosionGraph {
  readonly matings = new Map<Move, Mating>();
  /** The earlier moves whose pieces it covers. */
  readonly covered = new Map<Move, Move[]>();
  /** The units that screws or pins join to each unit, once for each of those. */
  readonly #joined = new Map<Unit, Unit[]>();

  readonly #moveOf = new Map<Unit, Move>();
  /** For each unit, the first of its row: like parts that lie side by side and leave the same way, as slats do. */
  readonly #rows = new Map<Piece, Move>();
  readonly #shapeOf = once((piece?: Piece) => piece?.bodies.map(this.shapeOfBody).sort().join(' '));

  constructor(
    private readonly plan: Plan,
    private readonly shapeOfBody: (body: number) => number,
  ) {
    for (const { joint, piece } of plan.moves) {
      const held = joint?.fastener === piece ? joint.stack.filter((unit) => !isFastener(unit)) : [];
      for (const [at, unit] of held.slice(1).entries()) {
        addTo(this.#joined, unit, held[at]);
        addTo(this.#joined, held[at], unit);
      }
    }
    for (const move of plan.moves) {
      if (move.path.length > 0) for (const blocker of plan.blockersOf(move)) addTo(this.covered, blocker, move);
    }
    this.#mate(plan.product);
  }

  /** The units that carry a piece, without the others of its row. */
  seatsOf({ piece, seats }: Move): Unit[] {
    const row = this.#rows.get(piece);
    return seats.map((body) => this.plan.unitOf[body]).filter((unit) => !row || this.#rows.get(unit) !== row);
  }

  /** Sets of like moves that go equally far. None comes before a move whose piece it leaves from or must pass. */
  batchesOf(build: Build): Move[][] {
    const batches: Move[][] = [];
    const batchOfBody = new Map<number, number>();
    const alike = new Map<string, number[]>();
    for (const move of movesOf(build)) {
      const { piece, direction, path } = move;
      const heading = direction.clone().multiplyScalar(100).round();
      const shape = this.#shapeOf(this.#rows.get(piece)?.piece ?? piece);
      const key = [shape, this.#shapeOf(this.matings.get(move)?.host), path.length, ...heading].join();
      const needed = [
        ...this.seatsOf(move).map(({ bodies }) => bodies[0]),
        ...(this.matings.get(move)?.host.bodies ?? []),
        ...(this.covered.get(move) ?? []).map((earlier) => earlier.piece.bodies[0]),
      ];
      const after = needed.reduce((last, body) => Math.max(last, batchOfBody.get(body) ?? -1), -1);
      let batch = alike.get(key)?.find((index) => index > after);
      if (batch === undefined) {
        batch = batches.push([]) - 1;
        addTo(alike, key, batch);
      }
      batches[batch].push(move);
      for (const body of piece.bodies) batchOfBody.set(body, batch);
    }
    return batches;
  }

  #mate(build: Build): void {
    const there = new Set<Unit>();
    this.#findRows(movesOf(build).filter(({ path, joint }) => path.length === 1 && !joint));
    for (const move of movesOf(build)) {
      const { piece } = move;
      if (piece.type === 'build') this.#mate(piece);
      const units = new Set(piece.bodies.map((body) => this.plan.unitOf[body]));
      const row = this.matings.get(this.#rows.get(piece) ?? move);
      if (row) this.matings.set(move, { own: rootOf(piece), host: row.host });
      else if (move.path.length > 0 && there.size > 0)
        this.matings.set(move, this.#matingOf(move, units, there, build));
      for (const unit of units) there.add(unit);
      if (piece.type === 'unit') this.#moveOf.set(piece, move);
    }
  }

  #findRows(moves: readonly Move[]): void {
    const places = new Map(moves.map(({ piece }, at) => [piece, at]));
    const sets = new DisjointSets(moves.length);
    for (const [at, { piece, seats, direction }] of moves.entries()) {
      for (const seat of seats.map((body) => this.plan.unitOf[body])) {
        const other = places.get(seat);
        if (other === undefined || Math.abs(sizeOf(seat) / sizeOf(piece) - 1) > SAME_SIZE) continue;
        if (moves[other].direction.distanceTo(direction) < SQUARE && areAbreast(piece, seat, direction))
          sets.join(at, other);
      }
    }
    for (const row of grouped(moves.keys(), (at) => sets.leaderOf(at)).values())
      for (const at of row) this.#rows.set(moves[at].piece, moves[row[0]]);
  }

  /** A lid on two walls that leave to either side stays over what they leave from. */
  #middleOf(seats: readonly Unit[], direction: Vector3): Unit | undefined {
    const aside = seats
      .flatMap((seat) => this.#moveOf.get(seat) ?? [])
      .filter((move) => Math.abs(move.direction.dot(direction)) < SQUARE);
    const hostOf = (move: Move): Unit | undefined => this.matings.get(move)?.host;
    const wall = aside.find((one) =>
      aside.some(
        (other) => hostOf(one) && hostOf(one) === hostOf(other) && one.direction.dot(other.direction) < SQUARE - 1,
      ),
    );
    return wall && hostOf(wall);
  }

  /** Holes that one screw passes through stay in line wherever they can. */
  #matingOf(move: Move, units: Set<Unit>, there: Set<Unit>, build: Build): Mating {
    const { piece, joint, direction } = move;
    const own = rootOf(piece);
    if (joint) {
      const held = joint.stack.filter((unit) => there.has(unit) && !isFastener(unit));
      const host = (joint.fastener.axis?.direction.dot(direction) ?? 1) > 0 ? held[0] : held.at(-1);
      if (host) return { own, host };
    }
    const seats = [...new Set(move.seats.map((body) => this.plan.unitOf[body]))].filter((unit) => there.has(unit));
    let best: Mating = { own, host: seats[0] ?? rootOf(this.covered.get(move)?.at(-1)?.piece ?? build) };
    best.host = this.#middleOf(seats, direction) ?? best.host;
    const carrier =
      piece.type === 'build' && movesOf(build).find((other) => other.piece.bodies.includes(best.host.bodies[0]))?.piece;
    // Two shafts whose gears mesh stay side by side, wherever the gears go.
    if (carrier && rootOf(carrier) !== best.host && !own.box.intersectsBox(best.host.box)) {
      best = { own, host: rootOf(carrier), isLoose: true };
    }
    let most = 0;
    for (const unit of units) {
      const joined = this.#joined.get(unit) ?? [];
      for (const host of new Set(joined)) {
        const count = there.has(host) ? joined.filter((other) => other === host).length : 0;
        if (count > most) [best, most] = [{ own: unit, host }, count];
      }
    }
    return best;
  }
}

export const movesOf = ({ steps }: Build): Move[] => steps.flatMap(({ moves }) => moves);

/** What a piece is built from. */
export function rootOf(piece: Piece): Unit {
  if (piece.type === 'unit') return piece;
  const { moves } = piece.steps.find((step) => step.moves.length > 0) as Step;
  return rootOf(moves[0].piece);
}
