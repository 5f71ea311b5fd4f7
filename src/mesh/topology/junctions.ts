import { type BufferGeometry, Vector3 } from 'three';
import { cornersOf, floatsOf } from '../read-attribute.js';
import { isNonWatertight } from '../repair/non-watertight.js';
import { repair } from '../repair/repair.js';
import { JUNCTION, junctionsOf, nextCorner, previousCorner } from './half-edges.js';
import { orientShells } from './shells.js';
import type { Topology } from './topology.js';
import { type WeldedMesh, weld } from './weld.js';

/** Faces that lie on each other differ in angle by less than this. */
const FLUSH_RAD = 1e-3;

/**
 * Tells apart solids that share edges or whole faces, as the parts of an assembly do when saved as one STL file.
 * Gives nothing unless that resolves every junction.
 */
export function separateAtJunctions(geometry: BufferGeometry): Topology | undefined {
  const mesh = weld(floatsOf(geometry.attributes.position, 3), cornersOf(geometry), 0);
  const twins = repair(mesh, undefined, true);
  for (const edges of junctionsOf(mesh.triangles, twins)) pairAround(mesh, edges, twins);
  if (twins.includes(JUNCTION)) return undefined;
  return { ...mesh, twins, ...orientShells(mesh, twins), isNonWatertight: isNonWatertight(mesh, twins) };
}

/** Going round the edge, a solid begins at a triangle that runs backwards along it and ends at the next one. */
function pairAround({ positions, triangles }: WeldedMesh, edges: number[], twins: Int32Array): void {
  const start = triangles[edges[0]];
  const origin = new Vector3().fromArray(positions, 3 * start);
  const toCorner = (corner: number): Vector3 => new Vector3().fromArray(positions, 3 * triangles[corner]).sub(origin);
  const axis = toCorner(nextCorner(edges[0])).normalize();
  const across = toCorner(previousCorner(edges[0])).projectOnPlane(axis).normalize();
  const onward = axis.clone().cross(across);
  const wings = edges
    .map((edge) => {
      const wing = toCorner(previousCorner(edge));
      const begins = triangles[edge] !== start;
      const angle = Math.atan2(wing.dot(onward), wing.dot(across)) + (begins ? FLUSH_RAD : 0);
      return { edge, begins, angle: angle > Math.PI ? angle - 2 * Math.PI : angle };
    })
    .sort((a, b) => a.angle - b.angle);
  for (const [i, { edge, begins }] of wings.entries()) {
    const next = wings[(i + 1) % wings.length];
    if (!begins || next.begins) continue;
    twins[edge] = next.edge;
    twins[next.edge] = edge;
  }
}
