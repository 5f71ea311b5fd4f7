import { BoxTree } from '../../mesh/box-tree.js';
import { grouped } from '../../mesh/grouped.js';
import { type Path, pathWith } from './path.js';

/** Up to this many paths, trying all is quicker than a search tree. */
const FEW = 48;

/** Visible paths, then hidden ones; part by part; and within a part, always on to the nearest end. */
export function orderForPlotting(paths: Path[]): Path[] {
  const groups = grouped(paths, ({ part, hidden }) => part + (hidden ? 2 ** 30 : 0));
  const ordered: Path[] = [];
  for (const [, group] of [...groups].sort(([a], [b]) => a - b)) appendTour(group, ordered);
  return ordered;
}

function appendTour(paths: Path[], tour: Path[]): void {
  let left = paths;
  // The search slows as its tree fills with paths that are done, so it is built anew over those that are left.
  while (left.length > 0) {
    const isDone = new Uint8Array(left.length);
    const nearestEnd = endFinder(left, isDone);
    for (let steps = left.length <= FEW ? left.length : left.length >> 1; steps > 0; steps--) {
      const last = tour.at(-1)?.points ?? [0, 0, 0];
      const end = nearestEnd(last[last.length - 3], last[last.length - 2]);
      isDone[end >> 1] = 1;
      tour.push(end & 1 ? reversed(left[end >> 1]) : left[end >> 1]);
    }
    left = left.filter((_, path) => !isDone[path]);
  }
}

/** End 2p is the start of path p, and 2p + 1 its end. */
function endFinder(paths: Path[], isDone: Uint8Array): (x: number, y: number) => number {
  const boxes = new Float32Array(12 * paths.length);
  for (let end = 0; end < 2 * paths.length; end++) {
    const { points } = paths[end >> 1];
    const at = end & 1 ? points.length - 3 : 0;
    boxes[6 * end] = boxes[6 * end + 3] = points[at];
    boxes[6 * end + 1] = boxes[6 * end + 4] = points[at + 1];
  }
  const tree = paths.length > FEW ? new BoxTree(boxes.slice()) : undefined;
  tree?.addNode(0, 2 * paths.length);
  const pen = { x: 0, y: 0, nearest: -1, squared: 0 };
  const isNearer = (box: Float32Array, at: number): boolean =>
    Math.max(0, box[at] - pen.x, pen.x - box[at + 3]) ** 2 +
      Math.max(0, box[at + 1] - pen.y, pen.y - box[at + 4]) ** 2 <
    pen.squared;
  const visit = (end: number): void => {
    const squared = (boxes[6 * end] - pen.x) ** 2 + (boxes[6 * end + 1] - pen.y) ** 2;
    if (isDone[end >> 1] || squared >= pen.squared) return;
    pen.nearest = end;
    pen.squared = squared;
  };
  return (x, y) => {
    pen.x = x;
    pen.y = y;
    pen.nearest = -1;
    for (let radius = tree ? 4 : Infinity; pen.nearest < 0; radius *= 4) {
      pen.squared = radius * radius;
      if (tree) tree.search(0, isNearer, visit);
      else for (let end = 0; end < 2 * paths.length; end++) visit(end);
    }
    return pen.nearest;
  };
}

function reversed(path: Path): Path {
  const points: number[] = [];
  for (let at = path.points.length - 3; at >= 0; at -= 3)
    points.push(path.points[at], path.points[at + 1], path.points[at + 2]);
  return pathWith(path, points, path.edges.toReversed());
}
