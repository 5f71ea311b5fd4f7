import { triangleOf } from '../half-edges.js';
import { continuesPlane, heightAbove, isBare, offsetFrom, type Surface } from './surface.js';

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
  private readonly extremes = new Map<number, number[]>();

  constructor(private readonly surface: Surface) {
    const { twins } = surface;
    this.of = new Int32Array(twins.length / 3).fill(-1);
    this.next = this.of.slice();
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
    let width = 0;
    let triangle = facet;
    for (let count = 0; triangle >= 0 && count < LARGE_FACET; triangle = this.next[triangle], count++) {
      for (let k = 0; k < 3; k++)
        width = Math.max(width, offsetFrom(surface, edge, surface.triangles[3 * triangle + k]));
    }
    if (triangle < 0) return width;
    for (const vertex of this.extremesOf(facet)) width = Math.max(width, offsetFrom(surface, edge, vertex));
    return width;
  }

  private extremesOf(facet: number): number[] {
    let extremes = this.extremes.get(facet);
    if (extremes) return extremes;
    const { positions, triangles, normals } = this.surface;
    const leans = [0, 1, 2].map((axis) => Math.abs(normals[3 * facet + axis]));
    const across = leans.indexOf(Math.max(...leans));
    const [u, v] = [(across + 1) % 3, (across + 2) % 3];
    extremes = DIRECTIONS.map(([cos, sin]) => {
      let best = 0;
      let furthest = -Infinity;
      for (let triangle = facet; triangle >= 0; triangle = this.next[triangle]) {
        for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
          const reach = cos * positions[3 * triangles[corner] + u] + sin * positions[3 * triangles[corner] + v];
          if (reach <= furthest) continue;
          best = triangles[corner];
          furthest = reach;
        }
      }
      return best;
    });
    this.extremes.set(facet, extremes);
    return extremes;
  }
}

/** A counting sort on the exponent of each triangle's least height: a sliver's normal is too rough to found a plane. */
function thickestFirst(surface: Surface): Uint32Array {
  const ranks = new Uint8Array(surface.twins.length / 3);
  const starts = new Uint32Array(34);
  for (let triangle = 0; triangle < ranks.length; triangle++) {
    const edge = 3 * triangle;
    const height = Math.min(heightAbove(surface, edge), heightAbove(surface, edge + 1), heightAbove(surface, edge + 2));
    ranks[triangle] = Math.clz32(height / surface.tolerance);
    starts[ranks[triangle] + 1]++;
  }
  for (let rank = 1; rank < starts.length; rank++) starts[rank] += starts[rank - 1];
  const order = new Uint32Array(ranks.length);
  for (let triangle = 0; triangle < ranks.length; triangle++) order[starts[ranks[triangle]]++] = triangle;
  return order;
}
