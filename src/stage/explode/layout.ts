import RBush, { type BBox } from 'rbush';
import { Box2, Vector2, Vector3 } from 'three';
import { type Build, isFastener, type Move, type Plan, type Unit } from '../../assembly/types.js';
import { type ExplosionGraph, rootOf } from './graph.js';
import { type Spacing, sizeOf, type Tolerance } from './spacing.js';

/** Each unit's offset from its seat, and the unit that it moves with. A host comes before those that leave from it. */
export type Placements = Map<Unit, { offset: Vector3; host?: Unit }>;

export interface LayoutSetting {
  plan: Plan;
  graph: ExplosionGraph;
  spacing: Spacing;
  tolerance: Tolerance;
}

/** Meeting nothing; with a gap behind it too; and hiding nothing as well. */
type Clearance = 'space' | 'gap' | 'picture';

type Entry = BBox & { unit: Unit; offset: Vector3 };

/** A piece, itself exploded already, at the start of its last leg. */
interface Mover {
  move: Move;
  placements: Placements;
  direction: Vector3;
  gap: number;
  /** The keys of what a fastener passes through or sits on. */
  held: Set<string>;
  /** It need not move if it is clear where it is. */
  isLoose: boolean;
}

/** The search goes on by this share of a gap, or of the way so far if that is more. */
const STRIDES = { ofGap: 0.3, ofTravel: 0.015 };
/** The clear space in the picture, as a share of that in space. */
const PICTURE_GAP = 0.4;
/** A piece stops short of a wall, and does not pass through it, if no more than this share of any part is then hidden. */
const HIDDEN_AT_WALL = 0.25;
/** Of the places before a wall, a further one must hide this much less. */
const WORTH_GOING_ON = 0.05;
/** A piece that moves within this cosine of the line of sight cannot be brought into view. */
const END_ON = 0.92;

/** Takes each piece back along its way in, in the order of assembly, until it is clear of those before it. */
export class Layout {
  readonly placements: Placements;
  /** Along each move's last leg. */
  readonly travels = new Map<Move, number>();
  /** How much of each travel was needed only for the picture. */
  readonly slacks = new Map<Move, number>();

  constructor(
    private readonly setting: LayoutSetting,
    /** Longer travels than clearing takes. */
    readonly least: ReadonlyMap<Move, number> = new Map(),
  ) {
    this.placements = this.#explode(setting.plan.product);
  }

  /** The same again, with these moves at least this long. */
  with(wishes: Iterable<[Move, number]>): Layout {
    const least = new Map(this.least);
    for (const [move, travel] of wishes) least.set(move, Math.max(travel, least.get(move) ?? 0));
    return [...least].every(([move, travel]) => travel === this.least.get(move))
      ? this
      : new Layout(this.setting, least);
  }

  /** The height of a picture of this shape that holds it. */
  heightIn(aspect: number): number {
    const { spacing } = this.setting;
    const all = new Box2();
    for (const [unit, { offset }] of this.placements) {
      if (!spacing.has(unit)) continue;
      const { minX, minY, maxX, maxY } = spacing.rectangleOf(unit, offset);
      all.expandByPoint(new Vector2(minX, minY)).expandByPoint(new Vector2(maxX, maxY));
    }
    const { x, y } = all.getSize(new Vector2());
    return Math.max(x / aspect, y);
  }

  #explode(build: Build): Placements {
    const placements: Placements = new Map();
    const placed = new RBush<Entry>();
    for (const batch of this.setting.graph.batchesOf(build)) {
      const movers = batch.map((move) => this.#moverOf(move, placements));
      const leaving = movers.filter(({ move }) => this.setting.graph.matings.has(move));
      const least = leaving.reduce((most, mover) => Math.max(most, this.#leastTravel(mover, placements)), 0);
      const loose = this.#clear(leaving, placed, least, 'gap');
      const shared = this.#clear(leaving, placed, loose, 'picture');
      for (const mover of movers) {
        const travel = this.setting.graph.matings.has(mover.move) ? this.#clear([mover], placed, shared, 'space') : 0;
        this.slacks.set(mover.move, shared - loose);
        this.travels.set(mover.move, travel);
        for (const [unit, placement] of mover.placements) {
          const offset = placement.offset.addScaledVector(mover.direction, travel);
          placements.set(unit, placement);
          if (this.setting.spacing.has(unit))
            placed.insert({ ...this.setting.spacing.rectangleOf(unit, offset), unit, offset });
        }
      }
    }
    return placements;
  }

  #moverOf(move: Move, outer: Placements): Mover {
    const { piece, path } = move;
    const placements: Placements =
      piece.type === 'build' ? this.#explode(piece) : new Map([[piece, { offset: new Vector3() }]]);
    const mating = this.setting.graph.matings.get(move);
    const corner = path[1] ?? new Vector3();
    if (mating) {
      const start = offsetIn(outer, mating.host).clone().add(corner).sub(offsetIn(placements, mating.own));
      for (const placement of placements.values()) {
        placement.offset.add(start);
        placement.host ??= mating.host;
      }
    }
    const direction = path.length > 1 ? path[0].clone().sub(corner).normalize() : move.direction;
    const holds = piece.type === 'unit' && isFastener(piece);
    const units = [...(move.joint?.stack ?? []), ...move.seats.map((body) => this.setting.plan.unitOf[body])];
    const held = new Set(holds ? units.filter((unit) => !isFastener(unit)).map(({ key }) => key) : []);
    return {
      move,
      placements,
      direction,
      gap: this.setting.spacing.gapOf(piece),
      held,
      isLoose: Boolean(mating?.isLoose),
    };
  }

  /** What it sat on or covered may have come the same way, and it must stay ahead of that. */
  #leastTravel({ move, placements, direction, gap, isLoose }: Mover, outer: Placements): number {
    const start = offsetIn(placements, this.setting.graph.matings.get(move)?.own ?? rootOf(move.piece));
    const behind = [
      ...this.setting.graph.seatsOf(move),
      ...(this.setting.graph.covered.get(move) ?? []).map(({ piece }) => rootOf(piece)),
    ];
    const lead = behind.reduce((most, unit) => {
      const apart = (outer.get(unit)?.offset ?? start).clone().sub(start);
      const isInLane = 2 * apart.clone().projectOnPlane(direction).length() < sizeOf(move.piece.box);
      return isInLane ? Math.max(most, apart.dot(direction)) : most;
    }, 0);
    return Math.max(lead + (isLoose ? 0 : gap), this.least.get(move) ?? 0);
  }

  /** The first travel from `least` on at which like pieces are all clear, or else the best one before a wall. */
  #clear(movers: readonly Mover[], placed: RBush<Entry>, least: number, clearance: Clearance): number {
    if (movers.length === 0) return least;
    const [{ gap, direction }] = movers;
    const isSeen = clearance === 'picture' && Math.abs(direction.dot(this.setting.spacing.view.back)) < END_ON;
    const conflictAt = (travel: number): number =>
      movers.reduce(
        (worst, mover) => (worst < Infinity ? Math.max(worst, this.#conflictAt(mover, placed, travel)) : worst),
        0,
      );
    // What is threaded on a screw follows its trail through the hole in the wall.
    const mayStopShort = movers.some(({ move }) => move.room < Infinity && !move.joint);
    let best: { travel: number; hidden: number } | undefined;
    for (let travel = least; ; travel += Math.max(STRIDES.ofGap * gap, STRIDES.ofTravel * travel)) {
      const here = conflictAt(travel);
      if (here === Infinity && best && best.hidden <= HIDDEN_AT_WALL && mayStopShort) return best.travel;
      if (here === Infinity) continue;
      if (clearance === 'space' || (travel === 0 && (here === 0 || !isSeen))) return travel;
      if (isSeen && best && here > best.hidden) continue;
      // A hair short of the gap, so that a piece that only touched its seat is free at once.
      if (conflictAt(travel - 0.9 * gap) === Infinity) continue;
      if (!isSeen || (here === 0 && conflictAt(travel - PICTURE_GAP * gap) === 0)) return travel;
      if (!best || here < best.hidden - WORTH_GOING_ON) best = { travel, hidden: here };
    }
  }

  #conflictAt({ placements, direction, held }: Mover, placed: RBush<Entry>, travel: number): number {
    const [offset, apart] = [new Vector3(), new Vector3()];
    const { spacing, tolerance } = this.setting;
    let worst = 0;
    for (const [unit, start] of placements) {
      if (!this.setting.spacing.has(unit)) continue;
      offset.copy(start.offset).addScaledVector(direction, travel);
      for (const other of placed.search(this.setting.spacing.rectangleOf(unit, offset))) {
        apart.subVectors(offset, other.offset);
        worst = Math.max(worst, spacing.conflict(unit, other.unit, apart, tolerance, held.has(other.unit.key)));
        if (worst === Infinity) return worst;
      }
    }
    return worst;
  }
}

export const offsetIn = (placements: Placements, unit: Unit): Vector3 => placements.get(unit)?.offset ?? new Vector3();
