import { CAD_FACE } from '../../mesh/attributes.js';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { addTo } from '../../mesh/grouped.js';
import { floatsOf } from '../../mesh/read-attribute.js';
import { nextCorner, triangleOf } from '../../mesh/topology/half-edges.js';
import type { Topology } from '../../mesh/topology/topology.js';
import type { MeshSource } from '../project/gather.js';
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

const cache = new WeakMap<Topology, Uint32Array>();

/**
 * Sorts the cells of one part by face: a CAD solid's own, or on a mesh, a piece whose normals run on unbroken. A cracked
 * scan is one face.
 */
export function facesOf({ projection, facets }: Regions, { owners }: Subdivision, cells: number[]): Face[] {
  const mesh = projection.meshOf(facets.triangles[owners[cells[0]]]);
  const { attributes } = mesh.geometry;
  const { topology, positions } = mesh.placement;
  if (topology.isNonWatertight && !attributes[CAD_FACE]) return [{ cells, isPlane: false }];
  const normals = attributes.normal && floatsOf(attributes.normal, 3);
  if (!cache.has(topology)) cache.set(topology, numberFaces(mesh, normals));
  const numbers = cache.get(topology) as Uint32Array;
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
function numberFaces({ geometry, placement }: MeshSource, normals?: Float32Array): Uint32Array {
  const { sourceCorners, twins, shells } = placement.topology;
  const stated = geometry.attributes[CAD_FACE]?.array;
  if (stated) return shells.map((_, triangle) => stated[sourceCorners[3 * triangle]]);
  const sets = new DisjointSets(shells.length);
  for (let edge = 0; normals && edge < twins.length; edge++) {
    const twin = twins[edge];
    const runsOn =
      twin > edge &&
      agree(normals, sourceCorners[edge], sourceCorners[nextCorner(twin)]) &&
      agree(normals, sourceCorners[twin], sourceCorners[nextCorner(edge)]);
    if (runsOn) sets.join(triangleOf(edge), triangleOf(twin));
  }
  return sets.leaders();
}

function agree(normals: Float32Array, a: number, b: number): boolean {
  const dot =
    normals[3 * a] * normals[3 * b] + normals[3 * a + 1] * normals[3 * b + 1] + normals[3 * a + 2] * normals[3 * b + 2];
  return a === b || Math.abs(dot) > SAME_NORMAL_COS;
}
