import { BoxTree } from '../box-tree.js';
import { countUp } from '../counting.js';
import { triangleOf } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';
import { meanMeetings, triangleBoxes } from './intersections.js';
import { TriangleCrossing } from './triangle-crossing.js';

/** A curve that is steep somewhere is followed until its two sheets meet at half a degree. */
const FAINTEST_COS = Math.cos((0.5 * Math.PI) / 180);

/** Long slivers meet so many boxes that a whole search would take quadratic time. */
const MOST_MEETINGS = 100;

type Positions = Float32Array | Float64Array;

/** Every pair of triangles of one shell that cross, or nothing when the search would be too dear. */
export function crossingPairs(topology: Topology, positions: Positions): number[] | undefined {
  const soup = { positions, triangles: topology.triangles };
  const boxes = triangleBoxes(soup, countUp(0, topology.shells.length));
  if (meanMeetings(boxes) > MOST_MEETINGS) return undefined;
  const [tree, crossing] = [new BoxTree(boxes), new TriangleCrossing(soup)];
  const root = tree.addNode(0, topology.shells.length);
  const pairs: number[] = [];
  tree.pairs(root, root, (a, b) => areApart(topology, a, b) && crossing.find(a, b) && pairs.push(a, b));
  return pairs;
}

/**
 * The segments along which shells pass through themselves, as x, y, z of both ends. `suspects` holds pairs of triangles;
 * each curve is traced from a pair that crosses, through their neighbours.
 */
export function traceSelfIntersections(
  topology: Topology,
  positions: Positions,
  suspects: readonly number[],
): number[] {
  const { triangles, twins, shells } = topology;
  const soup = { positions, triangles };
  const steep = new TriangleCrossing(soup);
  const pairs = new Set<number>();
  const add = (a: number, b: number): unknown => pairs.add(Math.min(a, b) * shells.length + Math.max(a, b));
  for (let at = 0; at < suspects.length; at += 2) {
    if (areApart(topology, suspects[at], suspects[at + 1]) && steep.find(suspects[at], suspects[at + 1]))
      add(suspects[at], suspects[at + 1]);
  }

  const faint = new TriangleCrossing(soup, FAINTEST_COS);
  const around = (triangle: number): number[] => [
    triangle,
    ...Array.from(
      twins.subarray(3 * triangle, 3 * triangle + 3).filter((twin) => twin >= 0),
      triangleOf,
    ),
  ];
  const ends: number[] = [];
  for (const pair of pairs) {
    const [a, b] = [Math.floor(pair / shells.length), pair % shells.length];
    if (!areApart(topology, a, b) || !faint.find(a, b)) continue;
    ends.push(...faint.ends);
    for (const first of around(a)) for (const second of around(b)) add(first, second);
  }
  return ends;
}

/** Whether two triangles are of one shell and share no vertex. */
function areApart({ triangles, shells }: Topology, a: number, b: number): boolean {
  for (let corner = 3 * a; corner < 3 * a + 3; corner++) {
    const vertex = triangles[corner];
    if (vertex === triangles[3 * b] || vertex === triangles[3 * b + 1] || vertex === triangles[3 * b + 2]) return false;
  }
  return shells[a] === shells[b];
}
