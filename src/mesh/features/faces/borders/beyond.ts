import { Vector3 } from 'three';
import { nextCorner, triangleOf } from '../../../topology/half-edges.js';
import { CrossCut } from '../cross-cut.js';
import type { Primitive } from '../fit/primitive.js';
import { type MeasuredMesh, stepOf } from '../measured-mesh.js';
import type { Piece, Pieces } from '../pieces.js';

const MOST_TRIANGLES = 16;
/** A vertex is a new point when it lies this many times as far out as the one before. */
const SPACING = 1.3;
/** In tolerances: a lesser rise tells nothing of the shape. */
const LEAST_RISE = 4;

/** An edge that runs along the profile by less than this share of its length goes round the axis. */
const PARALLEL_SLOPE = 0.2;

const [base, along, point] = [new Vector3(), new Vector3(), new Vector3()];

/** The first three vertices across a piece's outline that are off its primitive. One object serves for every edge. */
export class Beyond {
  count = 0;
  /** How far each lies from the outline, and from the primitive. */
  readonly runs = new Float64Array(3);
  readonly rises = new Float64Array(3);
  /** How far the vertices that were passed over, as on the primitive, reach. */
  level = 0;
  private readonly cut: CrossCut;

  constructor(
    private readonly mesh: MeasuredMesh,
    private readonly pieces: Pieces,
  ) {
    this.cut = new CrossCut(mesh);
  }

  /** Runs are measured in the profile if the half-edge is on a parallel. The cut enters only what `mayEnter` allows. */
  read(edge: number, primitive: Primitive, onParallel: boolean, mayEnter: (piece: Piece) => boolean): this {
    const { mesh, cut, runs, rises, pieces } = this;
    const { positions, triangles, twins, tolerance } = mesh;
    base.fromArray(positions, 3 * triangles[edge]);
    stepOf(mesh, edge, along).normalize();
    primitive.measure(positions, triangles[edge]);
    const { radial, axial } = primitive;
    this.count = this.level = 0;
    cut.start(twins[edge]);
    for (let step = 0, least = 0; step < MOST_TRIANGLES && this.count < 3; step++) {
      const piece = pieces.at(cut.entered);
      if (step > 0 && piece && !mayEnter(piece)) break;
      const apex = mesh.chordPoints.nearerEndOf(cut.apex);
      const rise = primitive.measure(positions, apex);
      const run = onParallel
        ? Math.hypot(primitive.radial - radial, primitive.axial - axial)
        : point
            .fromArray(positions, 3 * apex)
            .sub(base)
            .cross(along)
            .length();
      if (this.count === 0 && Math.abs(rise) < LEAST_RISE * tolerance) this.level = Math.max(this.level, run);
      else if (run > least) {
        runs[this.count] = run;
        rises[this.count++] = rise;
        least = SPACING * run;
      }
      if (!cut.advance()) break;
    }
    return this;
  }

  /** The curvature, less the primitive's, of the parabola through the outline and points `k` and `k + 1`. */
  curvature(k: number): number {
    const { runs, rises } = this;
    return (2 * (rises[k + 1] / runs[k + 1] - rises[k] / runs[k])) / (runs[k + 1] - runs[k]);
  }

  /** The slope at which the first such parabola, or a line to the only point, leaves the primitive. */
  get slope(): number {
    const { runs, rises, count } = this;
    return rises[0] / runs[0] - (count > 1 ? (this.curvature(0) * runs[0]) / 2 : 0);
  }
}

/** Whether a half-edge goes round the axis of a cylinder or cone. */
export function isOnParallel(
  { positions, triangles, lengths }: MeasuredMesh,
  edge: number,
  primitive: Primitive,
): boolean {
  if (primitive.type !== 'cylinder' && primitive.type !== 'cone') return false;
  primitive.measure(positions, triangles[edge]);
  const { radial, axial } = primitive;
  primitive.measure(positions, triangles[nextCorner(edge)]);
  return Math.abs(primitive.radial - radial) + Math.abs(primitive.axial - axial) < PARALLEL_SLOPE * lengths[edge];
}

/** How far a piece reaches from a half-edge of its outline: in the profile, or from the edge's line. */
export function widthOf(
  mesh: MeasuredMesh,
  { primitive, triangles: own }: Piece,
  edge: number,
  onParallel: boolean,
): number {
  const { positions, triangles } = mesh;
  base.fromArray(positions, 3 * triangles[edge]);
  stepOf(mesh, edge, along).normalize();
  primitive.measure(positions, triangles[edge]);
  const { radial, axial } = primitive;
  let square = 0;
  // The edge's own triangle, and a few from all over.
  for (let k = -1; k < own.length; k += k < 0 ? 1 : 1 + (own.length >> 3)) {
    const triangle = k < 0 ? triangleOf(edge) : own[k];
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      if (onParallel) {
        primitive.measure(positions, triangles[corner]);
        square = Math.max(square, (primitive.radial - radial) ** 2 + (primitive.axial - axial) ** 2);
      } else
        square = Math.max(
          square,
          point
            .fromArray(positions, 3 * triangles[corner])
            .sub(base)
            .cross(along)
            .lengthSq(),
        );
    }
  }
  return Math.sqrt(square);
}
