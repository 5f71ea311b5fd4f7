import { BoxTree } from '../box-tree.js';
import { countUp } from '../counting.js';
import { triangleOf } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';
import { triangleBoxes } from './intersections.js';
import { TriangleCrossing } from './triangle-crossing.js';

/** A curve that is steep somewhere is followed until its two sheets meet at half a degree. */
const FAINTEST_COS = Math.cos((0.5 * Math.PI) / 180);

/**
 * The segments along which shells pass through themselves, as x, y, z of both ends. `suspects` holds pairs of triangles;
 * each curve is traced from a pair that crosses, through their neighbours. Without it, all pairs are searched.
 */
export function findSelfIntersections(
  { triangles, twins, shells }: Topology,
  positions: Float32Array | Float64Array,
  suspects?: readonly number[],
): number[] {
  const soup = { positions, triangles };
  const areApart = (a: number, b: number): boolean => {
    for (let corner = 3 * a; corner < 3 * a + 3; corner++) {
      const vertex = triangles[corner];
      if (vertex === triangles[3 * b] || vertex === triangles[3 * b + 1] || vertex === triangles[3 * b + 2])
        return false;
    }
    return shells[a] === shells[b];
  };
  const steep = new TriangleCrossing(soup);
  const pairs = new Set<number>();
  const add = (a: number, b: number): unknown => pairs.add(Math.min(a, b) * shells.length + Math.max(a, b));
  const seed = (a: number, b: number): unknown => areApart(a, b) && steep.find(a, b) && add(a, b);
  if (suspects) for (let at = 0; at < suspects.length; at += 2) seed(suspects[at], suspects[at + 1]);
  else {
    const tree = new BoxTree(triangleBoxes(soup, countUp(0, shells.length)));
    const root = tree.addNode(0, shells.length);
    tree.pairs(root, root, seed);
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
    if (!areApart(a, b) || !faint.find(a, b)) continue;
    ends.push(...faint.ends);
    for (const first of around(a)) for (const second of around(b)) add(first, second);
  }
  return ends;
}
