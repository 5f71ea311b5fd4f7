import { Vector3 } from 'three';
import { nextCorner, previousCorner, triangleOf } from '../../../topology/half-edges.js';
import { LeastSquares } from '../fit/least-squares.js';
import { isSoft, type MeasuredMesh } from '../measured-mesh.js';

/** A quadric through a vertex has five unknowns. */
const LEAST_NEIGHBOURS = 5;
const MOST_NEIGHBOURS = 24;
/** For each vertex: three unit vectors, the last about normal, then the two slopes and three curvatures in them. */
const STRIDE = 14;

/** Why a vertex has a quadric or none. */
export const Fit = { untried: 0, found: 1, onCrease: 2, tooFew: 3 } as const;

const system = new LeastSquares(LEAST_NEIGHBOURS, MOST_NEIGHBOURS);
const [u, v, normal] = [new Vector3(), new Vector3(), new Vector3()];

/**
 * The quadric through each vertex and its neighbours, fitted when first asked for. Within a face it has that face's
 * curvature, since all of those neighbours are on the face too.
 */
export class VertexCurvature {
  private readonly fits: Uint8Array;
  private readonly quadrics: Float32Array;

  constructor(private readonly mesh: MeasuredMesh) {
    this.fits = new Uint8Array(mesh.positions.length / 3);
    this.quadrics = new Float32Array(STRIDE * this.fits.length);
  }

  fitAt(corner: number): number {
    const vertex = this.mesh.triangles[corner];
    this.fits[vertex] ||= this.fit(corner, vertex);
    return this.fits[vertex];
  }

  /** The normal curvature along a unit vector, positive where the surface is concave. */
  along(vertex: number, { x, y, z }: Vector3): number {
    const { quadrics: q } = this;
    const at = STRIDE * vertex;
    const a = x * q[at] + y * q[at + 1] + z * q[at + 2];
    const b = x * q[at + 3] + y * q[at + 4] + z * q[at + 5];
    return (q[at + 11] * a * a + 2 * q[at + 12] * a * b + q[at + 13] * b * b) / (a * a + b * b);
  }

  /** The size of the greater principal curvature. */
  greatest(vertex: number): number {
    const { quadrics: q } = this;
    const at = STRIDE * vertex;
    const half = (q[at + 11] - q[at + 13]) / 2;
    return Math.abs(q[at + 11] - half) + Math.sqrt(half * half + q[at + 12] * q[at + 12]);
  }

  /** How far another vertex lies above the quadric of this one. */
  miss(vertex: number, other: number): number {
    const { row } = system;
    let miss = this.setRow(vertex, other);
    for (let k = 0; k < LEAST_NEIGHBOURS; k++) miss -= row[k] * this.quadrics[STRIDE * vertex + 9 + k];
    return miss;
  }

  /** Gives the other's height. With the whole distance in the curvature's terms, a circle is fitted exactly. */
  private setRow(vertex: number, other: number): number {
    const { positions } = this.mesh;
    const { quadrics: q } = this;
    const { row } = system;
    const at = STRIDE * vertex;
    const x = positions[3 * other] - positions[3 * vertex];
    const y = positions[3 * other + 1] - positions[3 * vertex + 1];
    const z = positions[3 * other + 2] - positions[3 * vertex + 2];
    const a = x * q[at] + y * q[at + 1] + z * q[at + 2];
    const b = x * q[at + 3] + y * q[at + 4] + z * q[at + 5];
    const stretch = (x * x + y * y + z * z) / (a * a + b * b);
    row[0] = a;
    row[1] = b;
    row[2] = (stretch * a * a) / 2;
    row[3] = stretch * a * b;
    row[4] = (stretch * b * b) / 2;
    return x * q[at + 6] + y * q[at + 7] + z * q[at + 8];
  }

  private fit(first: number, vertex: number): number {
    const { mesh, quadrics } = this;
    const { triangles, twins, normals, areas, lengths } = mesh;
    normal.set(0, 0, 0);
    let count = 0;
    let edge = first;
    do {
      if (!isSoft(mesh, edge) || ++count > MOST_NEIGHBOURS) return Fit.onCrease;
      // Max's weights, which are exact on a sphere.
      const weight = areas[triangleOf(edge)] / (lengths[edge] * lengths[previousCorner(edge)]) ** 2;
      normal.addScaledVector(u.fromArray(normals, 3 * triangleOf(edge)), weight);
      edge = nextCorner(twins[edge]);
    } while (edge !== first);
    if (count < LEAST_NEIGHBOURS) return Fit.tooFew;
    normal.normalize();
    const isAlongX = Math.abs(normal.x) > 0.6;
    u.set(isAlongX ? 0 : 1, isAlongX ? 1 : 0, 0)
      .cross(normal)
      .normalize();
    u.toArray(quadrics, STRIDE * vertex);
    v.crossVectors(normal, u).toArray(quadrics, STRIDE * vertex + 3);
    normal.toArray(quadrics, STRIDE * vertex + 6);
    system.start(LEAST_NEIGHBOURS);
    do {
      const weight = 1 / lengths[edge] ** 2;
      const height = this.setRow(vertex, triangles[nextCorner(edge)]);
      for (let k = 0; k < LEAST_NEIGHBOURS; k++) system.row[k] *= weight;
      system.add(height * weight);
      edge = nextCorner(twins[edge]);
    } while (edge !== first);
    quadrics.set(system.solve(), STRIDE * vertex + 9);
    return Fit.found;
  }
}
