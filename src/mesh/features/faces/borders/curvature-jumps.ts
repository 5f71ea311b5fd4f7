import { Vector3 } from 'three';
import { previousCorner, triangleOf } from '../../../topology/half-edges.js';
import { CrossCut } from '../cross-cut.js';
import { heightAbove, type MeasuredMesh, stepOf } from '../measured-mesh.js';
import { Fit, VertexCurvature } from './vertex-curvature.js';

/** As shares of the curvature across the edge: a lesser jump is none, and a greater one is plain. */
const JUMP = { least: 0.2, plain: 0.4 };
/** Added to that curvature, so that near-flat ways show no jumps: this share of the greatest, and this over the size. */
const FLOOR = { greatest: 0.15, size: 2 };
/** As a share of the jump: how far the curvature may change from one row to the next, on the side that curves more. */
const STEADY = 0.25;
/** In tolerances: a lesser miss is rounding, or at a crease the CAD program's own error. */
const LEAST_MISS = { inside: 1.5, atCrease: 20 };
const MOST_TRIANGLES = 7;
/** The next row is this many times as far from the edge, and a vertex of the first is at least this share as far. */
const ROW = { next: 1.5, same: 0.6 };
const NONE = -1;

const [across, point] = [new Vector3(), new Vector3()];

/** Finds the edges across which the curvature jumps: each side's quadric misses the first vertex of the other. */
export class CurvatureJumps {
  private readonly curvature: VertexCurvature;
  private readonly cut: CrossCut;
  /** Where the present edge lies along `across`. */
  private level = 0;

  constructor(private readonly mesh: MeasuredMesh) {
    this.curvature = new VertexCurvature(mesh);
    this.cut = new CrossCut(mesh);
  }

  /** 1 for a plain jump, 0 for none, and a half where it cannot be told. */
  worthOf(edge: number): number {
    const { curvature } = this;
    const twin = this.mesh.twins[edge];
    this.aimAcross(edge);
    const near = this.witnessOf(edge);
    const own = near === NONE ? Infinity : this.jumpFrom(near, twin);
    if (own === 0) return 0;
    const far = this.witnessOf(twin);
    const other = far === NONE ? Infinity : this.jumpFrom(far, edge);
    if (other === 0) return 0;
    const here = near === NONE ? 0 : curvature.along(near, across);
    const there = far === NONE ? 0 : curvature.along(far, across);
    const [side, witness] = Math.abs(here) > Math.abs(there) ? [edge, near] : [twin, far];
    const jump = Math.min(own, other, Math.abs(here - there));
    const share = witness === NONE ? 0 : jump / this.scaleAt(witness);
    if (!(share > JUMP.least)) return 0;
    if (share < JUMP.plain) return 0.5;
    // A smooth peak of curvature, or an inflection, has no two rows alike.
    const next = this.witnessOf(side, ROW.next * this.reachOf(witness));
    return next !== NONE && Math.abs(curvature.along(next, across) - curvature.along(witness, across)) < STEADY * jump
      ? 1
      : 0.5;
  }

  /** Whether the quadric on a half-edge's side runs on through the vertex across it. */
  isCalm(edge: number): boolean {
    this.aimAcross(edge);
    const witness = this.witnessOf(edge);
    return witness !== NONE && this.jumpFrom(witness, this.mesh.twins[edge]) === 0;
  }

  /** Whether the faces beside a long edge curve differently. Its own triangles are too thin to tell by their misses. */
  differBeside(edge: number): boolean {
    this.aimAcross(edge);
    const [near, far] = [edge, this.mesh.twins[edge]].map((half) => {
      const first = this.witnessOf(half);
      return first === NONE ? NONE : this.witnessOf(half, ROW.next * this.reachOf(first));
    });
    if (near === NONE || far === NONE) return false;
    const jump = Math.abs(this.curvature.along(near, across) - this.curvature.along(far, across));
    return jump > JUMP.plain * Math.max(this.scaleAt(near), this.scaleAt(far));
  }

  private aimAcross(edge: number): void {
    const { mesh } = this;
    stepOf(mesh, edge, across)
      .cross(point.fromArray(mesh.normals, 3 * triangleOf(edge)))
      .normalize();
    this.level = point.fromArray(mesh.positions, 3 * mesh.triangles[edge]).dot(across);
  }

  private reachOf(vertex: number): number {
    return Math.abs(point.fromArray(this.mesh.positions, 3 * vertex).dot(across) - this.level);
  }

  private scaleAt(vertex: number): number {
    const { curvature } = this;
    return (
      Math.abs(curvature.along(vertex, across)) +
      FLOOR.greatest * curvature.greatest(vertex) +
      FLOOR.size / this.mesh.size
    );
  }

  /** The first vertex on a half-edge's side that has a quadric and is at least so far out. A crease ends the search. */
  private witnessOf(edge: number, leastReach = 0): number {
    const { curvature, cut } = this;
    cut.start(edge);
    for (let step = 0, least = leastReach; step < MOST_TRIANGLES; step++) {
      const fit = curvature.fitAt(previousCorner(cut.entered));
      if (fit === Fit.found && (least === 0 || this.reachOf(cut.apex) >= least)) return cut.apex;
      least ||= ROW.same * this.reachOf(cut.apex);
      if ((fit === Fit.onCrease && leastReach === 0) || !cut.advance()) break;
    }
    return NONE;
  }

  /** The change of curvature at the edge that would explain how the witness misses the apex of `twin`, or 0 if slight. */
  private jumpFrom(witness: number, twin: number): number {
    const { mesh, curvature } = this;
    const miss = Math.abs(curvature.miss(witness, mesh.triangles[previousCorner(twin)]));
    const jump = (2 * miss) / heightAbove(mesh, twin) ** 2;
    if (!(jump > JUMP.least * this.scaleAt(witness))) return 0;
    const isAtCrease = curvature.fitAt(previousCorner(twin)) === Fit.onCrease;
    return miss > (isAtCrease ? LEAST_MISS.atCrease : LEAST_MISS.inside) * mesh.tolerance ? jump : 0;
  }
}
