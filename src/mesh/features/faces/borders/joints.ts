import { MathUtils, Vector3 } from 'three';
import { nextCorner } from '../../../topology/half-edges.js';
import type { Primitive } from '../fit/primitive.js';
import { heightAbove, type MeasuredMesh, stepOf } from '../measured-mesh.js';
import type { Piece, Pieces } from '../pieces.js';
import { Beyond, isOnParallel } from './beyond.js';
import { Joint } from './joint.js';

/** Normals that differ by less are tangent, as in a STEP file's tables: of two planes, two primitives, or else. */
const KINK_RAD = { planes: 0.3 * MathUtils.DEG2RAD, fitted: 1 * MathUtils.DEG2RAD, free: 6 * MathUtils.DEG2RAD };
/** Curvatures across an edge that differ by less than this share are the same. */
const SAME_CURVATURE = { fitted: 0.05, free: 0.25 };
/** In tolerances: a primitive that its neighbour's first vertices miss by less may have ended by chance. */
const CLEAR_MISS = 50;
/** So are those that differ by less than this share of the curvature along the edge, or of one over the mesh's size. */
const FAINT = { along: 0.06, size: 0.5 };

/** A change of curvature that is this many times as large two rows on grew from nothing, and did not jump. */
const GROWING = 2;

const [normal, other, along, across] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const never = (): boolean => false;

/** Tells how the mesh runs on across the outline of a piece. */
export class Joints {
  private readonly beyond: Beyond;

  constructor(
    private readonly mesh: MeasuredMesh,
    private readonly pieces: Pieces,
  ) {
    this.beyond = new Beyond(mesh, pieces);
  }

  /** The angle between two primitives at a half-edge. One of its ends may be a tip, which has no normal. */
  kinkAt(edge: number, own: Primitive, next: Primitive): number {
    const vertex = this.soundEndOf(edge, own, next);
    own.measure(this.mesh.positions, vertex);
    next.measure(this.mesh.positions, vertex);
    return Math.asin(Math.min(1, own.normal(normal).cross(next.normal(other)).length()));
  }

  /** The curvature of a primitive across a half-edge that lies on it. */
  curvatureAcross(edge: number, primitive: Primitive): number {
    primitive.measure(this.mesh.positions, this.soundEndOf(edge, primitive, primitive));
    across.crossVectors(primitive.normal(normal), stepOf(this.mesh, edge, along).normalize()).normalize();
    return primitive.curvatureAlong(across);
  }

  at(edge: number, { primitive }: Piece): Joint {
    const { mesh, pieces } = this;
    const next = pieces.at(mesh.twins[edge])?.primitive;
    if (next) {
      const isPlanes = primitive.type === 'plane' && next.type === 'plane';
      if (this.kinkAt(edge, primitive, next) > KINK_RAD[isPlanes ? 'planes' : 'fitted']) return Joint.sharp;
    } else primitive.measure(mesh.positions, this.soundEndOf(edge, primitive, primitive));
    across.crossVectors(primitive.normal(normal), stepOf(mesh, edge, along).normalize()).normalize();
    const curvature = primitive.curvatureAlong(across);
    const faint = Math.max(FAINT.along * Math.abs(primitive.curvatureAlong(along)), FAINT.size / mesh.size);
    if (next) {
      const change = Math.sign(next.normal(other).dot(normal)) * next.curvatureAlong(across) - curvature;
      const isClear = Math.abs(change) * heightAbove(mesh, mesh.twins[edge]) ** 2 > 2 * CLEAR_MISS * mesh.tolerance;
      const greater = Math.max(Math.abs(curvature), Math.abs(curvature + change));
      const least = isClear ? SAME_CURVATURE.fitted * greater : Math.max(SAME_CURVATURE.free * greater, faint);
      return Math.abs(change) > least ? Joint.tangent : Joint.smooth;
    }
    const { count, runs, rises, level, slope } = this.beyond.read(
      edge,
      primitive,
      isOnParallel(mesh, edge, primitive),
      never,
    );
    if (count === 0) return level > 0.5 * heightAbove(mesh, mesh.twins[edge]) ? Joint.smooth : Joint.none;
    if (Math.abs(slope) > KINK_RAD.free && Math.abs(slope * runs[0]) > 0.7 * Math.abs(rises[0]) && count > 1)
      return Joint.sharp;
    let change = Infinity;
    for (let k = 0; k < count; k++) change = Math.min(change, (2 * rises[k] * Math.sign(rises[0])) / runs[k] ** 2);
    if (count === 3 && (2 * Math.abs(rises[2])) / runs[2] ** 2 > GROWING * change) return Joint.smooth;
    return change > Math.max(SAME_CURVATURE.free * Math.abs(curvature), faint) ? Joint.tangent : Joint.smooth;
  }

  private soundEndOf(edge: number, own: Primitive, next: Primitive): number {
    const { positions, triangles, lengths } = this.mesh;
    const isTip = (primitive: Primitive): boolean => {
      if (primitive.type !== 'cone' && primitive.type !== 'torus') return false;
      primitive.measure(positions, triangles[edge]);
      return primitive.radial < 0.01 * lengths[edge];
    };
    return triangles[isTip(own) || isTip(next) ? nextCorner(edge) : edge];
  }
}
