import { sortByKey } from '../../counting.js';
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

  constructor(private readonly mesh: MeasuredMesh) {
    const count = mesh.areas.length;
    this.of = new Int32Array(count).fill(-1);
    this.next = this.of.slice();
    const { order } = sortByKey(thinnessRanks(mesh), RANKS);
    for (let k = 0; k < count; k++) if (this.of[order[k]] < 0) this.grow(order[k]);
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
function thinnessRanks({ areas, lengths, tolerance }: MeasuredMesh): Uint32Array {
  const ranks = new Uint32Array(areas.length);
  for (let triangle = 0; triangle < ranks.length; triangle++) {
    const longest = Math.max(lengths[3 * triangle], lengths[3 * triangle + 1], lengths[3 * triangle + 2]);
    ranks[triangle] = Math.clz32(areas[triangle] / longest / tolerance);
  }
  return ranks;
}
