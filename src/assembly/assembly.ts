import type { Vector3 } from 'three';
import { addTo, grouped } from '../mesh/grouped.js';
import type { TaskOptions } from '../spec/resolver.js';
import { type Contact, contactsIn } from './contacts/contacts.js';
import { Space } from './contacts/space.js';
import type { Body, Group, Unit } from './types.js';
import { type Fastening, fasteningsOf } from './units/joints.js';
import { guessKind } from './units/kinds.js';
import { likenessesOf } from './units/likeness.js';
import { kindsNamed } from './units/names.js';
import { type Branch, branchesUnder, treeOf } from './units/tree.js';
import { unitsOf } from './units/units.js';

/** The lines that the search for a good order may spend. A count, unlike a clock, gives one plan on any machine. */
const EFFORT = { free: 2e6, perBody: 3000 };
const FEWEST_IN_ROW = 3;

/** All that is known of the product before any order is chosen. */
export class Assembly {
  readonly space: Space;
  readonly tree: Branch;
  /** For each body. */
  readonly contacts: Contact[][];
  readonly likenesses: number[];
  /** The likenesses of which there are enough for a row. */
  readonly common: Set<number>;
  readonly units: Unit[];
  /** For each body. */
  readonly unitOf: Unit[] = [];
  readonly fastenings: Fastening[];
  /** The joint of a screw or a pin, or the one on which a unit rides. */
  readonly jointOf = new Map<Unit, Fastening>();
  /** The joints that hold each unit. */
  readonly jointsOn = new Map<Unit, Fastening[]>();
  /** What each unit touches, or shares a hole with. */
  readonly links = new Map<Unit, Set<Unit>>();
  /** How many bodies each group of the tree holds. */
  readonly countIn: Map<Group | undefined, number>;
  /** It counts from here on, or fine meshes would have spent it on their contacts. */
  private readonly budget: number;

  constructor(
    readonly bodies: readonly Body[],
    readonly up: Vector3,
    listed: number[][],
    { signal, onProgress }: TaskOptions,
  ) {
    const space = new Space(bodies);
    this.space = space;
    this.tree = treeOf(bodies);
    this.countIn = new Map(branchesUnder(this.tree).map((branch) => [branch.group, branch.bodies.length]));
    this.likenesses = likenessesOf(space.solids);
    const alike = [...grouped(this.likenesses, (likeness) => likeness).values()];
    this.common = new Set(alike.filter(({ length }) => length >= FEWEST_IN_ROW).flat());
    this.contacts = contactsIn(space, (body) => {
      signal?.throwIfAborted();
      onProgress?.(body / bodies.length);
    });
    const evidence = {
      bodies,
      space,
      guesses: space.solids.map(({ form, id }) => guessKind(form.profile, kindsNamed(bodies[id].name))),
    };
    this.units = unitsOf(evidence, this.tree, this.contacts, listed);
    for (const unit of this.units) {
      for (const body of unit.bodies) this.unitOf[body] = unit;
      this.links.set(unit, new Set());
    }
    for (const [body, contacts] of this.contacts.entries())
      for (const other of contacts) this.link(this.unitOf[body], this.unitOf[other.body]);
    this.fastenings = fasteningsOf(this.units, {
      ...evidence,
      unitOf: this.unitOf,
      touching: (unit) => this.linksOf(unit),
    });
    for (const joint of this.fastenings) {
      this.jointOf.set(joint.fastener, joint);
      for (const unit of joint.stack) this.link(joint.fastener, unit);
      for (const unit of joint.holds) addTo(this.jointsOn, unit, joint);
    }
    for (const joint of this.fastenings) {
      for (const unit of joint.riders) {
        if (this.jointOf.has(unit)) addTo(this.jointsOn, unit, joint);
        else this.jointOf.set(unit, joint);
      }
    }
    this.budget = space.effort + EFFORT.free + EFFORT.perBody * bodies.length;
  }

  /** Once it is, few directions are tried, the first step that is possible is taken, and a deadlock is simply forced. */
  get isHurried(): boolean {
    return this.space.effort > this.budget;
  }

  linksOf(unit: Unit): Set<Unit> {
    return this.links.get(unit) as Set<Unit>;
  }

  sizeOf(unit: Unit): number {
    return this.space.solids[unit.bodies[0]].size;
  }

  private link(a: Unit, b: Unit): void {
    if (a === b) return;
    this.linksOf(a).add(b);
    this.linksOf(b).add(a);
  }
}
