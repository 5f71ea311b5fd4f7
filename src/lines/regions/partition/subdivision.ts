import { withRoom } from '../../grow.js';

/** The owner of what shows nothing, and of all that lies outside the window. */
export const NO_FACET = -1;

/**
 * A convex window of the picture, cut into convex cells, as half-edges. The twin of half-edge `h` is `h ^ 1`, and a cell
 * is known by any of its half-edges. A cut gives its new vertices to the neighbouring cells too, so that the cells tile
 * the window whatever the rounding.
 */
export class Subdivision {
  vertexCount = 0;
  /** x, y of each vertex. */
  points: Float64Array;
  edgeCount = 0;
  origins: Int32Array;
  nexts: Int32Array;
  /** For each half-edge, the facet that its cell shows. */
  owners: Int32Array;
  /** For each half-edge, 1 where it runs straight on from the one before, since the vertex is a neighbour's corner. */
  runsOn: Uint8Array;
  private previous: Int32Array;

  /** `corners` are x, y pairs with a positive area; half-edge 0 is the one cell. Room that is never written costs no memory. */
  constructor(corners: readonly number[], vertexRoom: number) {
    const count = corners.length / 2;
    const edgeRoom = 4 * (vertexRoom + count);
    this.points = new Float64Array(2 * (vertexRoom + count));
    this.origins = new Int32Array(edgeRoom);
    this.nexts = new Int32Array(edgeRoom);
    this.previous = new Int32Array(edgeRoom);
    this.owners = new Int32Array(edgeRoom);
    this.runsOn = new Uint8Array(edgeRoom);
    this.points.set(corners);
    this.vertexCount = count;
    for (let side = 0; side < count; side++) this.addEdge(side, (side + 1) % count, NO_FACET, NO_FACET);
    for (let side = 0; side < count; side++) {
      this.link(2 * side, 2 * ((side + 1) % count));
      this.link(2 * ((side + 1) % count) + 1, 2 * side + 1);
    }
  }

  /**
   * Cuts a cell along ax + by + c = 0, and gives the new half-edge of the positive half. A vertex within `snap` of the line
   * counts as on it. The cell must reach further than that to both sides.
   */
  cut(cell: number, a: number, b: number, c: number, snap: number): number {
    let top = cell;
    let most = -Infinity;
    let edge = cell;
    do {
      const value = this.valueAt(edge, a, b, c);
      if (value > most) {
        most = value;
        top = edge;
      }
      edge = this.nexts[edge];
    } while (edge !== cell);

    let leaving = top;
    while (this.valueAt(this.nexts[leaving], a, b, c) > snap) leaving = this.nexts[leaving];
    const firstOutside =
      this.valueAt(this.nexts[leaving], a, b, c) >= -snap ? this.nexts[leaving] : this.divide(leaving, a, b, c);
    let entering = this.previous[top];
    while (this.valueAt(entering, a, b, c) > snap) entering = this.previous[entering];
    const firstInside = this.valueAt(entering, a, b, c) >= -snap ? entering : this.divide(entering, a, b, c);

    const lastInside = this.previous[firstOutside];
    const lastOutside = this.previous[firstInside];
    const owner = this.owners[cell];
    const chord = this.addEdge(this.origins[firstOutside], this.origins[firstInside], owner, owner);
    this.runsOn[firstInside] = 0;
    this.runsOn[firstOutside] = 0;
    this.link(lastInside, chord);
    this.link(chord, firstInside);
    this.link(lastOutside, chord ^ 1);
    this.link(chord ^ 1, firstOutside);
    return chord;
  }

  give(cell: number, owner: number): void {
    const { owners, nexts } = this;
    let edge = cell;
    do {
      owners[edge] = owner;
      edge = nexts[edge];
    } while (edge !== cell);
  }

  link(edge: number, next: number): void {
    this.nexts[edge] = next;
    this.previous[next] = edge;
  }

  /** Takes out the vertices of these cells that are no cell's corner, and puts a half-edge that is left in the place of each. */
  straighten(cells: number[]): void {
    const { nexts, previous, origins, runsOn } = this;
    const heirs = new Int32Array(this.edgeCount).fill(-1);
    const heirOf = (edge: number): number => {
      let heir = edge;
      while (heirs[heir] >= 0) heir = heirs[heir];
      return heir;
    };
    for (const cell of cells) {
      const first = heirOf(cell);
      for (let edge = first, next = nexts[edge]; next !== first; next = nexts[edge]) {
        if (!runsOn[next] || !runsOn[edge ^ 1] || nexts[next ^ 1] !== (edge ^ 1)) {
          edge = next;
          continue;
        }
        origins[edge ^ 1] = origins[next ^ 1];
        runsOn[edge ^ 1] = runsOn[next ^ 1];
        this.link(edge, nexts[next]);
        this.link(previous[next ^ 1], edge ^ 1);
        heirs[next] = edge;
        heirs[next ^ 1] = edge ^ 1;
      }
    }
    for (let at = 0; at < cells.length; at++) cells[at] = heirOf(cells[at]);
  }

  /** Of ax + by + c, where a half-edge starts. */
  private valueAt(edge: number, a: number, b: number, c: number): number {
    const at = 2 * this.origins[edge];
    return a * this.points[at] + b * this.points[at + 1] + c;
  }

  /** Puts a vertex where the line crosses a half-edge, and gives the half-edge that leaves it. */
  private divide(edge: number, a: number, b: number, c: number): number {
    const twin = edge ^ 1;
    const before = this.valueAt(edge, a, b, c);
    const share = before / (before - this.valueAt(twin, a, b, c));
    const from = 2 * this.origins[edge];
    const to = 2 * this.origins[twin];
    const vertex = this.vertexCount++;
    if (2 * vertex === this.points.length) this.points = withRoom(this.points, 2 * vertex + 2);
    const { points } = this;
    points[2 * vertex] = points[from] + share * (points[to] - points[from]);
    points[2 * vertex + 1] = points[from + 1] + share * (points[to + 1] - points[from + 1]);
    const rest = this.addEdge(vertex, to / 2, this.owners[edge], this.owners[twin]);
    this.origins[twin] = vertex;
    this.runsOn[rest ^ 1] = this.runsOn[twin];
    this.runsOn[rest] = 1;
    this.runsOn[twin] = 1;
    this.link(rest, this.nexts[edge]);
    this.link(edge, rest);
    this.link(this.previous[twin], rest ^ 1);
    this.link(rest ^ 1, twin);
    return rest;
  }

  private addEdge(from: number, to: number, owner: number, twinOwner: number): number {
    const edge = this.edgeCount;
    this.edgeCount += 2;
    if (edge === this.origins.length) {
      this.origins = withRoom(this.origins, this.edgeCount);
      this.nexts = withRoom(this.nexts, this.edgeCount);
      this.previous = withRoom(this.previous, this.edgeCount);
      this.owners = withRoom(this.owners, this.edgeCount);
      this.runsOn = withRoom(this.runsOn, this.edgeCount);
    }
    this.origins[edge] = from;
    this.origins[edge + 1] = to;
    this.owners[edge] = owner;
    this.owners[edge + 1] = twinOwner;
    return edge;
  }
}
