import { Box3, Vector3 } from 'three';
import { BoxTree } from '../../geometry/box-tree.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { grouped } from '../../geometry/grouped.js';
import type { Piece } from './piece.js';

/** What leaves the assembly in one move: a part, or a sub-assembly, which then comes apart in its turn. */
export interface Unit {
  pieces: Piece[];
  /** Empty for a single part. */
  members: Unit[];
  box: Box3;
  size: number;
}

/** Boxes this near, as a share of their size, touch. */
const TOUCH = 0.01;

/** The whole assembly, divided by the models' trees. A group of things that lie apart is no sub-assembly. */
export function unitsOf(pieces: Piece[]): Unit {
  const under = (group: Piece[], depth: number): Unit[] => {
    const children = grouped(group, ({ part }) => (depth < 0 ? part.model : part.ancestors[depth]));
    return [...children].flatMap(([node, below]) => {
      if (node === undefined)
        return below.map((piece) => ({ pieces: [piece], members: [], box: piece.box, size: piece.size }));
      const members = under(below, depth + 1);
      return children.size === 1 ? members : touchingSets(members).map(joined);
    });
  };
  return joined(under(pieces, -1));
}

export function touchingSets<T extends { box: Box3; size: number }>(things: readonly T[]): T[][] {
  const sets = new DisjointSets(things.length);
  treeOf(things.map(({ box, size }) => box.clone().expandByScalar(TOUCH * size))).pairs(0, 0, (a, b) =>
    sets.join(a, b),
  );
  return [...grouped(things.keys(), (i) => sets.leaderOf(i)).values()].map((set) => set.map((i) => things[i]));
}

export function treeOf(boxes: readonly Box3[]): BoxTree {
  const tree = new BoxTree(Float32Array.from(boxes.flatMap(({ min, max }) => [...min, ...max])));
  tree.addNode(0, boxes.length);
  return tree;
}

function joined(members: Unit[]): Unit {
  if (members.length === 1) return members[0];
  const box = members.reduce((all, member) => all.union(member.box), new Box3());
  return { pieces: members.flatMap(({ pieces }) => pieces), members, box, size: box.getSize(new Vector3()).length() };
}
