import { Box3 } from 'three';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { grouped } from '../../mesh/grouped.js';
import type { Contact } from '../contacts/contacts.js';
import type { Unit } from '../types.js';
import { bearingsIn, boughtGroups, type Evidence } from './bought.js';
import { chainsIn } from './chains.js';
import { kindsNamed } from './names.js';
import { joinSeams } from './seams.js';
import { type Branch, branchesUnder, keyOf } from './tree.js';

/**
 * Divides the bodies into what never comes apart. `listed` are the sets of bodies that the author's steps move as one.
 * They are units too, and where several lie in one that would be kept whole, they take it apart.
 */
export function unitsOf(evidence: Evidence, tree: Branch, contacts: Contact[][], listed: number[][]): Unit[] {
  const { bodies, space } = evidence;
  const bearings = bearingsIn(evidence);
  const sets = new DisjointSets(bodies.length);
  joinSeams(space, sets);
  // A model that is all one surface was split by its author.
  const surfaces = [...grouped(bodies.keys(), (body) => sets.leaderOf(body)).values()].filter(
    ({ length }) => length < bodies.length,
  );
  const bought = boughtGroups(tree, evidence).map((branch) => branch.bodies);
  const wholes = [...surfaces, ...bearings, ...chainsIn(space, contacts), ...bought];
  return divide(evidence, wholes, contacts, listed).map(unitMaker(evidence, tree, bearings));
}

function divide({ bodies }: Evidence, wholes: number[][], contacts: Contact[][], listed: number[][]): number[][] {
  const sets = new DisjointSets(bodies.length);
  const joinAll = (set: readonly number[]): void => {
    for (const body of set) sets.join(set[0], body);
  };
  const entryOf = new Map(listed.flatMap((set) => set.map((body) => [body, set] as const)));
  for (const whole of wholes) {
    const entries = new Set(whole.flatMap((body) => entryOf.get(body)?.[0] ?? []));
    const kept = whole.filter((body) => bodies[body].explode !== true && (entries.size < 2 || !entryOf.has(body)));
    // A file that holds one bearing is meant to be taken apart.
    if (whole.length < bodies.length) joinAll(kept);
  }
  for (const set of listed) joinAll(set);
  for (const [key, set] of grouped(bodies.keys(), (body) => bodies[body].keptWith)) if (key !== undefined) joinAll(set);
  for (const [body, { explode }] of bodies.entries()) {
    if (explode !== 'whole') continue;
    joinAll([body, ...contacts[body].map((other) => other.body).filter((other) => bodies[other].explode === 'whole')]);
  }
  return [...grouped(bodies.keys(), (body) => sets.leaderOf(body)).values()];
}

function unitMaker({ bodies, space, guesses }: Evidence, tree: Branch, bearings: number[][]): (set: number[]) => Unit {
  const { solids } = space;
  // Of nested groups with one content, the innermost with a name wins.
  const groups = new Map(
    branchesUnder(tree)
      .filter(({ group }) => group?.name)
      .map((branch) => [branch.bodies.join(), branch.group]),
  );
  const inBearing = new Set(bearings.flat());
  return (set) => {
    const group = set.length > 1 ? groups.get(set.join()) : undefined;
    const own = set.toSorted((a, b) => solids[b].size - solids[a].size);
    const { axis, form } = solids[own[0]];
    const name = group?.name ?? bodies[own[0]].name;
    const guess = set.length === 1 ? guesses[own[0]] : undefined;
    const isRound = form.profile?.isRound && set.every((body) => solids[own[0]].box.intersectsBox(solids[body].box));
    const isBearing = set.every((body) => inBearing.has(body)) || (isRound && kindsNamed(name).includes('bearing'));
    const kind = guess?.kind ?? (isBearing ? 'bearing' : 'part');
    return {
      type: 'unit',
      name,
      bodies: own,
      box: set.reduce((box, body) => box.union(solids[body].box), new Box3()),
      group,
      key: keyOf(set, bodies),
      kind,
      axis:
        axis && (kind !== 'part' || (guess && isRound))
          ? { ...axis, direction: axis.direction.clone().multiplyScalar(guess?.isReversed ? -1 : 1) }
          : undefined,
    };
  };
}
