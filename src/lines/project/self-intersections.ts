import { Vector3 } from 'three';
import { CAD_FACE } from '../../mesh/attributes.js';
import { clipSegment } from '../../mesh/cut/clipping.js';
import { crossingPairs, traceSelfIntersections } from '../../mesh/features/self-intersections.js';
import type { Placement } from '../../mesh/placements.js';
import { triangleOf } from '../../mesh/topology/half-edges.js';
import { Kind } from '../kinds.js';
import type { View } from '../view.js';
import type { MaterialRole, MeshSource } from './gather.js';
import type { ProjectedTriangles } from './projected-triangles.js';
import { Segments, Side } from './segments.js';

/** Meshes are searched whole, the smallest first, until they have this many triangles together. */
const MOST_SEARCHED = 20_000;

const searched = new WeakMap<object, number[] | undefined>();

/**
 * The lines along which shells pass through themselves. To search every mesh whole would double the time of a drawing, so
 * in large ones the curves are traced from `piercings`: where visibility found a line running into its own part.
 */
export function selfIntersectionsOf(
  meshes: readonly MeshSource[],
  piercings: readonly number[],
  view: View,
  surfaces: ProjectedTriangles,
  pierced: Segments,
): Segments {
  // What crosses in CAD is the tessellation's error, and in a scan it is noise.
  const modelled = meshes.filter(
    ({ geometry, placement, materialRoles, part }) =>
      !(geometry.hasAttribute(CAD_FACE) || placement.topology.isNonWatertight || surfaces.traits[part]?.hasScan) &&
      !surfaces.traits[part]?.isSmall &&
      materialRoles.every((materialRole) => materialRole && !materialRole.cutout),
  );
  const suspects = suspectsOf(modelled, piercings, surfaces, pierced);
  const sizeOf = ({ placement }: MeshSource): number => placement.topology.shells.length;
  const segments = new Segments(view, 64);
  const counted = new Set<unknown>();
  let total = 0;
  for (const mesh of modelled.sort((a, b) => sizeOf(a) - sizeOf(b))) {
    const { topology, positions, worldFromLocal } = mesh.placement;
    if (!counted.has(positions)) total += sizeOf(mesh);
    if (total <= MOST_SEARCHED) counted.add(positions);
    const pairs = (counted.has(positions) && searchWhole(mesh.placement)) || suspects.get(mesh.part);
    const ends = pairs?.length ? traceSelfIntersections(topology, positions, pairs) : [];
    for (let at = 0; at < ends.length; at += 6) {
      const [from, to] = [at, at + 3].map((end) => new Vector3().fromArray(ends, end).applyMatrix4(worldFromLocal));
      const { clipping } = mesh.materialRoles[0] as MaterialRole;
      segments.addPairs(clipSegment(from, to, clipping), 1 << Kind.intersection, mesh.part, Side.none);
    }
  }
  return segments;
}

/** Posed positions are made anew for each drawing, and shared by its instances. */
function searchWhole({ topology, positions }: Placement): number[] | undefined {
  const key = positions === topology.positions ? topology : positions;
  if (!searched.has(key)) searched.set(key, crossingPairs(topology, positions));
  return searched.get(key);
}

/** For each part, pairs of its topology's triangles: one beside a piercing line, and the one that it pierces. */
function suspectsOf(
  meshes: readonly MeshSource[],
  piercings: readonly number[],
  { sources }: ProjectedTriangles,
  { parts, halfEdges }: Segments,
): Map<number, number[]> {
  const twinsOf = new Map(meshes.map(({ part, placement }) => [part, placement.topology.twins]));
  const suspects = new Map<number, number[]>();
  for (let at = 0; at < piercings.length; at += 2) {
    const part = parts[piercings[at]];
    const edge = halfEdges[piercings[at]];
    const twins = twinsOf.get(part);
    if (!twins || edge < 0) continue;
    const pairs = suspects.get(part) ?? [];
    suspects.set(part, pairs);
    pairs.push(triangleOf(edge), sources[piercings[at + 1]]);
    if (twins[edge] >= 0) pairs.push(triangleOf(twins[edge]), sources[piercings[at + 1]]);
  }
  return suspects;
}
