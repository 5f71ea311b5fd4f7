import RBush, { type BBox } from 'rbush';
import { Vector3 } from 'three';
import { grouped } from '../../mesh/grouped.js';
import type { Piece } from './piece.js';
import type { Plan, Step } from './plan.js';
import type { Clearance, Spacing } from './spacing.js';

/** Each part's move, as the leg that it travels from its host. The part that stays has no host. */
export type Legs = Map<Piece, { host: Piece; move: Vector3 }>;

type Offsets = Map<Piece, Vector3>;
type Entry = BBox & { piece: Piece; offset: Vector3 };

/** Moves each step along its direction until it is clear of those placed before it. */
export class ExplodedPlacement {
  readonly legs: Legs = new Map();
  readonly travels = new Map<Step, number>();

  /** `leastTravel` may ask for more than clearing takes. */
  constructor(
    plan: Plan,
    private readonly spacing: Spacing,
    private readonly leastTravel: (step: Step) => number = () => 0,
  ) {
    this.arrange(plan);
  }

  /** Gives the offsets from the plan's anchor. */
  private arrange({ base, steps, anchor, pieces }: Plan): Offsets {
    if (!base) {
      for (const piece of pieces) if (piece !== anchor) this.legs.set(piece, { host: anchor, move: new Vector3() });
      return new Map(pieces.map((piece) => [piece, new Vector3()]));
    }
    const offsets = this.arrange(base);
    const placed = new RBush<Entry>().load([...offsets].map(([piece, offset]) => this.entryOf(piece, offset)));
    for (const batch of batchesOf(steps)) {
      const movers = batch.map((step) => {
        const start = offsets.get(step.host) as Vector3;
        const starts: Offsets = new Map(
          [...this.arrange(step.plan)].map(([piece, inner]) => [piece, inner.add(start)]),
        );
        return { step, starts };
      });
      // Identical parts that leave together travel equally far.
      let shared = movers.reduce(
        (most, { step, starts }) => Math.max(most, this.pastBlockers(step, starts, offsets)),
        0,
      );
      for (let before = -1; before < shared; ) {
        before = shared;
        for (const { step, starts } of movers) {
          shared = this.clear(step, starts, placed, shared, starts.size > 1 ? 'outline' : 'sight');
        }
      }
      for (const { step, starts } of movers) {
        const travel = this.clear(step, starts, placed, shared, 'space');
        const move = step.direction.clone().multiplyScalar(travel);
        this.travels.set(step, travel);
        this.legs.set(step.plan.anchor, { host: step.host, move });
        for (const [piece, start] of starts) {
          offsets.set(piece, start.add(move));
          placed.insert(this.entryOf(piece, start));
        }
      }
    }
    return offsets;
  }

  private pastBlockers(step: Step, starts: Offsets, offsets: Offsets): number {
    const gap = this.spacing.gapOf(step.plan.anchor);
    return step.behind.reduce(
      (travel, { own, other }) => {
        const apart = (starts.get(own) as Vector3).clone().sub(offsets.get(other) as Vector3);
        return Math.max(travel, this.spacing.travelToPass(own, other, apart, step.direction) + gap);
      },
      Math.max(gap, this.leastTravel(step)),
    );
  }

  /** The least travel from `least` on at which no part of the step is in the way of a placed one. */
  private clear(
    { direction }: Step,
    starts: Offsets,
    placed: RBush<Entry>,
    least: number,
    clearance: Clearance,
  ): number {
    const [offset, apart] = [new Vector3(), new Vector3()];
    let travel = least;
    for (let before = -1; before < travel; ) {
      before = travel;
      for (const [piece, start] of starts) {
        offset.copy(start).addScaledVector(direction, travel);
        let further = 0;
        for (const other of placed.search(this.spacing.pictureBoxOf(piece, offset))) {
          apart.subVectors(offset, other.offset);
          further = Math.max(further, this.spacing.travelToClear(piece, other.piece, apart, direction, clearance));
        }
        travel += further;
      }
    }
    return travel;
  }

  private entryOf(piece: Piece, offset: Vector3): Entry {
    return { ...this.spacing.pictureBoxOf(piece, offset), piece, offset };
  }
}

/** Steps of identical parts in one round and direction. None comes before a step that it leaves from or must pass. */
function batchesOf(steps: readonly Step[]): Step[][] {
  const batches: Step[][] = [];
  const batchOfPiece = new Map<Piece, number>();
  for (const round of grouped(steps, (step) => step.round).values()) {
    const latest = new Map<string, number>();
    for (const step of round) {
      const key = [step.plan.anchor.item, step.plan.pieces.length, ...step.direction].join();
      const needed = [step.host, ...step.behind.map(({ other }) => other)];
      let batch = latest.get(key) ?? -1;
      if (needed.some((piece) => (batchOfPiece.get(piece) ?? -1) >= batch)) batch = batches.push([]) - 1;
      latest.set(key, batch);
      batches[batch].push(step);
      for (const piece of step.plan.pieces) batchOfPiece.set(piece, batch);
    }
  }
  return batches;
}
