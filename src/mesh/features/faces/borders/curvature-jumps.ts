import { Vector3 } from 'three';
import { previousCorner, triangleOf } from '../../../topology/half-edges.js';
import { CrossCut } from '../cross-cut.js';
import { heightAbove, type MeasuredMesh, stepOf } from '../measured-mesh.js';
import { Fit, VertexCurvature } from './vertex-curvature.js';

/** As shares of the greater curvature: a lesser jump is none, and a greater one is plain. */
const JUMP = { least: 0.2, plain: 0.4 };
/** Over the mesh's size: the curvature that is added to those, so that near-flat places show no jumps. */
const LEAST_CURVATURE = 2;
/** As a share of the jump: how far the curvature may change from the first row to the next, on the side that curves more. */
const STEADY = 0.25;
/** In tolerances: a lesser miss is rounding, or at a crease the CAD program's own error. */
const LEAST_MISS = { inside: 1.5, atCrease: 20 };
const MOST_TRIANGLES = 5;

const [across, normal] = [new Vector3(), new Vector3()];

/** Finds the edges across which the curvature jumps: each side's quadric misses the first vertex of the other. */
export class CurvatureJumps {
  private readonly curvature: VertexCurvature;
  private readonly cut: CrossCut;

  constructor(private readonly mesh: MeasuredMesh) {
    this.curvature = new VertexCurvature(mesh);
    this.cut = new CrossCut(mesh);
  }

  /** 1 for a plain jump, 0 for none, and a half where it cannot be told. */
  worthOf(edge: number): number {
    const { mesh, curvature } = this;
    const twin = mesh.twins[edge];
    const own = this.jumpFrom(edge, twin);
    if (own === 0) return 0;
    const other = this.jumpFrom(twin, edge);
    if (other === 0) return 0;
    if (own < 0 && other < 0) return 0.5;
    const near = mesh.triangles[previousCorner(edge)];
    const far = mesh.triangles[previousCorner(twin)];
    normal.fromArray(mesh.normals, 3 * triangleOf(edge));
    stepOf(mesh, edge, across).cross(normal).normalize();
    if (own < 0 || other < 0) {
      const [known, unknown, vertex] = own < 0 ? [twin, edge, far] : [edge, twin, near];
      const jump = Math.max(own, other);
      const share = jump / (curvature.greatest(vertex) + LEAST_CURVATURE / mesh.size);
      const isBesideCrease = curvature.fitAt(previousCorner(unknown)) === Fit.onCrease;
      return isBesideCrease && share > JUMP.plain && this.isSteady(known, jump) ? 1 : 0.5;
    }
    const [here, there] = [curvature.along(near, across), curvature.along(far, across)];
    const jump = Math.min(own, other, Math.abs(here - there));
    const share = jump / (Math.max(curvature.greatest(near), curvature.greatest(far)) + LEAST_CURVATURE / mesh.size);
    if (!(share > JUMP.least)) return 0;
    return share > JUMP.plain && this.isSteady(Math.abs(here) > Math.abs(there) ? edge : twin, jump) ? 1 : 0.5;
  }

  /** The change of curvature at the edge that would explain the miss: 0 if it is slight, and -1 if there is no quadric. */
  private jumpFrom(edge: number, twin: number): number {
    const { mesh, curvature } = this;
    if (curvature.fitAt(previousCorner(edge)) !== Fit.found) return -1;
    const vertex = mesh.triangles[previousCorner(edge)];
    const miss = Math.abs(curvature.miss(vertex, mesh.triangles[previousCorner(twin)]));
    const jump = (2 * miss) / heightAbove(mesh, twin) ** 2;
    if (!(jump > JUMP.least * (curvature.greatest(vertex) + LEAST_CURVATURE / mesh.size))) return 0;
    const isAtCrease = curvature.fitAt(previousCorner(twin)) === Fit.onCrease;
    return miss > (isAtCrease ? LEAST_MISS.atCrease : LEAST_MISS.inside) * mesh.tolerance ? jump : 0;
  }

  /** Whether a vertex of the next row on this side curves as the first does. A smooth peak or inflection has none. */
  private isSteady(edge: number, jump: number): boolean {
    const { mesh, curvature, cut } = this;
    const { positions, triangles } = mesh;
    const reachOf = (vertex: number): number => Math.abs(normal.fromArray(positions, 3 * vertex).dot(across) - level);
    const level = normal.fromArray(positions, 3 * triangles[edge]).dot(across);
    cut.start(edge);
    const [first, firstReach] = [curvature.along(cut.apex, across), reachOf(cut.apex)];
    for (let step = 0; step < MOST_TRIANGLES && cut.advance(); step++) {
      if (reachOf(cut.apex) < 1.5 * firstReach || curvature.fitAt(previousCorner(cut.entered)) !== Fit.found) continue;
      return Math.abs(curvature.along(cut.apex, across) - first) < STEADY * jump;
    }
    return false;
  }
}
