import RBush, { type BBox } from 'rbush';
import { Vector3 } from 'three';
import type { Build, Move, Plan, Unit } from '../../assembly/types.js';
import { type ExplosionGraph, rootOf } from './graph.js';
import { type Spacing, sizeOf } from './spacing.js';

/** Each unit's offset from its seat, and the unit that it moves with. A host comes before those that leave from it. */
export type Placements = Map<Unit, { offset: Vector3; host?: Unit }>;

type Entry = BBox & { unit: Unit; offset: Vector3 };

/** A piece, itself exploded already, at the start of its last leg. */
interface Mover {
  move: Move;
  placements: Placements;
  direction: Vector3;
  gap: number;
}

/** The search goes on by this share of a gap, or of the way so far if that is more. */
const STRIDES = { ofGap: 0.2, ofTravel: 0.015 };
/** The clear space in the picture, as a share of that in space. */
const PICTURE_GAP = 0.5;
/** A piece stops short of a wall, and does not pass through it, if no more than this share of any part is then hidden. */
const HIDDEN_AT_WALL = 0.35;
/** A piece that moves within this cosine of the line of sight cannot be brought into view. */
const END_ON = 0.92;

/** Takes each piece back along its way in, in the order of assembly, until it is clear of those before it. */
export class Layout {
  readonly placements: Placements;
  /** Along each move's last leg. */
  readonly travels = new Map<Move, number>();

  /** `least` may ask for longer travels than clearing takes. */
  constructor(
    private readonly plan: Plan,
    private readonly graph: ExplosionGraph,
    private readonly spacing: Spacing,
    private readonly least: ReadonlyMap<Move, number> = new Map(),
  ) {
    this.placements = this.#explode(plan.product);
  }

  #explode(build: Build): Placements {
    const placements: Placements = new Map();
    const placed = new RBush<Entry>();
    for (const batch of this.graph.batchesOf(build)) {
      const movers = batch.map((move) => this.#moverOf(move, placements));
      const leaving = movers.filter(({ move }) => this.graph.matings.has(move));
      let shared = leaving.reduce((most, mover) => Math.max(most, this.#leastTravel(mover, placements)), 0);
      for (let before = -1; before < shared; ) {
        before = shared;
        for (const mover of leaving) shared = this.#clear(mover, placed, shared, true);
      }
      for (const mover of movers) {
        const travel = this.graph.matings.has(mover.move) ? this.#clear(mover, placed, shared, false) : 0;
        this.travels.set(mover.move, travel);
        for (const [unit, placement] of mover.placements) {
          const offset = placement.offset.addScaledVector(mover.direction, travel);
          placements.set(unit, placement);
          if (this.spacing.has(unit)) placed.insert({ ...this.spacing.rectangleOf(unit, offset), unit, offset });
        }
      }
    }
    return placements;
  }

  #moverOf(move: Move, outer: Placements): Mover {
    const { piece, path } = move;
    const placements: Placements =
      piece.type === 'build' ? this.#explode(piece) : new Map([[piece, { offset: new Vector3() }]]);
    const mating = this.graph.matings.get(move);
    const corner = path[1] ?? new Vector3();
    if (mating) {
      const start = offsetIn(outer, mating.host).clone().add(corner).sub(offsetIn(placements, mating.own));
      for (const placement of placements.values()) {
        placement.offset.add(start);
        placement.host ??= mating.host;
      }
    }
    const direction = path.length > 1 ? path[0].clone().sub(corner).normalize() : move.direction;
    return { move, placements, direction, gap: this.spacing.gapOf(piece) };
  }

  /** What it sat on or covered may have come the same way, and it must stay ahead of that. */
  #leastTravel({ move, placements, direction, gap }: Mover, outer: Placements): number {
    const start = offsetIn(placements, this.graph.matings.get(move)?.own ?? rootOf(move.piece));
    const behind = [
      ...move.seats.map((body) => this.plan.unitOf[body]),
      ...(this.graph.covered.get(move) ?? []).map(({ piece }) => rootOf(piece)),
    ];
    const lead = behind.reduce((most, unit) => {
      const apart = (outer.get(unit)?.offset ?? start).clone().sub(start);
      const isInLane = 2 * apart.clone().projectOnPlane(direction).length() < sizeOf(move.piece.box);
      return isInLane ? Math.max(most, apart.dot(direction)) : most;
    }, 0);
    return Math.max(lead + gap, this.least.get(move) ?? 0);
  }

  /** The first travel from `least` on at which a piece has a gap behind it in space, and if asked in the picture too. */
  #clear(mover: Mover, placed: RBush<Entry>, least: number, mindsPicture: boolean): number {
    const { gap, direction } = mover;
    const isSeen = mindsPicture && Math.abs(direction.dot(this.spacing.view.back)) < END_ON;
    let best: { travel: number; hidden: number } | undefined;
    for (let travel = least; ; travel += Math.max(STRIDES.ofGap * gap, STRIDES.ofTravel * travel)) {
      const here = this.#conflictAt(mover, placed, travel);
      if (here === Infinity && best && best.hidden <= HIDDEN_AT_WALL) return best.travel;
      if (here === Infinity) continue;
      if (!mindsPicture) return travel;
      // A hair short of the gap, so that a piece that only touched its seat is free at once.
      if (this.#conflictAt(mover, placed, travel - 0.9 * gap) === Infinity) continue;
      if (!isSeen || (here === 0 && this.#conflictAt(mover, placed, travel - PICTURE_GAP * gap) === 0)) return travel;
      if (!best || here < best.hidden) best = { travel, hidden: here };
    }
  }

  #conflictAt({ placements, direction }: Mover, placed: RBush<Entry>, travel: number): number {
    const [offset, apart] = [new Vector3(), new Vector3()];
    let worst = 0;
    for (const [unit, start] of placements) {
      if (!this.spacing.has(unit)) continue;
      offset.copy(start.offset).addScaledVector(direction, travel);
      for (const other of placed.search(this.spacing.rectangleOf(unit, offset))) {
        worst = Math.max(worst, this.spacing.conflict(unit, other.unit, apart.subVectors(offset, other.offset)));
        if (worst === Infinity) return worst;
      }
    }
    return worst;
  }
}

export const offsetIn = (placements: Placements, unit: Unit): Vector3 => placements.get(unit)?.offset ?? new Vector3();
