import { nextCorner } from '../../topology/half-edges.js';
import { Edge } from '../edge.js';
import { lengthOf, type MeasuredMesh } from './measured-mesh.js';

/** A run of found edges that ends in the open is a stray dash, unless it is this share of the mesh's size or longer. */
const LEAST_LOOSE_RUN = 0.06;

/** The edges found so far, and how they join each other and the mesh's other lines. */
export class Network {
  private readonly edges: number[] = [];
  private readonly found: Uint8Array;
  /** For each vertex, how many found edges meet there; 2 more on another line. */
  private readonly degrees: Int32Array;
  /** For each vertex, the exclusive or of its found edges: where only one is left, that one. */
  private readonly links: Int32Array;

  constructor(private readonly surface: MeasuredMesh) {
    const { kinds, triangles, sourceVertices } = surface;
    this.found = new Uint8Array(kinds.length);
    this.degrees = new Int32Array(sourceVertices.length);
    this.links = new Int32Array(sourceVertices.length);
    anchorLines(triangles, kinds, this.degrees);
  }

  has(edge: number): boolean {
    return this.found[edge] === 1;
  }

  touches(vertex: number): boolean {
    return this.degrees[vertex] > 0;
  }

  add(edge: number): void {
    if (this.has(edge)) return;
    this.edges.push(edge);
    this.set(edge, 1);
  }

  /** The found edges, less the short runs that end in the open. */
  withoutLooseEnds(): number[] {
    const { degrees, links, surface } = this;
    const { triangles } = surface;
    for (let start = degrees.indexOf(1); start >= 0; start = degrees.indexOf(1, start + 1)) {
      const run: number[] = [];
      let length = 0;
      for (let vertex = start; degrees[vertex] === 1 && length < LEAST_LOOSE_RUN * surface.size; ) {
        const edge = links[vertex];
        run.push(edge);
        length += lengthOf(surface, edge);
        this.set(edge, 0);
        vertex = triangles[edge] === vertex ? triangles[nextCorner(edge)] : triangles[edge];
      }
      if (length >= LEAST_LOOSE_RUN * surface.size) for (const edge of run) this.set(edge, 1);
    }
    return this.edges.filter((edge) => this.has(edge));
  }

  private set(edge: number, isFound: 0 | 1): void {
    const { triangles, twins } = this.surface;
    this.found[edge] = this.found[twins[edge]] = isFound;
    for (let end = 0; end < 2; end++) {
      const vertex = triangles[end === 0 ? edge : nextCorner(edge)];
      this.degrees[vertex] += 2 * isFound - 1;
      this.links[vertex] ^= edge;
    }
  }
}

function anchorLines(triangles: Uint32Array, kinds: Uint8Array, degrees: Int32Array): void {
  for (let edge = 0; edge < kinds.length; edge++) {
    if (kinds[edge] !== Edge.smooth) degrees[triangles[edge]] = degrees[triangles[nextCorner(edge)]] = 2;
  }
}
