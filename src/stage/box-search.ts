import type { Box3 } from 'three';
import { BoxTree } from '../mesh/box-tree.js';

/** Its root is node 0. */
export function treeOf(boxes: readonly Box3[]): BoxTree {
  const tree = new BoxTree(Float32Array.from(boxes.flatMap(({ min, max }) => [...min, ...max])));
  tree.addNode(0, boxes.length);
  return tree;
}

/** The items whose boxes meet this one, and a few that lie beside them. */
export function itemsMeeting(tree: BoxTree, { min, max }: Box3): number[] {
  const items: number[] = [];
  const meets = (box: Float32Array, at: number): boolean =>
    box[at] <= max.x &&
    box[at + 1] <= max.y &&
    box[at + 2] <= max.z &&
    box[at + 3] >= min.x &&
    box[at + 4] >= min.y &&
    box[at + 5] >= min.z;
  tree.search(0, meets, (item) => items.push(item));
  return items;
}
