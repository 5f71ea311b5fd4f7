import { Vector3 } from 'three';
import { nextCorner, previousCorner, triangleOf } from '../half-edges.js';
import { isBare, type Surface } from './surface.js';

export const MOST_FACETS = 5;
const MOST_TRIANGLES = 24;
/** Off the middle, where the cut would run through the corners of symmetrical triangles. */
const CUT_AT = 0.47;

/** A cut at right angles to an edge, through the first few facets beyond it. One object serves for every edge. */
export class Profile {
  /** How many facets were crossed. The cut stops at a line. */
  count = 0;
  /** Across each facet. */
  readonly widths = new Float64Array(MOST_TRIANGLES);
  /** By how many radians the surface turns about the edge's direction on entering each facet. */
  readonly turns = new Float64Array(MOST_TRIANGLES);

  /** The corners of the crossed triangles lie on the true surface. They are noted as seen along the edge. */
  cornerCount = 0;
  /** How far each corner lies beyond the edge in the plane of the near facet, and how far above that plane. */
  readonly runs = new Float64Array(MOST_TRIANGLES);
  readonly rises = new Float64Array(MOST_TRIANGLES);
  /** On which side of the cut each corner lies: 1 or 2. */
  readonly sides = new Uint8Array(MOST_TRIANGLES);

  private readonly along = new Vector3();
  private readonly onward = new Vector3();
  private readonly upward = new Vector3();
  private readonly origin = new Vector3();
  private readonly entry = new Vector3();
  private readonly apex = new Vector3();
  private readonly other = new Vector3();
  private readonly normal = new Vector3();

  constructor(
    readonly surface: Surface,
    private readonly facetOf: (triangle: number) => number,
    private readonly mostFacets: number = MOST_FACETS,
  ) {}

  /** Cuts from a half-edge into the triangle across it, and onward. */
  cut(edge: number): this {
    const { triangles, twins } = this.surface;
    const { along, entry, apex, other, facetOf } = this;
    let facet = facetOf(triangleOf(edge));
    this.startAt(edge, facet);
    for (let step = 0, leaving = edge, slope = 0; step < MOST_TRIANGLES; step++) {
      if (!isBare(this.surface, leaving)) break;
      const entered = twins[leaving];
      if (facetOf(triangleOf(entered)) !== facet) {
        if (this.count === this.mostFacets) break;
        facet = facetOf(triangleOf(entered));
        const nextSlope = this.slopeOf(facet);
        this.turns[this.count] = nextSlope - slope;
        this.widths[this.count++] = 0;
        slope = nextSlope;
      }
      const apexSide = this.read(apex, triangles[previousCorner(entered)]).dot(along);
      this.runs[step] = apex.dot(this.onward);
      this.rises[step] = apex.dot(this.upward);
      this.sides[this.cornerCount++] = apexSide > 0 ? 1 : 2;
      const leavesByStart = apexSide > 0 !== this.read(other, triangles[entered]).dot(along) > 0;
      leaving = leavesByStart ? previousCorner(entered) : nextCorner(entered);
      if (!leavesByStart) this.read(other, triangles[leaving]);
      const exit = apex.lerp(other, apexSide / (apexSide - other.dot(along)) || 0);
      this.widths[this.count - 1] += exit.distanceTo(entry);
      entry.copy(exit);
    }
    return this;
  }

  private startAt(edge: number, facet: number): void {
    const { positions, triangles, normals } = this.surface;
    const { along, onward, upward, origin } = this;
    origin.fromArray(positions, 3 * triangles[edge]);
    origin.addScaledVector(this.read(along, triangles[nextCorner(edge)]), CUT_AT);
    onward.crossVectors(along.normalize(), upward.fromArray(normals, 3 * facet)).normalize();
    upward.crossVectors(onward, along);
    this.entry.set(0, 0, 0);
    this.count = this.cornerCount = 0;
  }

  private read(target: Vector3, vertex: number): Vector3 {
    return target.fromArray(this.surface.positions, 3 * vertex).sub(this.origin);
  }

  private slopeOf(facet: number): number {
    const normal = this.normal.fromArray(this.surface.normals, 3 * facet);
    return Math.atan2(-normal.dot(this.onward), normal.dot(this.upward));
  }
}
