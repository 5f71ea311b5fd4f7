import { sortByKey } from '../../counting.js';
import { nextCorner, previousCorner, triangleOf } from '../../topology/half-edges.js';
import { continuesPlane, heightAbove, isBare, type MeasuredMesh } from './measured-mesh.js';

/** The width of a facet with more corners is measured on those that reach furthest in this many directions. */
const MOST_CORNERS = 8;
const ANGLES = Float64Array.from({ length: MOST_CORNERS }, (_, step) => (2 * Math.PI * (step + 0.37)) / MOST_CORNERS);
const COSINES = ANGLES.map(Math.cos);
const SINES = ANGLES.map(Math.sin);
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
  /** Facet `f` lists `corners` from `starts[f]` to `ends[f]`. */
  private readonly corners: Uint32Array;
  private readonly starts: Uint32Array;
  private readonly ends: Uint32Array;

  constructor(private readonly surface: MeasuredMesh) {
    const count = surface.twins.length / 3;
    this.of = new Int32Array(count).fill(-1);
    this.next = this.of.slice();
    this.corners = new Uint32Array(3 * count);
    this.starts = new Uint32Array(count);
    this.ends = new Uint32Array(count);
    const { order } = sortByKey(thinnessRanks(surface), RANKS);
    for (let k = 0, listed = 0; k < count; k++) if (this.of[order[k]] < 0) listed = this.grow(order[k], listed);
  }

  /** Gathers a facet about its first triangle, and lists its corners from `start` on. Gives where they end. */
  private grow(facet: number, start: number): number {
    const { surface, of, next, corners } = this;
    const { triangles, twins } = surface;
    let end = start;
    for (let k = 0; k < 3; k++) corners[end++] = triangles[3 * facet + k];
    of[facet] = facet;
    for (let triangle = facet, last = facet; triangle >= 0; triangle = next[triangle]) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (!isBare(surface, edge)) continue;
        const neighbour = triangleOf(twins[edge]);
        if (of[neighbour] >= 0 || !continuesPlane(surface, edge, facet)) continue;
        of[neighbour] = facet;
        next[last] = neighbour;
        last = neighbour;
        corners[end++] = triangles[previousCorner(twins[edge])];
      }
    }
    if (end - start > MOST_CORNERS) {
      corners.set(extremesOf(surface, facet, corners.subarray(start, end)), start);
      end = start + MOST_CORNERS;
    }
    this.starts[facet] = start;
    this.ends[facet] = end;
    return end;
  }

  /** The facet that a half-edge belongs to. */
  at(edge: number): number {
    return this.of[triangleOf(edge)];
  }

  isOneTriangle(facet: number): boolean {
    return this.next[facet] < 0;
  }

  /** Whether an edge with no line lies between two facets. */
  isBend(edge: number): boolean {
    return isBare(this.surface, edge) && this.at(edge) !== this.at(this.surface.twins[edge]);
  }

  /** How far the facet of a half-edge reaches from that edge's line. */
  widthFrom(edge: number): number {
    const facet = this.at(edge);
    const { positions, triangles, normals } = this.surface;
    const a = 3 * triangles[edge];
    const b = 3 * triangles[nextCorner(edge)];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    // At right angles to the edge, within the facet.
    const x = uy * normals[3 * facet + 2] - uz * normals[3 * facet + 1];
    const y = uz * normals[3 * facet] - ux * normals[3 * facet + 2];
    const z = ux * normals[3 * facet + 1] - uy * normals[3 * facet];
    const level = positions[a] * x + positions[a + 1] * y + positions[a + 2] * z;
    const { corners, starts, ends } = this;
    let support = 0;
    for (let at = starts[facet]; at < ends[facet]; at++) {
      const corner = 3 * corners[at];
      support = Math.max(
        support,
        Math.abs(positions[corner] * x + positions[corner + 1] * y + positions[corner + 2] * z - level),
      );
    }
    return support / Math.sqrt(x * x + y * y + z * z);
  }
}

function extremesOf({ positions, normals }: MeasuredMesh, facet: number, corners: Uint32Array): Uint32Array {
  const x = Math.abs(normals[3 * facet]);
  const y = Math.abs(normals[3 * facet + 1]);
  const z = Math.abs(normals[3 * facet + 2]);
  const across = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
  const u = (across + 1) % 3;
  const v = (across + 2) % 3;
  const extremes = new Uint32Array(MOST_CORNERS);
  for (let direction = 0; direction < MOST_CORNERS; direction++) {
    const cos = COSINES[direction];
    const sin = SINES[direction];
    let furthest = -Infinity;
    for (let at = 0; at < corners.length; at++) {
      const support = cos * positions[3 * corners[at] + u] + sin * positions[3 * corners[at] + v];
      if (support <= furthest) continue;
      extremes[direction] = corners[at];
      furthest = support;
    }
  }
  return extremes;
}

/** By the exponent of each triangle's least height, thickest first: a sliver's normal is too rough to found a plane. */
function thinnessRanks(surface: MeasuredMesh): Uint32Array {
  const ranks = new Uint32Array(surface.twins.length / 3);
  for (let triangle = 0; triangle < ranks.length; triangle++) {
    const edge = 3 * triangle;
    // Of two heights, the lesser is within a factor of two of the least of all three.
    const height = Math.min(heightAbove(surface, edge), heightAbove(surface, edge + 1));
    ranks[triangle] = Math.clz32(height / surface.tolerance);
  }
  return ranks;
}
