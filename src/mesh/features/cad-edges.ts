import { Vector3 } from 'three';
import { addTo } from '../grouped.js';
import { nextCorner, previousCorner, triangleOf } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';
import { Edge } from './edge.js';

/** Facets that meet at more than this belong to faces that do not touch tangentially, however coarse they are. */
const PLAINLY_SHARP_COS = Math.cos((45 * Math.PI) / 180);
const TANGENT_RAD = (4 * Math.PI) / 180;
/** Two planes are one when they are this close to parallel. */
const COPLANAR_RAD = (0.2 * Math.PI) / 180;
/** Curvatures that differ by less than this share belong to one surface. */
const SAME_CURVATURE = 0.2;
/** This share of the curvature along an edge may show in the measure of that across it. */
const SPILL = 0.05;
/** A surface that turns by fewer radians than this from one vertex to the next is straight. */
const STRAIGHT_RAD = 0.004;
const SAMPLES_PER_BORDER = 5;

/**
 * Marks the borders between CAD faces: `sharp` where the true surfaces meet at an angle, `tangent` where only their
 * curvature changes, and `smooth` between two pieces of one surface. Each pair of faces is judged as a whole, so that a
 * line never changes its kind midway. `cosines` holds each half-edge's bend.
 */
export function classifyCadEdges(
  topology: Topology,
  kinds: Uint8Array,
  cosines: Float32Array,
  vertexFaces: Float32Array,
  vertexNormals: Float32Array | undefined,
): void {
  const { twins, sourceCorners } = topology;
  const faceOf = (corner: number): number => vertexFaces[sourceCorners[corner]];
  const gentleBorders = new Map<number, number[]>();
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = twins[edge];
    if (twin < 0 || faceOf(edge) >= faceOf(twin)) continue;
    kinds[edge] = kinds[twin] = Edge.sharp;
    if (cosines[edge] < PLAINLY_SHARP_COS) continue;
    addTo(gentleBorders, faceOf(edge) * 2 ** 26 + faceOf(twin), edge);
  }
  if (!vertexNormals) return;
  const near = new Flank(topology, vertexFaces, vertexNormals);
  const far = new Flank(topology, vertexFaces, vertexNormals);
  for (const edges of gentleBorders.values()) {
    const count = Math.min(SAMPLES_PER_BORDER, edges.length);
    const votes = new Array<number>(Object.keys(Edge).length).fill(0);
    for (let sample = 0.5; sample < count; sample++) {
      const edge = edges[Math.floor((sample * edges.length) / count)];
      for (const atStart of [true, false]) {
        near.measure(edge, atStart);
        far.measure(twins[edge], !atStart);
        votes[judge(near, far)]++;
      }
    }
    // A tie is most often a cone's seam, whose tip has no normal.
    const kind = [Edge.smooth, Edge.tangent, Edge.sharp].reduce((best, next) =>
      votes[next] > votes[best] ? next : best,
    );
    for (const edge of edges) kinds[edge] = kinds[twins[edge]] = kind;
  }
}

function judge(near: Flank, far: Flank): number {
  // A face's normals may point either way.
  const side = Math.sign(near.normal.dot(far.normal));
  const angle = Math.acos(Math.min(1, side * near.normal.dot(far.normal)));
  if (!(angle < TANGENT_RAD)) return Edge.sharp;
  if (near.isStraight && far.isStraight) return angle < COPLANAR_RAD ? Edge.smooth : Edge.tangent;
  const larger = Math.max(Math.abs(near.curvature), Math.abs(far.curvature));
  return Math.abs(near.curvature - side * far.curvature) < SAME_CURVATURE * larger + SPILL * near.curvatureAlong
    ? Edge.smooth
    : Edge.tangent;
}

/** A face as it comes up to one end of a border edge. */
class Flank {
  readonly normal = new Vector3();
  /** Across the edge. */
  curvature = 0;
  curvatureAlong = 0;
  isStraight = true;
  private readonly along = new Vector3();
  private readonly turnAlong = new Vector3();
  private readonly step = new Vector3();
  private readonly turn = new Vector3();
  private readonly scratch = new Vector3();

  constructor(
    private readonly topology: Topology,
    private readonly vertexFaces: Float32Array,
    private readonly vertexNormals: Float32Array,
  ) {}

  /** Compares the normal at the vertex with that at the neighbour which lies most squarely across the edge. */
  measure(edge: number, atStart: boolean): void {
    const { twins, sourceCorners } = this.topology;
    const { along, turnAlong, step, turn, vertexFaces } = this;
    const corner = atStart ? edge : nextCorner(edge);
    this.normal.fromArray(this.vertexNormals, 3 * sourceCorners[corner]).normalize();
    this.changeTo(corner, atStart ? nextCorner(edge) : edge, along, turnAlong);
    this.curvatureAlong = turnAlong.length() / along.length();
    let squarest = -1;
    for (let side = edge; ; ) {
      this.changeTo(corner, previousCorner(side), step, turn);
      const whole = step.lengthSq();
      const share = step.dot(along) / along.lengthSq();
      const across = step.addScaledVector(along, -share).lengthSq();
      if (across / whole > squarest) {
        squarest = across / whole;
        this.curvature = turn.addScaledVector(turnAlong, -share).dot(step) / across;
        this.isStraight = Math.abs(this.curvature) * Math.sqrt(across) < STRAIGHT_RAD;
      }
      side = twins[atStart ? previousCorner(side) : nextCorner(side)];
      if (side < 0 || triangleOf(side) === triangleOf(edge)) return;
      if (vertexFaces[sourceCorners[side]] !== vertexFaces[sourceCorners[edge]]) return;
    }
  }

  /** How position and normal change from one corner to another. */
  private changeTo(from: number, to: number, step: Vector3, turn: Vector3): void {
    const { positions, triangles, sourceCorners } = this.topology;
    step.fromArray(positions, 3 * triangles[to]).sub(this.scratch.fromArray(positions, 3 * triangles[from]));
    turn
      .fromArray(this.vertexNormals, 3 * sourceCorners[to])
      .normalize()
      .sub(this.normal);
  }
}
