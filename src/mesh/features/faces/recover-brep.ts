import type { Brep, Surface } from '../../brep.js';
import type { Topology } from '../../topology/topology.js';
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
