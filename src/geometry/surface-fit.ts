import { Vector3 } from 'three';
import { nextCorner, previousCorner, triangleOf } from './half-edges.js';
import type { Topology } from './topology.js';

const TERMS = 5;
const PATCH_TRIANGLES = 10;
const NEAR_POINTS = 2;
/** Pulls a term that the points do not settle towards zero. */
const RIDGE = 1e-7;

/**
 * Recovers a CAD face's true normal and curvature at its border. A tessellator's vertex normals are averages of
 * facets, which lean inwards there by half a facet's angle; but its vertices lie on the surface. With u across the
 * edge, v along it and z off the facet, they are fitted by z = a u + b v + c (u² + z²) + d uv + e v², which is exact
 * for a plane and for a cylinder along the edge.
 */
export class SurfaceFit {
  readonly normal = new Vector3();
  /** Across the edge; positive where the surface is hollow. */
  curvature = 0;
  /** How far across the edge the fitted points go. */
  reach = 0;

  private readonly origin = new Vector3();
  private readonly along = new Vector3();
  private readonly across = new Vector3();
  private readonly point = new Vector3();
  private readonly system = new Float64Array(TERMS * (TERMS + 1));
  private readonly row = new Float64Array(TERMS + 1);

  constructor(
    private readonly topology: Topology,
    private readonly normals: Float32Array,
    private readonly faces: Int32Array,
  ) {}

  /** Fits the face of half-edge `edge`, at the end of it where `corner` lies. */
  fit(edge: number, corner: number): void {
    const { normal, origin, along, across, point, system, row } = this;
    const { positions, triangles } = this.topology;
    origin.fromArray(positions, 3 * triangles[corner]);
    along.fromArray(positions, 3 * triangles[nextCorner(edge)]).sub(point.fromArray(positions, 3 * triangles[edge]));
    const length = along.length();
    along.divideScalar(length);
    across.crossVectors(normal.fromArray(this.normals, 3 * triangleOf(edge)), along);
    const vertices = this.patchAround(edge);
    this.reach = 0;
    let span = length;
    for (const vertex of vertices) {
      point.fromArray(positions, 3 * vertex).sub(origin);
      this.reach = Math.max(this.reach, Math.abs(point.dot(across)));
      span = Math.max(span, Math.abs(point.dot(along)));
    }
    const { reach } = this;
    // Near points count most, since a cone's far end has another radius.
    const squares = vertices.map((vertex) => point.fromArray(positions, 3 * vertex).distanceToSquared(origin));
    const nearby = squares.toSorted((a, b) => a - b)[Math.min(NEAR_POINTS, vertices.length - 1)];
    system.fill(0);
    for (const vertex of vertices) {
      point.fromArray(positions, 3 * vertex).sub(origin);
      const u = point.dot(across) / reach;
      const v = point.dot(along) / span;
      const z = point.dot(normal) / reach;
      const weight = 1 / (1 + point.lengthSq() / nearby);
      row[0] = u;
      row[1] = v;
      row[2] = u * u + z * z;
      row[3] = u * v;
      row[4] = v * v;
      row[5] = z;
      for (let i = 0; i < TERMS; i++)
        for (let j = 0; j <= TERMS; j++) system[i * (TERMS + 1) + j] += weight * row[i] * row[j];
    }
    solve(system, row);
    normal.addScaledVector(across, -row[0]).addScaledVector(along, (-row[1] * reach) / span);
    this.curvature = (2 * row[2]) / reach / normal.length();
    normal.normalize();
  }

  /** The vertices of the face's triangles nearest to the edge. */
  private patchAround(edge: number): number[] {
    const { triangles, twins } = this.topology;
    const patch = [triangleOf(edge)];
    const vertices = [triangles[edge], triangles[nextCorner(edge)], triangles[previousCorner(edge)]];
    for (let next = 0; next < patch.length && patch.length < PATCH_TRIANGLES; next++) {
      for (let side = 3 * patch[next]; side < 3 * patch[next] + 3; side++) {
        const neighbour = triangleOf(twins[side]);
        if (twins[side] < 0 || this.faces[neighbour] !== this.faces[patch[0]] || patch.includes(neighbour)) continue;
        patch.push(neighbour);
        const vertex = triangles[previousCorner(twins[side])];
        if (!vertices.includes(vertex)) vertices.push(vertex);
      }
    }
    return vertices;
  }
}

/** Gauss-Jordan elimination, which needs no pivoting since the system is positive definite. */
function solve(system: Float64Array, solution: Float64Array): void {
  const width = TERMS + 1;
  for (let i = 0; i < TERMS; i++) system[i * width + i] += RIDGE;
  for (let pivot = 0; pivot < TERMS; pivot++) {
    for (let i = 0; i < TERMS; i++) {
      if (i === pivot) continue;
      const factor = system[i * width + pivot] / system[pivot * width + pivot];
      for (let j = pivot; j < width; j++) system[i * width + j] -= factor * system[pivot * width + j];
    }
  }
  for (let i = 0; i < TERMS; i++) solution[i] = system[i * width + TERMS] / system[i * width + i];
}
