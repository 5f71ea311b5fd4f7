import { Edge } from '../../mesh/features/edge.js';
import { nextCorner, triangleOf } from '../../mesh/topology/half-edges.js';
import type { Topology } from '../../mesh/topology/topology.js';
import type { View } from '../view.js';

/** No facet of a wall that is seen edge-on leans further, as the sine of its angle. */
const MOST_LEAN = 0.25;
/** The mean width on screen of what lies between such a wall's silhouettes, in tolerances: twice a chord's height. */
const WIDEST_FOLD = 100;

/**
 * The triangles of the smooth walls that run along the view, such as a cross-drilled hole's. Their facets lean either
 * way, since the two rims have different chords, and would cut each rim into scraps. `screen` holds the mesh's vertices.
 */
export function edgeOnWalls(
  { triangles, twins }: Topology,
  kinds: Uint8Array,
  facings: Int8Array,
  screen: Float64Array,
  view: View,
): number[] {
  const walls: number[] = [];
  /** The search that came to each triangle. */
  const seenBy = new Uint32Array(twins.length / 3);

  function wallAround(first: number, search: number): number[] {
    const wall = [first];
    seenBy[first] = search;
    let [areaOnScreen, foldLength] = [0, 0];
    for (const triangle of wall) {
      const a = 3 * triangles[3 * triangle];
      const b = 3 * triangles[3 * triangle + 1];
      const c = 3 * triangles[3 * triangle + 2];
      const ux = screen[b] - screen[a];
      const uy = screen[b + 1] - screen[a + 1];
      const uz = screen[b + 2] - screen[a + 2];
      const vx = screen[c] - screen[a];
      const vy = screen[c + 1] - screen[a + 1];
      const vz = screen[c + 2] - screen[a + 2];
      const onScreen = Math.abs(ux * vy - uy * vx);
      const whole = Math.sqrt((uy * vz - uz * vy) ** 2 + (uz * vx - ux * vz) ** 2 + onScreen ** 2);
      if (onScreen > MOST_LEAN * whole) return [];
      areaOnScreen += onScreen / 2;
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (kinds[edge] !== Edge.smooth || twins[edge] < 0) continue;
        const neighbour = triangleOf(twins[edge]);
        if (facings[neighbour] > facings[triangle]) {
          const [from, to] = [3 * triangles[edge], 3 * triangles[nextCorner(edge)]];
          foldLength += Math.hypot(screen[to] - screen[from], screen[to + 1] - screen[from + 1]);
        }
        if (seenBy[neighbour] === search) continue;
        // An earlier search of this patch has failed.
        if (seenBy[neighbour] !== 0) return [];
        seenBy[neighbour] = search;
        wall.push(neighbour);
      }
    }
    return areaOnScreen <= WIDEST_FOLD * view.tolerancePx * foldLength ? wall : [];
  }

  for (let triangle = 0; triangle < seenBy.length; triangle++) {
    // Of two facings that differ, the greater is not that of a back.
    if (facings[triangle] < 0) continue;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3 && seenBy[triangle] === 0; edge++) {
      if (kinds[edge] !== Edge.smooth || twins[edge] < 0 || facings[triangleOf(twins[edge])] >= facings[triangle])
        continue;
      for (const member of wallAround(triangle, edge + 1)) walls.push(member);
    }
  }
  return walls;
}
