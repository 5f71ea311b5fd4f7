import type { Vector3 } from 'three';
import { grouped } from '../../mesh/grouped.js';
import type { Assembly } from '../assembly.js';
import { groupedByTree } from '../order/groups.js';
import { connectedSets, type Draft, draftOf, type Entry, type SetStep, unitsIn } from '../order/pieces.js';
import type { Body, GivenMove, GivenStep, Piece, Unit } from '../types.js';
import { matchUnits } from './copies.js';

/** The sets of bodies that the author's entries move as one, but for those that stand for a sub-assembly. */
export function listedSets(steps: readonly GivenStep[]): number[][] {
  const seen = new Set<number>();
  return steps
    .flatMap(({ add }) => add.map(({ bodies = [] }) => bodies))
    .filter((bodies) => {
      const isNew = bodies.length > 0 && !bodies.some((body) => seen.has(body));
      if (isNew) for (const body of bodies) seen.add(body);
      return isNew;
    });
}

export const labelOf = (piece: Piece, bodies: readonly Body[]): string =>
  `"${piece.type === 'unit' && !piece.group ? (bodies[piece.bodies[0]].selector ?? piece.name) : piece.name}"`;

/** What is wrong with one of the author's steps, whose number in the plan is not yet known. */
export interface Slip {
  given: number;
  text: string;
}

/** The product, with the author's steps and sub-assemblies in it. */
export function draftProduct(steps: readonly GivenStep[], assembly: Assembly, slips: Slip[]): Draft {
  const reader = new Reader(steps, assembly, slips);
  for (const name of new Set(steps.map(({ builds }) => builds))) if (name) reader.build(name);
  const setSteps = reader.stepsOf(undefined);
  const loose = groupedByTree(
    assembly.units.filter((unit) => !reader.outermost.has(unit)),
    assembly,
  );
  const members = [...new Set(reader.outermost.values()), ...loose];
  return Object.assign(draftOf(members, '', assembly), { setSteps });
}

class Reader {
  /** For each unit that is listed, the largest piece that holds it so far. */
  readonly outermost = new Map<Unit, Piece>();
  private readonly added = new Set<Piece>();
  private readonly builds = new Map<string, Draft[]>();
  private readonly listed: Set<number>;

  constructor(
    private readonly steps: readonly GivenStep[],
    private readonly assembly: Assembly,
    private readonly slips: Slip[],
  ) {
    this.listed = new Set(listedSets(steps).flat());
  }

  /** The copies of a sub-assembly. One that would hold itself has none yet. */
  build(name: string): Draft[] {
    if (this.builds.has(name)) return this.builds.get(name) as Draft[];
    this.builds.set(name, []);
    const steps = this.stepsOf(name);
    const copies = this.splitIntoCopies(name, steps).map((setSteps) => {
      const members = setSteps.flatMap(({ entries }) => entries.map(({ piece }) => piece));
      const draft = draftOf([...members, ...this.newcomersTo(members)], name, this.assembly);
      for (const unit of draft.units) this.outermost.set(unit, draft);
      return Object.assign(draft, { setSteps, isGiven: true });
    });
    for (const copy of copies) copy.copies = copies;
    this.builds.set(name, copies);
    return copies;
  }

  stepsOf(name: string | undefined): SetStep[] {
    return [...this.steps.entries()]
      .filter(([, { builds }]) => (builds || undefined) === name)
      .map(([given, { add }]) => ({ given, entries: add.flatMap((move) => this.entriesOf(move, given)) }));
  }

  private entriesOf(move: GivenMove, step: number): Entry[] {
    const { unitOf, bodies } = this.assembly;
    const units = (move.bodies ?? []).map((body) => unitOf[body]);
    const copies = move.build === undefined ? [] : this.build(move.build);
    const named = copies.filter((_, at) => (move.copy ?? at) === at);
    if (move.build !== undefined && named.length === 0 && copies.length !== 1)
      this.slips.push({ given: step, text: `adds "${move.build}", which no other step builds` });
    const pieces = new Set([...named, ...units.map((unit) => this.outermost.get(unit) ?? unit)]);
    return [...pieces].flatMap((piece) => {
      if (this.added.has(piece)) {
        this.slips.push({ given: step, text: `adds ${labelOf(piece, bodies)} a second time, which is left out` });
        return [];
      }
      this.added.add(piece);
      for (const unit of unitsIn(piece)) this.outermost.set(unit, piece);
      return [{ piece, path: pathOf(move) }];
    });
  }

  /** Each step lists one copy's parts after another's, or else the copies are told by their lying apart. */
  private splitIntoCopies(name: string, steps: SetStep[]): SetStep[][] {
    const pieces = steps.flatMap(({ entries }) => entries.map(({ piece }) => piece));
    if (pieces.length === 0) return [];
    const count = this.steps
      .flatMap(({ add }) => add)
      .reduce((most, { build, copy = 0 }) => (build === name ? Math.max(most, copy + 1) : most), 1);
    const inTurn = grouped(
      steps.flatMap(({ entries }) =>
        entries.map(({ piece }, at) => ({ piece, copy: Math.floor((at * count) / entries.length) })),
      ),
      ({ copy }) => copy,
    );
    const apart = connectedSets(pieces, this.assembly);
    const areAlike = (sets: Piece[][]): boolean => {
      const [first, ...others] = sets.map((set) => draftOf(set, name, this.assembly));
      return others.length > 0 && others.every((other) => matchUnits(first, other, this.assembly));
    };
    const listedInTurn = [...inTurn.values()].map((set) => set.map(({ piece }) => piece));
    const isWhole = (set: Piece[]): boolean => connectedSets(set, this.assembly).length === 1;
    const sets =
      [listedInTurn, apart].find((own) => own.every(isWhole) && areAlike(own)) ??
      (count > 1 && apart.length === count ? apart : [pieces]);
    return sets.map((set) => {
      const own = new Set(set);
      return steps.map(({ entries, given }) => ({ given, entries: entries.filter(({ piece }) => own.has(piece)) }));
    });
  }

  /** Unlisted parts that touch a sub-assembly and nothing else, or that the file groups with it. */
  private newcomersTo(members: Piece[]): Unit[] {
    const { assembly } = this;
    const own = new Set(members.flatMap(unitsIn));
    const isNew = (unit: Unit): boolean =>
      !own.has(unit) && !this.outermost.has(unit) && !unit.bodies.some((body) => this.listed.has(body));
    const groupsOf = (unit: Unit) => assembly.bodies[unit.bodies[0]].groups;
    const group = groupsOf([...own][0]).findLast((shared) => [...own].every((unit) => groupsOf(unit).includes(shared)));
    const isOwnGroup =
      group && (assembly.countIn.get(group) as number) < Math.min(assembly.bodies.length, 2 * own.size);
    const largest = Math.max(...members.map((piece) => assembly.space.solids[piece.bodies[0]].size));
    const found: Unit[] = [];
    for (const unit of own) {
      for (const other of assembly.linksOf(unit)) {
        if (!isNew(other)) continue;
        const joint = assembly.jointOf.get(other);
        const isInner = joint
          ? joint.holds.every((held) => own.has(held)) && (own.has(joint.fastener) || isNew(joint.fastener))
          : (isOwnGroup && groupsOf(other).includes(group)) ||
            (assembly.sizeOf(other) < largest && [...assembly.linksOf(other)].every((linked) => own.has(linked)));
        if (isInner) own.add(found[found.push(other) - 1]);
      }
    }
    return found;
  }
}

/** Without legs of no length. */
export function pathOf({ from, via = [] }: GivenMove): Vector3[] | undefined {
  const stops = [...(from ? [from] : []), ...via];
  const path = stops.filter((stop, at) => (at + 1 < stops.length ? !stop.equals(stops[at + 1]) : stop.lengthSq() > 0));
  return path.length > 0 ? path : undefined;
}
