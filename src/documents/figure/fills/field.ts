import { withRoom } from '../../../lines/grow.js';
import { Cell } from '../../../lines/regions/partition/cell.js';
import type { Facets } from '../../../lines/regions/partition/facets.js';
import type { Subdivision } from '../../../lines/regions/partition/subdivision.js';
import type { Lighting } from './lighting.js';

/** A cell is not cut to less than this width to follow the light. */
const NARROWEST_PX = 1;
/** A cut passes no nearer than this to a corner. */
const SNAP_PX = 0.01;

/** The light at the corners of cells, by half-edge. Within a cell it is taken to be linear. */
export class Field {
  /** Minus the tone, so that darker bands are higher levels. */
  shades = new Float32Array(0);
  /** x, y, z of `Lighting.gleam`. */
  gleams = new Float32Array(0);
  /** Minus the length of that, which rises toward a highlight. */
  nearness = new Float32Array(0);
  /** By cell, as `slopeOf` found them. */
  areas = new Float32Array(0);
  /** The latest that it found. */
  slopeX = 0;
  slopeY = 0;
  private readonly cell: Cell;

  constructor(
    readonly subdivision: Subdivision,
    private readonly facets: Facets,
    readonly lighting: Lighting,
  ) {
    this.cell = new Cell(subdivision);
    this.makeRoom();
  }

  light(cell: number): void {
    const { points, origins, nexts, owners, edgeCount } = this.subdivision;
    if (edgeCount > this.shades.length) this.makeRoom();
    const { lighting, shades, gleams, nearness } = this;
    const triangle = this.facets.triangles[owners[cell]];
    const isInShadow = this.facets.inShadow[owners[cell]] === 1;
    let edge = cell;
    do {
      lighting.moveTo(triangle, points[2 * origins[edge]], points[2 * origins[edge] + 1], isInShadow);
      const { x, y, z } = lighting.gleam;
      shades[edge] = -lighting.tone;
      gleams[3 * edge] = x;
      gleams[3 * edge + 1] = y;
      gleams[3 * edge + 2] = z;
      nearness[edge] = -Math.sqrt(x * x + y * y + z * z);
      edge = nexts[edge];
    } while (edge !== cell);
  }

  /** A cell's area, and the mean slope over it of a value at each half-edge's origin, by Green's theorem. */
  slopeOf(cell: number, valueAt: (edge: number) => number): void {
    const { points, origins, nexts } = this.subdivision;
    const originX = points[2 * origins[cell]];
    const base = valueAt(cell);
    let area = 0;
    let slopeX = 0;
    let slopeY = 0;
    let before = 0;
    let edge = cell;
    do {
      const from = 2 * origins[edge];
      const to = 2 * origins[edge ^ 1];
      edge = nexts[edge];
      const after = valueAt(edge) - base;
      area += (points[from] + points[to] - 2 * originX) * (points[to + 1] - points[from + 1]);
      slopeX += (before + after) * (points[to + 1] - points[from + 1]);
      slopeY -= (before + after) * (points[to] - points[from]);
      before = after;
    } while (edge !== cell);
    this.areas[cell] = area / 2;
    this.slopeX = area > 0 ? slopeX / area : 0;
    this.slopeY = area > 0 ? slopeY / area : 0;
  }

  /**
   * Halves the cells across which the light turns too far to be linear: by more than `mostTurn`, or by more than
   * `mostNearGleam` within `reach` of a highlight. Gives all the cells, lit.
   */
  refine(cells: readonly number[], mostTurn: number, reach: number, mostNearGleam: number): number[] {
    const done: number[] = [];
    const pending = [...cells];
    const firstNew = this.subdivision.edgeCount;
    for (let cell = pending.pop(); cell !== undefined; cell = pending.pop()) {
      this.lightIfCut(cell, firstNew);
      const first = this.farthestFrom(cell, cell);
      const second = this.farthestFrom(cell, first);
      const turn = Math.sqrt(this.apart(first, second));
      const isNear = Math.min(-this.nearness[first], -this.nearness[second]) - turn < reach;
      const chord = turn > (isNear ? mostNearGleam : mostTurn) ? this.halve(cell, first, second) : -1;
      if (chord < 0) done.push(cell);
      else pending.push(chord, chord ^ 1);
    }
    if (done.length > cells.length) for (const cell of done) this.lightIfCut(cell, firstNew);
    return done;
  }

  /** A cut gives new corners to the neighbours too. */
  private lightIfCut(cell: number, firstNew: number): void {
    const { nexts } = this.subdivision;
    let edge = nexts[cell];
    while (edge !== cell && edge < firstNew) edge = nexts[edge];
    if (edge >= firstNew) this.light(cell);
  }

  private halve(edge: number, first: number, second: number): number {
    const { gleams, cell, subdivision } = this;
    const [x, y, z] = [0, 1, 2].map((axis) => gleams[3 * second + axis] - gleams[3 * first + axis]);
    this.slopeOf(edge, (own) => x * gleams[3 * own] + y * gleams[3 * own + 1] + z * gleams[3 * own + 2]);
    const length = Math.hypot(this.slopeX, this.slopeY);
    const [a, b] = [this.slopeX / length, this.slopeY / length];
    cell.load(edge);
    cell.measure(a, b, 0);
    if (!(cell.most - cell.least > 2 * NARROWEST_PX)) return -1;
    return subdivision.cut(edge, a, b, -(cell.least + cell.most) / 2, SNAP_PX);
  }

  private farthestFrom(cell: number, from: number): number {
    const { nexts } = this.subdivision;
    let farthest = cell;
    let most = -1;
    let edge = cell;
    do {
      const apart = this.apart(edge, from);
      if (apart > most) {
        farthest = edge;
        most = apart;
      }
      edge = nexts[edge];
    } while (edge !== cell);
    return farthest;
  }

  /** Squared. */
  private apart(a: number, b: number): number {
    const { gleams } = this;
    return (
      (gleams[3 * a] - gleams[3 * b]) ** 2 +
      (gleams[3 * a + 1] - gleams[3 * b + 1]) ** 2 +
      (gleams[3 * a + 2] - gleams[3 * b + 2]) ** 2
    );
  }

  private makeRoom(): void {
    this.shades = withRoom(this.shades, Math.ceil(1.25 * this.subdivision.edgeCount));
    this.nearness = withRoom(this.nearness, this.shades.length);
    this.areas = withRoom(this.areas, this.shades.length);
    this.gleams = withRoom(this.gleams, 3 * this.shades.length);
  }
}
