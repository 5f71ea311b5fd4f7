import { countUp, sortByKey } from '../../counting.js';
import { DisjointSets } from '../../disjoint-sets.js';
import { previousCorner, triangleOf } from '../../topology/half-edges.js';
import { cosineBetween, type MeasuredMesh, riseOf } from './measured-mesh.js';

/** However thin they are, triangles that meet at more than this are not in one plane. */
export const FLAT_COS = Math.cos((0.4 * Math.PI) / 180);
/** What `Math.clz32` can give. */
const RANKS = 33;

/**
 * The mesh's flat pieces: a whole plane face, one strip of a cylinder, or a lone triangle of a doubly curved face. A
 * facet goes by the number of its best shaped triangle, whose normal is the facet's.
 */
export class Facets {
  /** The facet of each triangle. */
  readonly of: Int32Array;
  /** For each triangle, the next one of its facet, or -1. The facet's own triangle is the first. */
  readonly next: Int32Array;

  /** Triangles that are not `wanted` get no facet. With each of them, all that lie flat beside it must be wanted too. */
  constructor(
    private readonly mesh: MeasuredMesh,
    wanted: Uint32Array = countUp(0, mesh.areas.length),
  ) {
    this.of = new Int32Array(mesh.areas.length).fill(-1);
    this.next = this.of.slice();
    const { order } = sortByKey(thinnessRanks(mesh, wanted), RANKS);
    for (let k = 0; k < order.length; k++) if (this.of[wanted[order[k]]] < 0) this.grow(wanted[order[k]]);
  }

  private grow(facet: number): void {
    const { mesh, of, next } = this;
    const { triangles, twins, cosines, tolerance } = mesh;
    of[facet] = facet;
    for (let triangle = facet, last = facet; triangle >= 0; triangle = next[triangle]) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (cosines[edge] < FLAT_COS) continue;
        const neighbour = triangleOf(twins[edge]);
        if (of[neighbour] >= 0 || cosineBetween(mesh, facet, neighbour) < FLAT_COS) continue;
        if (Math.abs(riseOf(mesh, triangles[previousCorner(twins[edge])], triangles[edge], facet)) > tolerance)
          continue;
        of[neighbour] = facet;
        next[last] = neighbour;
        last = neighbour;
      }
    }
  }

  /** The facet that a half-edge belongs to. */
  at(edge: number): number {
    return this.of[triangleOf(edge)];
  }

  isOneTriangle(facet: number): boolean {
    return this.next[facet] < 0;
  }

  /** Whether a facet has more triangles than this. */
  exceeds(facet: number, count: number): boolean {
    let triangle = facet;
    for (let k = 0; k < count && triangle >= 0; k++) triangle = this.next[triangle];
    return triangle >= 0;
  }

  /** The triangles of some facets. */
  trianglesOf(facets: number[]): number[] {
    const triangles: number[] = [];
    for (const facet of facets) {
      for (let triangle = facet; triangle >= 0; triangle = this.next[triangle]) triangles.push(triangle);
    }
    return triangles;
  }

  /** Whether a half-edge lies on the outline of its facet. */
  isOutline(edge: number): boolean {
    const twin = this.mesh.twins[edge];
    return twin < 0 || this.at(edge) !== this.at(twin);
  }
}

/** By the exponent of each triangle's least height, thickest first: a sliver's normal is too rough to found a plane. */
function thinnessRanks({ areas, lengths, tolerance }: MeasuredMesh, triangles: Uint32Array): Uint32Array {
  const ranks = new Uint32Array(triangles.length);
  for (let k = 0; k < ranks.length; k++) {
    const triangle = triangles[k];
    const longest = Math.max(lengths[3 * triangle], lengths[3 * triangle + 1], lengths[3 * triangle + 2]);
    ranks[k] = Math.clz32(areas[triangle] / longest / tolerance);
  }
  return ranks;
}

/**
 * Of the regions that hang together by flat edges, those that could hold a facet of this area, and those beside a single
 * triangle that is as large. In an assembly they are few.
 */
export function trianglesOfLargeFlats({ twins, cosines, areas }: MeasuredMesh, leastArea: number): Uint32Array {
  const regions = new DisjointSets(areas.length);
  for (let edge = 0; edge < twins.length; edge++) {
    if (cosines[edge] >= FLAT_COS && twins[edge] < edge) regions.join(triangleOf(edge), triangleOf(twins[edge]));
  }
  const leaders = regions.leaders();
  const sums = new Float64Array(areas.length);
  for (let triangle = 0; triangle < areas.length; triangle++) {
    sums[leaders[triangle]] += areas[triangle];
    if (areas[triangle] < leastArea) continue;
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
      if (twins[edge] >= 0) sums[leaders[triangleOf(twins[edge])]] = Infinity;
  }
  const wanted: number[] = [];
  for (let triangle = 0; triangle < areas.length; triangle++)
    if (sums[leaders[triangle]] >= leastArea) wanted.push(triangle);
  return Uint32Array.from(wanted);
}
