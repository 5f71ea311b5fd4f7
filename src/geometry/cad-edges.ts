import { Vector3 } from 'three';
import { distance } from './cracks.js';
import { Edge } from './edge.js';
import { nextCorner, triangleOf } from './half-edges.js';
import { SurfaceFit } from './surface-fit.js';
import type { Topology } from './topology.js';

/** Facets that meet at more than this belong to faces that do not touch tangentially, however coarse they are. */
const PLAINLY_SHARP_COS = Math.cos((40 * Math.PI) / 180);
const TANGENT_COS = Math.cos((6 * Math.PI) / 180);
/** Two planes are one when they are this close to parallel. */
const COPLANAR_COS = Math.cos((0.2 * Math.PI) / 180);
/** Curvatures that differ by less than this share belong to one surface. */
const SAME_CURVATURE = 0.2;
/** A surface that turns by fewer radians than this over the fitted patch is straight. */
const STRAIGHT_RAD = 0.01;
const SAMPLES_PER_BORDER = 3;

/**
 * Marks the borders between CAD faces. Each pair of faces is judged as a whole, so that a line never changes its kind
 * midway: `sharp` where the true surfaces meet at an angle, `tangent` where only their curvature changes, and
 * `smooth` between two pieces of one surface.
 */
export function classifyCadEdges(
  topology: Topology,
  kinds: Uint8Array,
  normals: Float32Array,
  vertexFaces: Float32Array,
): void {
  const { twins, sourceCorners } = topology;
  const faces = new Int32Array(twins.length / 3);
  for (let triangle = 0; triangle < faces.length; triangle++)
    faces[triangle] = vertexFaces[sourceCorners[3 * triangle]];
  const facet = new Vector3();
  const otherFacet = new Vector3();
  const gentleBorders = new Map<number, number[]>();
  for (let edge = 0; edge < twins.length; edge++) {
    const twin = twins[edge];
    if (twin < 0) continue;
    const face = faces[triangleOf(edge)];
    const otherFace = faces[triangleOf(twin)];
    if (face >= otherFace) continue;
    facet.fromArray(normals, 3 * triangleOf(edge));
    if (facet.dot(otherFacet.fromArray(normals, 3 * triangleOf(twin))) < PLAINLY_SHARP_COS) {
      kinds[edge] = kinds[twin] = Edge.sharp;
      continue;
    }
    const key = face * 2 ** 26 + otherFace;
    const edges = gentleBorders.get(key);
    if (edges) edges.push(edge);
    else gentleBorders.set(key, [edge]);
  }
  const near = new SurfaceFit(topology, normals, faces);
  const far = new SurfaceFit(topology, normals, faces);
  for (const edges of gentleBorders.values()) {
    const count = Math.min(SAMPLES_PER_BORDER, edges.length);
    const length = (edge: number): number =>
      distance(topology, topology.triangles[edge], topology.triangles[nextCorner(edge)]);
    edges.sort((a, b) => length(b) - length(a));
    const votes = Array.from({ length: count }, (_, sample) => {
      const edge = edges[Math.floor((sample * edges.length) / (count + 1))];
      near.fit(edge, edge);
      far.fit(twins[edge], edge);
      return judge(near, far);
    });
    const kind = votes.find((vote) => 2 * votes.filter((other) => other === vote).length > count) ?? Edge.tangent;
    for (const edge of edges) kinds[edge] = kinds[twins[edge]] = kind;
  }
}

function judge(near: SurfaceFit, far: SurfaceFit): number {
  const cosine = near.normal.dot(far.normal);
  if (cosine < TANGENT_COS) return Edge.sharp;
  const isStraight = (fit: SurfaceFit): boolean => Math.abs(fit.curvature) * fit.reach < STRAIGHT_RAD;
  if (isStraight(near) && isStraight(far)) return cosine > COPLANAR_COS ? Edge.smooth : Edge.tangent;
  const larger = Math.max(Math.abs(near.curvature), Math.abs(far.curvature));
  return Math.abs(near.curvature - far.curvature) < SAME_CURVATURE * larger ? Edge.smooth : Edge.tangent;
}
