import { BufferAttribute, BufferGeometry } from 'three';
import { CAD_FACE } from '../../attributes.js';
import { type Brep, brepOf, type Surface } from '../../brep.js';
import { triangleOf } from '../../topology/half-edges.js';
import { type Topology, topologyOf } from '../../topology/topology.js';
import { edgeTable } from './edge-table.js';
import { measureMesh } from './measured-mesh.js';
import { segmentationOf } from './segmentation.js';

/** The tables that a mesh's CAD model had, as far as its vertices tell. They are shared, so leave them unchanged. */
export interface RecoveredBrep {
  /** A face is all of a connected surface, so a hole has no seam. A plane's axis points out of the material. */
  brep: Brep;
  /** For each triangle of the topology. */
  faceOfTriangle: Uint32Array;
  /** How far rounding may have moved a vertex. */
  tolerance: number;
}

const tables = new WeakMap<Topology, RecoveredBrep>();
const geometries = new WeakMap<Topology, BufferGeometry>();

export function recoverBrep(topology: Topology): RecoveredBrep {
  let recovered = tables.get(topology);
  if (!recovered) {
    const mesh = measureMesh(topology);
    const segmentation = segmentationOf(topology, mesh);
    const faces = segmentation.primitives.map((primitive): Surface => primitive?.toSurface() ?? { type: 'freeform' });
    const brep = { faces, edges: edgeTable(mesh, segmentation) };
    recovered = { brep, faceOfTriangle: segmentation.faceOfTriangle, tolerance: mesh.tolerance };
    tables.set(topology, recovered);
  }
  return recovered;
}

/** A geometry like a STEP part's, with tables and a face at each vertex. One that has them comes back as it is. */
export function withBrep(geometry: BufferGeometry): BufferGeometry {
  if (brepOf(geometry)) return geometry;
  const topology = topologyOf(geometry);
  const made = geometries.get(topology) ?? splitByFace(topology, recoverBrep(topology));
  geometries.set(topology, made);
  return made;
}

function splitByFace({ positions, triangles }: Topology, { brep, faceOfTriangle }: RecoveredBrep): BufferGeometry {
  const places = new Map<number, number>();
  const points: number[] = [];
  const faces: number[] = [];
  const corners = triangles.map((vertex, corner) => {
    const face = faceOfTriangle[triangleOf(corner)];
    const key = face * 2 ** 26 + vertex;
    if (!places.has(key)) {
      places.set(key, faces.length);
      points.push(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
      faces.push(face);
    }
    return places.get(key) as number;
  });
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(corners, 1))
    .setAttribute('position', new BufferAttribute(new Float32Array(points), 3))
    .setAttribute(CAD_FACE, new BufferAttribute(new Float32Array(faces), 1));
  geometry.userData.brep = brep;
  return geometry;
}
