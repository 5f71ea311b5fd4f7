import { Vector3 } from 'three';
import type { Move, Unit } from '../../assembly/types.js';
import type { Vec3 } from '../../spec/parameters.js';
import type { Planned } from '../build/planned.js';
import type { Pose } from '../build/poser.js';
import type { Trails } from '../trails/trails.js';
import { trailsByHand } from './by-hand.js';
import { ExplosionGraph } from './graph.js';
import { Layout, offsetIn } from './layout.js';
import { type ExplodeTarget, fillPage, type PageFill } from './page-fill.js';
import { swellingOf } from './pile.js';
import { Spacing, type Tolerance } from './spacing.js';
import { alikeCopies, washersAtHeads } from './wishes.js';

/**
 * From none, to the most that is still plain to read. Large plates may overlap at a corner sooner than small parts.
 * `worth` is how many times as large it must let the parts be drawn.
 */
const TOLERANCES: (Tolerance & { worth: number })[] = [
  { worth: 1, backdrop: Infinity, heldBackdrop: Infinity, hidden: [0, 0] },
  { worth: 1.22, backdrop: 60, heldBackdrop: 5, hidden: [0, 0.12] },
  { worth: 1.6, backdrop: 8, heldBackdrop: 5, hidden: [0.1, 0.15] },
];

/** An exploded view for one camera. It is laid out once, and posed at any amount. */
export class Explosion {
  /** Each body's own nudge or that which it follows, in the latest pose. */
  nudges: (Vec3 | undefined)[] = [];
  #swelling?: Vector3[];
  #planned?: { graph: ExplosionGraph; layout: Layout };
  #fill?: PageFill;
  #isLaidOut = false;

  /** `amount` is the one that it is laid out for. */
  constructor(
    private readonly planned: Planned,
    private readonly trails: Trails,
    private readonly target: ExplodeTarget,
    private readonly amount: number,
  ) {}

  /** The camera's upward direction, if a long chain is to be turned. */
  get up(): Vector3 | undefined {
    return this.#fill?.up;
  }

  get isFolded(): boolean {
    return Boolean(this.#fill?.fold ?? this.#fill?.up);
  }

  /** The way that a body has left its seat, by itself or else with its sub-assembly. */
  directionOf(body: number): Vector3 | undefined {
    const { graph, layout } = this.#planned ?? {};
    // A sub-assembly's own moves were laid out before the move of the whole.
    const move = [...(layout?.travels.keys() ?? [])].find(
      (own) => graph?.matings.has(own) && own.piece.bodies.includes(body),
    );
    if (!move) return this.#swelling?.[body].clone().normalize();
    return move.path.length > 1 ? move.path[0].clone().sub(move.path[1]).normalize() : move.direction;
  }

  /** 1 takes the parts just clear of each other; 0 leaves only the offsets that the scene gives. */
  poseAt(amount: number): Pose {
    if (amount > 0 && !this.#isLaidOut) this.#layOut();
    const share = amount / Math.max(1, this.amount);
    const pose = this.#unfolded(share, Math.min(amount, 1));
    const folded = this.#fill?.fold?.apply(pose, share) ?? pose;
    return { ...folded, trails: folded.trails.concat(trailsByHand(this.planned)) };
  }

  #layOut(): void {
    const { planned, target, amount } = this;
    this.#isLaidOut = true;
    if (planned.shown.filter(Boolean).length < 2 || !(planned.size > 0)) return;
    this.#swelling = swellingOf(planned)?.map((move) => move.multiplyScalar(Math.max(1, amount)));
    if (this.#swelling) return;
    const { plan } = planned;
    const graph = new ExplosionGraph(plan, (body) => planned.shapeOf(body));
    const spacing = new Spacing(planned, target.view.back, target.isFixed);
    const tried = TOLERANCES.slice(0, spacing.mindsPicture ? undefined : 1).map((tolerance) => {
      const layout = new Layout({ plan, graph, spacing, tolerance });
      return { layout, cost: layout.heightIn(target.aspect) * tolerance.worth };
    });
    let { layout } = tried.reduce((best, other) => (other.cost < best.cost ? other : best));
    for (const wishesOf of [washersAtHeads, alikeCopies]) layout = layout.with(wishesOf(layout, plan));
    // Merely stretching every offset could drive one part into another.
    if (amount > 1) layout = layout.with([...layout.travels].map(([move, travel]) => [move, amount * travel]));
    this.#planned = { graph, layout };
    const isSteered = planned.parts.some(({ rule }) => rule.offset || rule.explode === false);
    if (amount >= 1 && !isSteered) this.#fill = fillPage(planned, this.#unfolded(1, 0), target);
  }

  /** `share` is of the moves that were laid out, and `nudged` of the scene's nudges. */
  #unfolded(share: number, nudged: number): Pose {
    const { parts } = this.planned;
    const offsets = parts.map((_, body) => this.#swelling?.[body].clone().multiplyScalar(share) ?? new Vector3());
    const nudges = parts.map(({ rule }) => rule.nudge);
    const { graph, layout } = this.#planned ?? {};
    const hosted = new Set<Unit>();
    for (const [unit, { offset, host }] of layout?.placements ?? []) {
      const moved = offset.clone().multiplyScalar(share);
      const [hostBody] = host?.bodies ?? [];
      if (layout && host) {
        hosted.add(unit);
        moved.addScaledVector(offsetIn(layout.placements, host), -share).add(offsets[hostBody]);
      }
      for (const body of unit.bodies) {
        const { offset: given } = parts[body].rule;
        offsets[body] = given ? new Vector3(...given) : moved.clone();
        // A cover's screws follow its nudge. If all followed that of the base, nothing would change.
        if (host && hosted.has(host) && !given) nudges[body] ??= nudges[hostBody];
      }
    }
    for (const [body, { rule }] of parts.entries()) {
      if (rule.offset) offsets[body].set(...rule.offset);
      offsets[body].addScaledVector(new Vector3(...(nudges[body] ?? [])), nudged);
    }
    this.nudges = nudges;
    if (!graph || share === 0) return { offsets, trails: [] };
    const cornersOf = ({ path }: Move): Vector3[] =>
      path.slice(1).map((corner) => corner.clone().multiplyScalar(share));
    const matingOf = (move: Move): ReturnType<typeof graph.matings.get> => graph.matings.get(move);
    return { offsets, trails: this.trails.of([...graph.matings.keys()], { offsets, cornersOf, matingOf }) };
  }
}
