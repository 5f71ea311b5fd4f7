import { Box3, Vector3 } from 'three';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { grouped } from '../../mesh/grouped.js';
import { BORDER } from '../../mesh/topology/half-edges.js';
import { topologyOf } from '../../mesh/topology/topology.js';
import { treeOf } from '../box-search.js';
import type { Piece } from './piece.js';

/** What leaves the assembly in one move: a part, or a sub-assembly, which then comes apart in its turn. */
export interface Unit {
  pieces: Piece[];
  /** Empty for what does not come apart. */
  members: Unit[];
  box: Box3;
  size: number;
  /** The parts that the scene holds in place, from which all else leaves. */
  stays?: boolean;
}

/** Boxes this near, as a share of their size, touch. */
const TOUCH = 0.01;
/** Two meshes are one surface when this share of the shorter border lies on the other, to within SAME_POINT. */
const SEAM = 0.2;
const SAME_POINT = 1e-3;

/** The whole assembly, divided by the models' trees. A group of things that lie apart is no sub-assembly. */
export function unitsOf(pieces: Piece[], size: number): Unit {
  const under = (group: Unit[], depth: number): Unit[] => {
    const children = grouped(group, ({ pieces: [{ part }] }) => (depth < 0 ? part.model : part.ancestors[depth]));
    return [...children].flatMap(([node, below]) => {
      if (node === undefined) return below;
      const members = under(below, depth + 1);
      return children.size === 1 ? members : touchingSets(members).map(joined);
    });
  };
  const fixed = pieces.filter(staysPut);
  const free = pieces.filter((piece) => !staysPut(piece));
  const loose = free.filter(({ part }) => !movesWhole(part));
  const surfaces = seamedSets(loose, size);
  const sets = [
    ...touchingSets(free.filter(({ part }) => movesWhole(part))),
    ...(surfaces[0]?.length === pieces.length ? loose.map((piece) => [piece]) : surfaces),
  ];
  const members = under(
    sets.map((set) => unitOf(set, [])),
    -1,
  );
  return joined(fixed.length > 0 ? [{ ...unitOf(fixed, []), stays: true }, ...members] : members);
}

const movesWhole = ({ rule }: Piece['part']): boolean =>
  rule.explode ? rule.explode === 'whole' : Boolean(rule.merge);

const staysPut = ({ part: { rule } }: Piece): boolean =>
  rule.offset ? !rule.offset.some(Boolean) : rule.explode === false;

/** Exporters split one surface into several meshes, by material or by size. Those meet along their borders. */
function seamedSets(pieces: readonly Piece[], size: number): Piece[][] {
  const sets = new DisjointSets(pieces.length);
  const owners = new Map<string, number>();
  const point = new Vector3();
  const borders = pieces.map(({ geometry, fromLocal }) => {
    const { positions, triangles, twins } = topologyOf(geometry);
    const vertices = new Set(triangles.filter((_, edge) => twins[edge] === BORDER));
    return [...vertices].map((vertex) =>
      point
        .fromArray(positions, 3 * vertex)
        .applyMatrix4(fromLocal)
        .divideScalar(SAME_POINT * size)
        .round()
        .toArray()
        .join(),
    );
  });
  for (const [i, keys] of borders.entries()) {
    for (const [owner, shared] of grouped(keys, (key) => owners.get(key))) {
      if (owner !== undefined && shared.length >= SEAM * Math.min(keys.length, borders[owner].length))
        sets.join(i, owner);
    }
    for (const key of keys) owners.set(key, i);
  }
  return setsOf(pieces, sets);
}

export const mainPieceOf = ({ pieces }: { pieces: Piece[] }): Piece =>
  pieces.reduce((largest, piece) => (piece.size > largest.size ? piece : largest));

/** Only a single part is bound to its axis. Several go by what they are seated on. */
export const axisOfUnit = ({ pieces }: Unit): Vector3 | undefined => (pieces.length === 1 ? pieces[0].axis : undefined);

export function touchingSets<T extends { box: Box3; size: number }>(things: readonly T[]): T[][] {
  const sets = new DisjointSets(things.length);
  treeOf(things.map(({ box, size }) => box.clone().expandByScalar(TOUCH * size))).pairs(0, 0, (a, b) =>
    sets.join(a, b),
  );
  return setsOf(things, sets);
}

function setsOf<T>(things: readonly T[], sets: DisjointSets): T[][] {
  return [...grouped(things.keys(), (i) => sets.leaderOf(i)).values()].map((set) => set.map((i) => things[i]));
}

const joined = (members: Unit[]): Unit =>
  members.length === 1
    ? members[0]
    : unitOf(
        members.flatMap(({ pieces }) => pieces),
        members,
      );

function unitOf(pieces: Piece[], members: Unit[]): Unit {
  const box = pieces.reduce((all, piece) => all.union(piece.box), new Box3());
  return { pieces, members, box, size: box.getSize(new Vector3()).length() };
}
