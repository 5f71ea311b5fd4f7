import { nextCorner, triangleOf } from '../half-edges.js';
import { continuesPlane, heightAbove, isBare, type Surface } from './surface.js';

/** A large facet's width is measured on the corners that reach furthest in these directions. */
const DIRECTIONS = Array.from({ length: 8 }, (_, step) => {
  const angle = (Math.PI * (step + 0.37)) / 4;
  return [Math.cos(angle), Math.sin(angle)];
});
const LARGE_FACET = 6;

/**
 * The mesh's flat pieces: a whole plane face, one strip of a cylinder, or a lone triangle of a doubly curved face. A
 * facet goes by the number of its best shaped triangle, whose normal is the facet's.
 */
export class Facets {
  /** The facet of each triangle. */
  readonly of: Int32Array;
  /** For each triangle, the next one of its facet, or -1. The facet's own triangle is the first. */
  readonly next: Int32Array;
  private readonly corners: number[][];

  constructor(private readonly surface: Surface) {
    const { twins } = surface;
    this.of = new Int32Array(twins.length / 3).fill(-1);
    this.next = this.of.slice();
    this.corners = new Array(this.of.length);
    for (const facet of thickestFirst(surface)) {
      if (this.of[facet] >= 0) continue;
      this.of[facet] = facet;
      for (let triangle = facet, last = facet; triangle >= 0; triangle = this.next[triangle]) {
        for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
          const neighbour = triangleOf(twins[edge]);
          if (!isBare(surface, edge) || this.of[neighbour] >= 0 || !continuesPlane(surface, edge, facet)) continue;
          this.of[neighbour] = facet;
          this.next[last] = neighbour;
          last = neighbour;
        }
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

  /** Whether an edge with no line lies between two facets. */
  isBend(edge: number): boolean {
    return isBare(this.surface, edge) && this.at(edge) !== this.at(this.surface.twins[edge]);
  }

  /** How far the facet of a half-edge reaches from that edge's line. */
  widthFrom(edge: number): number {
    const { surface } = this;
    const facet = this.at(edge);
    if (this.isOneTriangle(facet)) return heightAbove(surface, edge);
    const { positions, triangles, normals } = surface;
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
    let reach = 0;
    for (const vertex of this.cornersOf(facet)) {
      const along = positions[3 * vertex] * x + positions[3 * vertex + 1] * y + positions[3 * vertex + 2] * z;
      reach = Math.max(reach, Math.abs(along - level));
    }
    return reach / Math.sqrt(x * x + y * y + z * z);
  }

  private cornersOf(facet: number): number[] {
    let corners = this.corners[facet];
    if (corners) return corners;
    corners = [];
    for (let triangle = facet; triangle >= 0; triangle = this.next[triangle]) {
      for (let k = 0; k < 3; k++) corners.push(this.surface.triangles[3 * triangle + k]);
    }
    this.corners[facet] = corners.length > 3 * LARGE_FACET ? this.extremesOf(facet, corners) : corners;
    return this.corners[facet];
  }

  private extremesOf(facet: number, corners: number[]): number[] {
    const { positions, normals } = this.surface;
    const leans = [0, 1, 2].map((axis) => Math.abs(normals[3 * facet + axis]));
    const across = leans.indexOf(Math.max(...leans));
    const [u, v] = [(across + 1) % 3, (across + 2) % 3];
    return DIRECTIONS.map(([cos, sin]) => {
      let best = 0;
      let furthest = -Infinity;
      for (const vertex of corners) {
        const reach = cos * positions[3 * vertex + u] + sin * positions[3 * vertex + v];
        if (reach <= furthest) continue;
        best = vertex;
        furthest = reach;
      }
      return best;
    });
  }
}

/** A counting sort on the exponent of each triangle's least height: a sliver's normal is too rough to found a plane. */
function thickestFirst(surface: Surface): Uint32Array {
  const ranks = new Uint8Array(surface.twins.length / 3);
  const starts = new Uint32Array(34);
  for (let triangle = 0; triangle < ranks.length; triangle++) {
    const edge = 3 * triangle;
    // Of two heights, the lesser is within a factor of two of the least of all three.
    const height = Math.min(heightAbove(surface, edge), heightAbove(surface, edge + 1));
    ranks[triangle] = Math.clz32(height / surface.tolerance);
    starts[ranks[triangle] + 1]++;
  }
  for (let rank = 1; rank < starts.length; rank++) starts[rank] += starts[rank - 1];
  const order = new Uint32Array(ranks.length);
  for (let triangle = 0; triangle < ranks.length; triangle++) order[starts[ranks[triangle]]++] = triangle;
  return order;
}
