import { Box3, MathUtils, Vector3 } from 'three';
import { BoxTree } from '../../mesh/box-tree.js';
import { addTo } from '../../mesh/grouped.js';
import type { Form } from '../shape/form.js';
import type { Body } from '../types.js';
import { type Direction, Directions } from './directions.js';
import { type Encounter, encounter, NOTHING, type Probed, slackBetween } from './encounter.js';
import { Probe } from './probe.js';
import { Projection } from './projection.js';
import { Solid } from './solid.js';

export type IsThere = (body: number) => boolean;

/** A body in the way of some that move. */
export interface Obstacle extends Encounter {
  body: number;
}

/** Lines for a pair, from a speck to two parts as large as the whole. Past so many bodies, each gets fewer. */
const LINES = [24, 192] as const;
const FULL_CARE_BODIES = 400;
const FEWEST_LINES = 8;
/** In lines: what any search or comparison costs, and each triangle of a projection. */
const SWEEP_EFFORT = 30;
const TRIANGLE_EFFORT = 0.3;
/** A snag stops less than this share of the outline, between parts sunk by less than that share of the smaller. */
const SNAG = 0.05;
const MOST_SUNK = 0.03;

/** The bodies at their seats, and what each meets of the others. All that is measured is remembered. */
export class Space {
  readonly solids: Solid[];
  readonly directions = new Directions();
  readonly box = new Box3();
  readonly size: number;
  /** The work done so far, in lines sent through a pair of meshes, or their like. */
  effort = 0;
  private readonly tree: BoxTree;
  private readonly projections = new Map<Form, Projection[]>();
  private readonly probes = new Map<number, Probed>();
  private readonly encounters = new Map<Direction, Map<number, Encounter[]>>();
  private readonly encountersOffSeat = new Map<string, Encounter[]>();

  constructor(bodies: readonly Body[]) {
    this.solids = bodies.map((body, id) => new Solid(id, body));
    for (const { box } of this.solids) this.box.union(box);
    this.size = this.box.getSize(new Vector3()).length();
    this.tree = new BoxTree(Float32Array.from(this.solids.flatMap(({ box }) => this.centred(box))));
    this.tree.addNode(0, bodies.length);
  }

  probeOf(body: number, { forward }: Direction): Probed {
    const key = forward.id * this.solids.length + body;
    const solid = this.solids[body];
    const probed = this.probes.get(key) ?? { solid, probe: new Probe(solid, forward, this.projectionOf) };
    this.probes.set(key, probed);
    return probed;
  }

  /** Copies of a part that lie alike share one. */
  private readonly projectionOf = (form: Form, along: Vector3): Projection => {
    const known = this.projections.get(form)?.find(({ frame }) => Math.abs(frame[0].dot(along)) > 1 - 1e-9);
    if (known) return known;
    const projection = new Projection(form, along);
    addTo(this.projections, form, projection);
    this.effort += TRIANGLE_EFFORT * (form.triangles.length / 3);
    return projection;
  };

  /** What a body meets of another, from its seat or from an offset. */
  between(mover: number, other: number, direction: Direction, offset?: Vector3): Encounter {
    const { forward } = direction;
    const side = direction === forward ? 0 : 1;
    if (offset) {
      const key = [mover, other, forward.id, ...offset].join();
      if (!this.encountersOffSeat.has(key))
        this.encountersOffSeat.set(key, this.measure(mover, other, forward, offset));
      return (this.encountersOffSeat.get(key) as Encounter[])[side];
    }
    if (mover > other) return this.between(other, mover, direction.opposite);
    const known = this.encounters.get(forward) ?? new Map<number, Encounter[]>();
    const key = mover * this.solids.length + other;
    if (!known.has(key)) this.encounters.set(forward, known.set(key, this.measure(mover, other, forward)));
    return (known.get(key) as Encounter[])[side];
  }

  /** Whether two bodies cannot be drawn apart along any of these axes. */
  areLocked(body: number, other: number, axes: readonly Vector3[]): boolean {
    return axes.every((axis) => {
      const direction = this.directions.of(axis);
      return [direction, direction.opposite].every((own) => this.between(body, other, own).room < Infinity);
    });
  }

  /** The first thing that stops the bodies. The search ends at any within `enough`, and looks no further than `limit`. */
  firstObstacle(
    movers: readonly number[],
    direction: Direction,
    isThere: IsThere,
    { offset, enough = 0, limit = Infinity }: { offset?: Vector3; enough?: number; limit?: number } = {},
  ): Obstacle | undefined {
    let first: Obstacle | undefined;
    for (const { mover, body, distance } of this.pairsAhead(movers, direction, isThere, offset)) {
      if (distance >= (first?.room ?? limit)) break;
      const found = this.between(mover, body, direction, offset);
      if (found.room < (first?.room ?? limit)) first = { ...found, body };
      if (first && first.room <= enough) break;
    }
    return first;
  }

  /** All that the bodies would pass through, from about the nearest, once for each mover. */
  *obstacles(movers: readonly number[], direction: Direction, isThere: IsThere): Generator<Obstacle> {
    for (const { mover, body } of this.pairsAhead(movers, direction, isThere)) {
      const found = this.between(mover, body, direction);
      if (found.room < Infinity) yield { ...found, body };
    }
  }

  /** The bodies whose boxes meet this one. */
  bodiesMeeting(box: Box3): number[] {
    return this.inPath(box, new Vector3(), (body) => this.solids[body].box.intersectsBox(box)).sort((a, b) => a - b);
  }

  private pairsAhead(movers: readonly number[], direction: Direction, isThere: IsThere, offset?: Vector3) {
    const pairs: { mover: number; body: number; distance: number }[] = [];
    const travel = direction.vector.clone().multiplyScalar(4 * this.size);
    for (const mover of movers) {
      const { box } = this.solids[mover];
      const [back, front] = this.solids[mover]
        .spanOf(direction)
        .map((end) => end + (offset?.dot(direction.vector) ?? 0));
      for (const body of this.inPath(offset ? box.clone().translate(offset) : box, travel, isThere)) {
        const [near, far] = this.solids[body].spanOf(direction);
        if (far > back) pairs.push({ mover, body, distance: Math.max(0, near - front) });
      }
    }
    this.effort += SWEEP_EFFORT * movers.length + pairs.length;
    return pairs.sort((a, b) => a.distance - b.distance || a.body - b.body);
  }

  /** The bodies whose boxes a moving box meets, and a few beside them. */
  private inPath(box: Box3, travel: Vector3, isThere: IsThere): number[] {
    const [ends, steps] = [this.centred(box), travel.toArray()];
    const meets = (node: ArrayLike<number>, at: number): boolean => {
      let from = 0;
      let to = 1;
      for (let k = 0; k < 3; k++) {
        const near = node[at + k] - ends[k + 3];
        const far = node[at + k + 3] - ends[k];
        if (steps[k] === 0 && (near > 0 || far < 0)) return false;
        if (steps[k] === 0) continue;
        from = Math.max(from, Math.min(near / steps[k], far / steps[k]));
        to = Math.min(to, Math.max(near / steps[k], far / steps[k]));
      }
      return from <= to;
    };
    const found: number[] = [];
    this.tree.search(0, meets, (body) => isThere(body) && found.push(body));
    return found;
  }

  /** Measured from a corner of the whole, since the tree holds single floats, and grown by their rounding. */
  private centred({ min, max }: Box3): number[] {
    const margin = 1e-6 * this.size;
    return [...min.clone().sub(this.box.min).subScalar(margin), ...max.clone().sub(this.box.min).addScalar(margin)];
  }

  private measure(mover: number, other: number, forward: Direction, offset?: Vector3): Encounter[] {
    const [a, b] = [this.solids[mover], this.solids[other]];
    const [own, others] = [a.extentAlong(forward), b.extentAlong(forward)];
    const overlap = (k: number, shift = 0): number =>
      Math.min(own[k + 1] + shift, others[k + 1]) - Math.max(own[k] + shift, others[k]);
    const narrowest = Math.min(overlap(0, offset?.dot(forward.u)), overlap(2, offset?.dot(forward.v)));
    const slack = slackBetween(a, b);
    if (!(narrowest > slack)) return [NOTHING, NOTHING];
    const care = Math.min(1, FULL_CARE_BODIES / this.solids.length);
    const lines = care * MathUtils.lerp(...LINES, Math.min(1, Math.min(a.size, b.size) / this.size));
    const count = Math.max(FEWEST_LINES, Math.round(lines));
    this.effort += SWEEP_EFFORT + 3 * count;
    const along = (axis: Direction, own: number): Encounter[] =>
      encounter(this.probeOf(mover, axis), this.probeOf(other, axis), axis, { count, slack: own, offset });
    const found = along(forward, slack);
    const isSnagged = found.some(({ room, blocked }) => room < Infinity && blocked < SNAG * overlap(0) * overlap(2));
    if (offset || !isSnagged || found[0].overlap <= slack) return found;
    // A face that is sunk a little into another snags on the rims of its holes, by no more than it is sunk.
    const [small, large] = a.size < b.size ? [a, b] : [b, a];
    const sunk = Math.min(...large.frame.map((axis) => along(this.directions.of(axis).forward, slack)[0].overlap));
    return sunk > slack && sunk < MOST_SUNK * small.size ? along(forward, sunk) : found;
  }
}
