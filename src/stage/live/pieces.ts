import {
  type BatchedMesh,
  BufferAttribute,
  BufferGeometry,
  Color,
  type InstancedMesh,
  type Matrix4,
  Mesh,
} from 'three';
import { type Placement, placementsOf } from '../../mesh/placements.js';
import { cornersOf, floatsOf } from '../../mesh/read-attribute.js';
import type { Topology } from '../../mesh/topology/topology.js';

/** A mesh, or one instance of it, as a mesh of its own would be. */
export interface Piece {
  geometry: BufferGeometry;
  worldFromLocal: Matrix4;
  instance?: number;
  /** Set when a skin or a morph moves its vertices. The next piece may reuse it. */
  posed?: Mesh;
}

const batchGeometries = new WeakMap<Topology, BufferGeometry>();

export function* piecesOf(mesh: Mesh): Generator<Piece> {
  const { isBatchedMesh, isInstancedMesh, morphTexture } = mesh as BatchedMesh & InstancedMesh;
  if (!isBatchedMesh && !isInstancedMesh) {
    yield { geometry: mesh.geometry, worldFromLocal: mesh.matrixWorld, posed: isPosed(mesh) ? mesh : undefined };
    return;
  }
  const posed = morphTexture ? new Mesh(mesh.geometry, mesh.material) : undefined;
  for (const placement of placementsOf(mesh)) {
    const { worldFromLocal, instance = 0 } = placement;
    if (posed) (mesh as InstancedMesh).getMorphAt(instance, posed);
    const geometry = isBatchedMesh ? batchGeometryOf(mesh as BatchedMesh, placement) : mesh.geometry;
    yield { geometry, worldFromLocal, instance, posed };
  }
}

/** The colour of an instance, by which its material's is multiplied. */
export function tintOf(mesh: Mesh, instance: number | undefined): Color | undefined {
  // A batch has no public way to tell whether it has colours.
  const hasColors = (mesh as InstancedMesh).instanceColor ?? (mesh as { _colorsTexture?: object })._colorsTexture;
  if (!hasColors || instance === undefined) return undefined;
  const tint = new Color();
  (mesh as InstancedMesh).getColorAt(instance, tint);
  return tint;
}

const isPosed = (mesh: Mesh): boolean =>
  ('isSkinnedMesh' in mesh && 'skeleton' in mesh) || Boolean(mesh.morphTargetInfluences?.some(Boolean));

/** One of a batch's geometries on its own. Its topology is the same object until the batch's buffers change. */
function batchGeometryOf(batch: BatchedMesh, { topology, instance = 0 }: Placement): BufferGeometry {
  let geometry = batchGeometries.get(topology);
  if (!geometry) {
    const range = batch.getGeometryRangeAt(batch.getGeometryIdAt(instance)) as { start: number; count: number };
    const corners = cornersOf(batch.geometry, range);
    const first = corners.reduce((least, vertex) => Math.min(least, vertex), Infinity);
    const last = corners.reduce((most, vertex) => Math.max(most, vertex), 0);
    geometry = new BufferGeometry().setIndex(
      new BufferAttribute(
        corners.map((vertex) => vertex - first),
        1,
      ),
    );
    for (const [name, attribute] of Object.entries(batch.geometry.attributes)) {
      const { itemSize } = attribute;
      const values = floatsOf(attribute).slice(itemSize * first, itemSize * (last + 1));
      geometry.setAttribute(name, new BufferAttribute(values, itemSize));
    }
    batchGeometries.set(topology, geometry);
  }
  return geometry;
}
