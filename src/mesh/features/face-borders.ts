import { Vector3 } from 'three';
import { addTo } from '../grouped.js';
import { nextCorner, previousCorner } from '../topology/half-edges.js';
import type { Topology } from '../topology/topology.js';
import { Edge } from './edge.js';

/** Vertex normals are estimates, which on tangent faces agree to within this. */
const TANGENT_RAD = (4 * Math.PI) / 180;
/** Curvatures that differ by less than this share belong to one surface. */
const SAME_CURVATURE = 0.3;
/** A face that turns by fewer radians than this over the triangles beside a border is straight across it. */
const STRAIGHT_RAD = 0.02;

/**
 * Marks the borders between CAD faces that have no tables, as in IGES, each pair of faces as a whole: `sharp` where
 * the normals of the two sides differ, `tangent` where only their curvatures across the border do, and else `smooth`.
 */
export function markFaceBorders(
  topology: Topology,
  kinds: Uint8Array,
  vertexFaces: Float32Array,
  vertexNormals: Float32Array | undefined,
): void {
  const { twins, sourceCorners } = topology;
  const faceOf = (corner: number): number => vertexFaces[sourceCorners[corner]];
  const borders = new Map<number, number[]>();
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = twins[edge];
    if (twin >= 0 && faceOf(edge) < faceOf(twin)) addTo(borders, faceOf(edge) * 2 ** 26 + faceOf(twin), edge);
  }
  for (const edges of borders.values()) {
    const kind = vertexNormals ? kindOf(edges, topology, vertexNormals) : Edge.sharp;
    for (const edge of edges) kinds[edge] = kinds[twins[edge]] = kind;
  }
}

function kindOf(
  edges: number[],
  { twins, triangles, positions, sourceCorners }: Topology,
  normals: Float32Array,
): number {
  const pointAt = (corner: number): Vector3 => new Vector3().fromArray(positions, 3 * triangles[corner]);
  const normalAt = (corner: number): Vector3 => new Vector3().fromArray(normals, 3 * sourceCorners[corner]).normalize();
  const kinks: number[] = [];
  // On each side, the least-squares fit of the normal's turn to the step from the border to each triangle's apex.
  const sides = [0, 1].map(() => ({ turns: 0, steps: 0 }));
  for (const edge of edges) {
    const twin = twins[edge];
    const cosines = [normalAt(edge).dot(normalAt(nextCorner(twin))), normalAt(nextCorner(edge)).dot(normalAt(twin))];
    // A face's normals may point either way, and one end may be a tip, which has none.
    kinks.push(Math.acos(Math.min(1, Math.max(...cosines.map(Math.abs)))));
    for (const [side, own] of [edge, twin].entries()) {
      const along = pointAt(nextCorner(own)).sub(pointAt(own));
      const step = pointAt(previousCorner(own)).sub(pointAt(own));
      const share = step.dot(along) / along.lengthSq();
      const turn = normalAt(previousCorner(own)).sub(normalAt(own).lerp(normalAt(nextCorner(own)), share));
      sides[side].turns += turn.dot(step.addScaledVector(along, -share)) * (side === 1 ? Math.sign(cosines[0]) : 1);
      sides[side].steps += step.lengthSq();
    }
  }
  if (!(kinks.sort((a, b) => a - b)[kinks.length >> 1] < TANGENT_RAD)) return Edge.sharp;
  const [near, far] = sides.map(({ turns, steps }) =>
    Math.abs(turns) / Math.sqrt(steps * edges.length) < STRAIGHT_RAD ? 0 : turns / steps,
  );
  if (near === 0 && far === 0) return kinks[kinks.length >> 1] < TANGENT_RAD / 8 ? Edge.smooth : Edge.tangent;
  return Math.abs(near - far) < SAME_CURVATURE * Math.max(Math.abs(near), Math.abs(far)) ? Edge.smooth : Edge.tangent;
}
