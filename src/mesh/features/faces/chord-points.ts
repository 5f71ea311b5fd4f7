import { Line3, Vector3 } from 'three';
import { distance } from '../../measure/extent.js';
import { nextCorner, previousCorner } from '../../topology/half-edges.js';
import type { Measures } from '../measures.js';

const MOST_NEIGHBOURS = 12;
const MOST_STEPS = 8;
const FLAT_COS = 1 - 1e-7;
const UNTRIED = -2;
const NONE = -1;

interface Edges extends Measures {
  positions: Float32Array;
  triangles: Uint32Array;
  twins: Int32Array;
  tolerance: number;
}

const [line, point, foot] = [new Line3(), new Vector3(), new Vector3()];
/** The neighbours of the vertex in hand, and the unit vector towards each. */
const around = new Uint32Array(MOST_NEIGHBOURS + 1);
const ways = new Float64Array(3 * MOST_NEIGHBOURS + 3);

/**
 * Some tessellators, and all booleans on meshes, split a chord at a point that is on the chord and not on the surface.
 * Such a vertex is in line between two of its neighbours, and the ends of that line stand for it.
 */
export class ChordPoints {
  /** For each vertex: a corner at it, and the two neighbours between which it lies. */
  private readonly corners: Uint32Array;
  private readonly pairs: Int32Array;

  constructor(private readonly mesh: Edges) {
    const { positions, triangles, unpaired } = mesh;
    this.corners = new Uint32Array(positions.length / 3);
    this.pairs = new Int32Array(2 * this.corners.length).fill(UNTRIED);
    const { corners } = this;
    for (let corner = triangles.length - 1; corner > 0; corner--) corners[triangles[corner]] = corner;
    // On a rim, the way round a vertex must start at the rim.
    for (const edge of unpaired) corners[triangles[nextCorner(edge)]] = nextCorner(edge);
  }

  /** One end, 0 or 1, of the chord that a vertex splits, or the vertex itself. */
  endOf(vertex: number, side: number): number {
    const { pairs } = this;
    if (!this.splits(vertex)) return vertex;
    let [before, end] = [vertex, pairs[2 * vertex + side]];
    for (let step = 0; step < MOST_STEPS && this.splits(end); step++) {
      const way = pairs[2 * end] === before ? 1 : pairs[2 * end + 1] === before ? 0 : NONE;
      if (way === NONE) break;
      [before, end] = [end, pairs[2 * end + way]];
    }
    return end;
  }

  nearerEndOf(vertex: number): number {
    if (!this.splits(vertex)) return vertex;
    const { positions } = this.mesh;
    const [first, second] = [this.endOf(vertex, 0), this.endOf(vertex, 1)];
    return distance(positions, vertex, first) < distance(positions, vertex, second) ? first : second;
  }

  splits(vertex: number): boolean {
    if (this.pairs[2 * vertex] === UNTRIED) this.findPair(vertex);
    return this.pairs[2 * vertex] !== NONE;
  }

  private findPair(vertex: number): void {
    const { pairs } = this;
    const { positions, tolerance } = this.mesh;
    const count = this.listNeighbours(vertex);
    let [first, second, leastCos] = [0, 0, -0.9999];
    for (let a = 3; a < 3 * count; a += 3) {
      for (let b = 0; b < a; b += 3) {
        const cosine = ways[a] * ways[b] + ways[a + 1] * ways[b + 1] + ways[a + 2] * ways[b + 2];
        if (!(cosine < leastCos)) continue;
        first = a / 3;
        second = b / 3;
        leastCos = cosine;
      }
    }
    pairs[2 * vertex] = NONE;
    if (first === second) return;
    line.start.fromArray(positions, 3 * around[first]);
    line.end.fromArray(positions, 3 * around[second]);
    if (line.closestPointToPoint(point.fromArray(positions, 3 * vertex), false, foot).distanceTo(point) > tolerance)
      return;
    pairs[2 * vertex] = around[first];
    pairs[2 * vertex + 1] = around[second];
  }

  /** Leaves out those within planes and strips, which are most of a large fan. */
  private listNeighbours(vertex: number): number {
    const { triangles, twins, cosines } = this.mesh;
    const first = this.corners[vertex];
    let count =
      twins[previousCorner(first)] < 0
        ? this.list(0, previousCorner(first), vertex, triangles[previousCorner(first)])
        : 0;
    for (let edge = first, step = 0; count < MOST_NEIGHBOURS && step < 8 * MOST_NEIGHBOURS; step++) {
      if (cosines[edge] < FLAT_COS) count = this.list(count, edge, vertex, triangles[nextCorner(edge)]);
      if (twins[edge] < 0) break;
      edge = nextCorner(twins[edge]);
      if (edge === first) break;
    }
    return count;
  }

  private list(count: number, edge: number, vertex: number, neighbour: number): number {
    const { positions, lengths } = this.mesh;
    around[count] = neighbour;
    for (let axis = 0; axis < 3; axis++)
      ways[3 * count + axis] = (positions[3 * neighbour + axis] - positions[3 * vertex + axis]) / lengths[edge];
    return count + 1;
  }
}
