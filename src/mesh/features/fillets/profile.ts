import { nextCorner, previousCorner, triangleOf } from '../../topology/half-edges.js';
import { isBare, type MeasuredMesh } from './measured-mesh.js';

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

  /** Three unit vectors: along the edge, onward in the plane of the near facet, and up from it. Then the cut's start. */
  private readonly frame = new Float64Array(12);
  /** Where in the frame the ends of the edge that the cut has come to lie, the one behind the cut's plane first. */
  private readonly ends = new Float64Array(6);

  /** Without `facetOfTriangle`, each triangle is a facet. */
  constructor(
    readonly surface: MeasuredMesh,
    private readonly facetOfTriangle: Int32Array | undefined,
    private readonly mostFacets: number = MOST_FACETS,
  ) {}

  /** Cuts from a half-edge into the triangle across it, and onward. */
  cut(edge: number): this {
    const { positions, triangles, twins, normals } = this.surface;
    const { frame, ends } = this;
    let facet = this.facetAt(edge);
    this.startAt(edge, facet);
    /** The vertex at the first of `ends`. */
    let behind = triangles[edge];
    let run = 0;
    let rise = 0;
    for (let step = 0, leaving = edge, slope = 0; step < MOST_TRIANGLES; step++) {
      if (!isBare(this.surface, leaving)) break;
      const entered = twins[leaving];
      if (this.facetAt(entered) !== facet) {
        if (this.count === this.mostFacets) break;
        facet = this.facetAt(entered);
        const at = 3 * facet;
        const nextSlope = Math.atan2(
          -(normals[at] * frame[3] + normals[at + 1] * frame[4] + normals[at + 2] * frame[5]),
          normals[at] * frame[6] + normals[at + 1] * frame[7] + normals[at + 2] * frame[8],
        );
        this.turns[this.count] = nextSlope - slope;
        this.widths[this.count++] = 0;
        slope = nextSlope;
      }
      const apex = triangles[previousCorner(entered)];
      const x = positions[3 * apex] - frame[9];
      const y = positions[3 * apex + 1] - frame[10];
      const z = positions[3 * apex + 2] - frame[11];
      const side = x * frame[0] + y * frame[1] + z * frame[2];
      const isAhead = side > 0;
      // The apex takes the place of the end on its own side.
      const end = isAhead ? 3 : 0;
      ends[end] = side;
      ends[end + 1] = this.runs[step] = x * frame[3] + y * frame[4] + z * frame[5];
      ends[end + 2] = this.rises[step] = x * frame[6] + y * frame[7] + z * frame[8];
      this.sides[this.cornerCount++] = isAhead ? 1 : 2;
      leaving = isAhead === (triangles[entered] === behind) ? previousCorner(entered) : nextCorner(entered);
      if (!isAhead) behind = apex;
      const share = ends[0] / (ends[0] - ends[3]);
      const stepRun = ends[1] + share * (ends[4] - ends[1]) - run;
      const stepRise = ends[2] + share * (ends[5] - ends[2]) - rise;
      this.widths[this.count - 1] += Math.sqrt(stepRun * stepRun + stepRise * stepRise);
      run += stepRun;
      rise += stepRise;
    }
    return this;
  }

  private facetAt(edge: number): number {
    const triangle = triangleOf(edge);
    return this.facetOfTriangle ? this.facetOfTriangle[triangle] : triangle;
  }

  private startAt(edge: number, facet: number): void {
    const { positions, triangles, normals } = this.surface;
    const { frame, ends } = this;
    const a = 3 * triangles[edge];
    const b = 3 * triangles[nextCorner(edge)];
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = uy * normals[3 * facet + 2] - uz * normals[3 * facet + 1];
    const vy = uz * normals[3 * facet] - ux * normals[3 * facet + 2];
    const vz = ux * normals[3 * facet + 1] - uy * normals[3 * facet];
    const length = Math.sqrt(ux * ux + uy * uy + uz * uz);
    const breadth = Math.sqrt(vx * vx + vy * vy + vz * vz) || 1;
    frame[0] = ux / length;
    frame[1] = uy / length;
    frame[2] = uz / length;
    frame[3] = vx / breadth;
    frame[4] = vy / breadth;
    frame[5] = vz / breadth;
    frame[6] = (vy * uz - vz * uy) / (length * breadth);
    frame[7] = (vz * ux - vx * uz) / (length * breadth);
    frame[8] = (vx * uy - vy * ux) / (length * breadth);
    frame[9] = positions[a] + CUT_AT * ux;
    frame[10] = positions[a + 1] + CUT_AT * uy;
    frame[11] = positions[a + 2] + CUT_AT * uz;
    ends[0] = -CUT_AT * length;
    ends[3] = (1 - CUT_AT) * length;
    ends[1] = ends[2] = ends[4] = ends[5] = 0;
    this.count = this.cornerCount = 0;
  }
}
