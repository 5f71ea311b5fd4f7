import { Vector3 } from 'three';
import { nextCorner, triangleOf } from '../../../topology/half-edges.js';
import { CrossCut } from '../cross-cut.js';
import { type MeasuredMesh, stepOf } from '../measured-mesh.js';
import type { Arc } from './arcs.js';
import { Primitive } from './primitive.js';
import { refine } from './refine.js';

const MOST_TRIANGLES = 24;
const MOST_POINTS = 4;
/** A vertex is a new point of the profile when it lies this many times as far out as the one before. */
const SPACING = 1.15;
/** The first point lies at least this many tolerances out, or its direction would be mostly rounding. */
const LEAST_FIRST = 20;
/** A guess is worth refining if it misses by less than this share of its profile's sag, or this many tolerances. */
const GUESS = { sag: 0.01, tolerances: 4 };
/** A circle must rise this many tolerances over its chord, or any gentle curve would pass for one. */
const LEAST_SAG = 8;
/** Of an arc's vertices, this many are enough to hold its axis. */
const ARC_VERTICES = 6;
/** As a share of the tube's radius, or in radians: a torus or cone this near a sphere or cylinder is first tried as one. */
export const NEARLY = 0.02;

/** A primitive, and the vertices that it was fitted to. */
export interface Seed {
  primitive: Primitive;
  vertices: number[];
}

const [base, along, across, up, point] = Array.from({ length: 5 }, () => new Vector3());

/**
 * Proposes a primitive for the triangles that lie beyond a half-edge. Seen along a cylinder's ruling, or turned about
 * an axis into one plane, their vertices fall on the profile however irregular the triangles are.
 */
export class Seeds {
  private readonly cut: CrossCut;
  /** The vertices that the cut has met, and where they lie in the profile's plane, from the half-edge. */
  private readonly met = new Uint32Array(MOST_TRIANGLES);
  private readonly xs = new Float64Array(MOST_TRIANGLES);
  private readonly ys = new Float64Array(MOST_TRIANGLES);
  /** The places in `met` of the distinct points. */
  private readonly points = new Uint32Array(MOST_POINTS);
  private pointCount = 0;
  private metCount = 0;
  private centreX = 0;
  private centreY = 0;

  /** `owners` is negative for each triangle that is still free. */
  constructor(
    private readonly mesh: MeasuredMesh,
    private readonly owners: Int32Array,
  ) {
    this.cut = new CrossCut(mesh);
  }

  /** A cylinder of which the half-edge is a ruling, through at least so many points beyond it. */
  alongRuling(edge: number, leastPoints = 3): Seed | undefined {
    const { positions, triangles, normals } = this.mesh;
    stepOf(this.mesh, edge, along).normalize();
    across.crossVectors(up.fromArray(normals, 3 * triangleOf(edge)), along);
    base.fromArray(positions, 3 * triangles[edge]);
    this.trace(edge, undefined, MOST_POINTS);
    for (let count = this.pointCount; count >= leastPoints; count--) {
      if (!this.fitProfileCircle(count)) continue;
      point.copy(base).addScaledVector(across, this.centreX).addScaledVector(up, this.centreY);
      const primitive = new Primitive('cylinder', point, along);
      primitive.offset = Math.hypot(this.centreX, this.centreY);
      return this.refined(primitive, edge, this.points[count - 1] + 1, []);
    }
    return undefined;
  }

  /** A sphere or torus of which the arc, on which the half-edge lies, is a parallel. */
  roundFrom(edge: number, arc: Arc): Seed | undefined {
    this.trace(edge, arc, MOST_POINTS);
    for (let count = this.pointCount; count >= 2; count--) {
      if (!this.fitProfileCircle(count)) continue;
      const ringRadius = arc.radius + this.centreX;
      const offset = Math.hypot(this.centreX, this.centreY);
      for (const type of ['sphere', 'torus'] as const) {
        if (type === 'sphere' ? Math.abs(ringRadius) > NEARLY * offset : count < 3) continue;
        const primitive = new Primitive(type, point.copy(arc.centre).addScaledVector(arc.axis, this.centreY), arc.axis);
        primitive.offset = offset;
        primitive.ringRadius = type === 'torus' ? ringRadius : 0;
        const seed = this.refined(primitive, edge, this.points[count - 1] + 1, arc.edges);
        if (seed) return seed;
      }
    }
    return undefined;
  }

  /** A cylinder or cone that rises from the arc. */
  ruledFrom(edge: number, arc: Arc): Seed | undefined {
    this.trace(edge, arc, 1);
    if (this.pointCount === 0) return undefined;
    const [x, y] = [this.xs[this.points[0]], this.ys[this.points[0]]];
    if (Math.abs(y) < LEAST_FIRST * this.mesh.tolerance) return undefined;
    for (const type of ['cylinder', 'cone'] as const) {
      if (type === 'cylinder' && Math.abs(x / y) > NEARLY) continue;
      const primitive = new Primitive(type, arc.centre, arc.axis);
      primitive.slant = type === 'cone' ? Math.atan(x / y) : 0;
      primitive.offset = arc.radius * Math.cos(primitive.slant);
      // With one vertex off the arc, a cylinder could lean to reach it.
      if (
        type === 'cylinder' &&
        Math.abs(x) > GUESS.tolerances * this.mesh.tolerance * (1 + Math.abs(y) / this.sagOf(arc))
      )
        continue;
      const seed = this.refined(primitive, edge, this.points[0] + 1, arc.edges);
      if (seed) return seed;
    }
    return undefined;
  }

  private sagOf({ edges, radius }: Arc): number {
    return Math.min(radius, (edges.length * this.mesh.lengths[edges[0]]) ** 2 / (8 * radius));
  }

  /** Notes vertices until `wanted` of them are distinct: about the arc's axis or, with no arc, seen along the edge. */
  private trace(edge: number, arc: Arc | undefined, wanted: number): void {
    const { cut, met, xs, ys, points, owners } = this;
    const { positions, tolerance } = this.mesh;
    let leastSquare = (LEAST_FIRST * tolerance) ** 2;
    this.pointCount = this.metCount = 0;
    cut.start(edge);
    do {
      if (owners[triangleOf(cut.entered)] >= 0) return;
      const vertex = this.mesh.chordPoints.nearerEndOf(cut.apex);
      point.fromArray(positions, 3 * vertex).sub(arc ? arc.centre : base);
      const y = point.dot(arc ? arc.axis : up);
      const x = arc ? Math.sqrt(Math.max(0, point.lengthSq() - y * y)) - arc.radius : point.dot(across);
      met[this.metCount] = vertex;
      xs[this.metCount] = x;
      ys[this.metCount] = y;
      if (x * x + y * y >= leastSquare) {
        points[this.pointCount++] = this.metCount;
        leastSquare = SPACING * SPACING * (x * x + y * y);
      }
      this.metCount++;
    } while (this.pointCount < wanted && this.metCount < MOST_TRIANGLES && cut.advance());
  }

  /** The circle through the half-edge and two of the first `count` points, if all that were met on the way are near it. */
  private fitProfileCircle(count: number): boolean {
    const { xs, ys, points } = this;
    const { tolerance } = this.mesh;
    const near = points[(count - 1) >> 1];
    const far = points[count - 1];
    const nearSquare = xs[near] * xs[near] + ys[near] * ys[near];
    const farSquare = xs[far] * xs[far] + ys[far] * ys[far];
    const determinant = 2 * (xs[near] * ys[far] - xs[far] * ys[near]);
    const x = (nearSquare * ys[far] - farSquare * ys[near]) / determinant;
    const y = (farSquare * xs[near] - nearSquare * xs[far]) / determinant;
    const radius = Math.sqrt(x * x + y * y);
    const sag = farSquare / (8 * radius);
    if (!(sag > LEAST_SAG * tolerance)) return false;
    const slack = GUESS.sag * sag + GUESS.tolerances * tolerance;
    for (let k = 0; k < far; k++) {
      if (Math.abs(xs[k] * (xs[k] - 2 * x) + ys[k] * (ys[k] - 2 * y)) > 2 * radius * slack) return false;
    }
    this.centreX = x;
    this.centreY = y;
    return true;
  }

  private refined(primitive: Primitive, edge: number, metCount: number, rim: number[]): Seed | undefined {
    const { positions, triangles, tolerance } = this.mesh;
    const vertices = [triangles[edge], triangles[nextCorner(edge)]];
    for (let k = 0; k < metCount; k++) vertices.push(this.met[k]);
    const count = Math.min(rim.length, ARC_VERTICES);
    for (let k = 0; k < count; k++) vertices.push(triangles[rim[Math.floor((k * rim.length) / count)]]);
    if (count > 0) vertices.push(triangles[nextCorner(rim[rim.length - 1])]);
    // So few vertices may leave the fit free to wander, so a guess that is good enough stays.
    const fits =
      vertices.every((vertex) => Math.abs(primitive.measure(positions, vertex)) <= tolerance) ||
      refine(primitive, positions, vertices, tolerance) <= tolerance;
    return fits ? { primitive, vertices } : undefined;
  }
}
