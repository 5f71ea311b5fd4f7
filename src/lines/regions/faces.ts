import { Vector3 } from 'three';
import { CAD_FACE } from '../../mesh/attributes.js';
import { DisjointSets } from '../../mesh/disjoint-sets.js';
import { addTo } from '../../mesh/grouped.js';
import { floatsOf } from '../../mesh/read-attribute.js';
import { nextCorner, triangleOf } from '../../mesh/topology/half-edges.js';
import type { Topology } from '../../mesh/topology/topology.js';
import type { ProjectedMesh } from './projection.js';
import type { Regions } from './regions.js';
import type { Subdivision } from './subdivision.js';

/** Normals that differ by less than about a degree are one. */
const SAME_NORMAL_COS = 0.9998;

const cache = new WeakMap<Topology, Uint32Array>();

/** Sorts the cells of one part by face: a CAD solid's own, or on a mesh, a piece whose normals run on unbroken. */
export function cellsByFace(
  { projection, facets }: Regions,
  { owners }: Subdivision,
  cells: readonly number[],
): number[][] {
  const faces = facesOf(projection.meshOf(facets.triangles[owners[cells[0]]]));
  const byFace = new Map<number, number[]>();
  for (const cell of cells) addTo(byFace, faces[projection.surfaces.sources[facets.triangles[owners[cell]]]], cell);
  return [...byFace.values()];
}

/** For each triangle of the topology. */
function facesOf({ geometry: { attributes }, placement: { topology } }: ProjectedMesh): Uint32Array {
  const { sourceCorners, twins, shells } = topology;
  let faces = cache.get(topology);
  if (faces) return faces;
  if (attributes[CAD_FACE]) {
    faces = shells.map((_, triangle) => attributes[CAD_FACE].array[sourceCorners[3 * triangle]]);
  } else {
    const sets = new DisjointSets(shells.length);
    const normals = attributes.normal && floatsOf(attributes.normal, 3);
    const [own, other] = [new Vector3(), new Vector3()];
    const agree = (a: number, b: number): boolean =>
      sourceCorners[a] === sourceCorners[b] ||
      Math.abs(own.fromArray(normals, 3 * sourceCorners[a]).dot(other.fromArray(normals, 3 * sourceCorners[b]))) >
        SAME_NORMAL_COS;
    for (let edge = 0; normals && edge < twins.length; edge++) {
      const twin = twins[edge];
      if (twin > edge && agree(edge, nextCorner(twin)) && agree(twin, nextCorner(edge))) {
        sets.join(triangleOf(edge), triangleOf(twin));
      }
    }
    faces = sets.leaders();
  }
  cache.set(topology, faces);
  return faces;
}
