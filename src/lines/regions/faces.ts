import { CAD_FACE } from '../../mesh/attributes.js';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { Edge } from '../../mesh/features/edge.js';
import { type EdgeKinds, edgeKindsOf } from '../../mesh/features/edge-kinds.js';
import { addTo } from '../../mesh/grouped.js';
import { floatsOf } from '../../mesh/read-attribute.js';
import { triangleOf } from '../../mesh/topology/half-edges.js';
import type { Topology } from '../../mesh/topology/topology.js';
import type { Subdivision } from './partition/subdivision.js';
import type { Regions } from './types.js';

/** Normals that differ by less than about half a degree are one. */
const SAME_NORMAL_COS = 0.99996;

/** What shows of one face. */
export interface Face {
  cells: number[];
  /** Whether it has one normal all over. */
  isPlane: boolean;
}

const cache = new WeakMap<EdgeKinds, Uint32Array>();

/**
 * Sorts the cells of one part by face. Faces part only along edges that are drawn, since what lies under two shapes shows
 * between them as a hairline. A cracked scan is one face.
 */
export function facesOf({ projection, facets }: Regions, { owners }: Subdivision, cells: number[]): Face[] {
  const mesh = projection.meshOf(facets.triangles[owners[cells[0]]]);
  const { attributes } = mesh.geometry;
  const { topology, positions } = mesh.placement;
  if (topology.isNonWatertight && !attributes[CAD_FACE]) return [{ cells, isPlane: false }];
  const normals = attributes.normal && floatsOf(attributes.normal, 3);
  const edges = edgeKindsOf(mesh.geometry, topology, mesh.creaseAngleDeg ?? projection.settings.creaseAngleDeg);
  const numbers = cache.get(edges) ?? numberFaces(topology, edges);
  cache.set(edges, numbers);
  const sourceOf = (cell: number): number => projection.surfaces.sources[facets.triangles[owners[cell]]];
  const byFace = new Map<number, number[]>();
  for (const cell of cells) addTo(byFace, numbers[sourceOf(cell)], cell);
  const { sourceCorners } = topology;
  return [...byFace.values()].map((own) => {
    const first = sourceCorners[3 * sourceOf(own[0])];
    const isLike = (cell: number): boolean => {
      const corner = 3 * sourceOf(cell);
      return (
        agree(normals, first, sourceCorners[corner]) &&
        agree(normals, first, sourceCorners[corner + 1]) &&
        agree(normals, first, sourceCorners[corner + 2])
      );
    };
    return { cells: own, isPlane: Boolean(normals) && positions === topology.positions && own.every(isLike) };
  });
}

/** For each triangle of the topology. */
function numberFaces({ twins, shells }: Topology, { kinds }: EdgeKinds): Uint32Array {
  const sets = new DisjointSets(shells.length);
  for (let edge = 0; edge < twins.length; edge++) {
    if (twins[edge] > edge && kinds[edge] === Edge.smooth) sets.join(triangleOf(edge), triangleOf(twins[edge]));
  }
  return sets.leaders();
}

function agree(normals: Float32Array, a: number, b: number): boolean {
  const dot =
    normals[3 * a] * normals[3 * b] + normals[3 * a + 1] * normals[3 * b + 1] + normals[3 * a + 2] * normals[3 * b + 2];
  return a === b || Math.abs(dot) > SAME_NORMAL_COS;
}
