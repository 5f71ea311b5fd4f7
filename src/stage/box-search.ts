import type { Box3 } from 'three';
import { BoxTree } from '../mesh/box-tree.js';

/** Its root is node 0. */
export function treeOf(boxes: readonly Box3[]): BoxTree {
  const tree = new BoxTree(Float32Array.from(boxes.flatMap(({ min, max }) => [...min, ...max])));
  tree.addNode(0, boxes.length);
  return tree;
}

/** The items whose boxes meet this one, and a few that lie beside them. */
export function itemsMeeting(tree: BoxTree, box: Box3): number[] {
  const items: number[] = [];
  const meets = (nodes: Float32Array, at: number): boolean => nodeMeets(nodes, at, box);
  tree.search(0, meets, (item) => items.push(item));
  return items;
}

/** Whether the box of a tree's node, which starts at `at`, meets this one. */
export function nodeMeets(nodes: Float32Array, at: number, { min, max }: Box3): boolean {
  return (
    nodes[at] <= max.x &&
    nodes[at + 1] <= max.y &&
    nodes[at + 2] <= max.z &&
    nodes[at + 3] >= min.x &&
    nodes[at + 4] >= min.y &&
    nodes[at + 5] >= min.z
  );
}
