import { type BatchedMesh, type InstancedMesh, Matrix4, Mesh, type SkinnedMesh, Vector3 } from 'three';
import { type Topology, topologyOf } from './topology/topology.js';

/** One copy of a mesh's surface, as three would draw it now. */
export interface Placement {
  topology: Topology;
  /** The topology's welded vertices after skinning and morphing, in the mesh's own space. */
  positions: Float32Array | Float64Array;
  worldFromLocal: Matrix4;
  instance?: number;
}

/** A plain mesh has one placement; an instanced or batched one has one for each visible instance. */
export function* placementsOf(mesh: Mesh): Generator<Placement> {
  if ((mesh as BatchedMesh).isBatchedMesh) {
    yield* batchPlacements(mesh as BatchedMesh);
    return;
  }
  const topology = topologyOf(mesh.geometry);
  const positions = posedPositions(mesh, topology);
  const instanced = mesh as InstancedMesh;
  if (!instanced.isInstancedMesh) {
    yield { topology, positions, worldFromLocal: mesh.matrixWorld };
    return;
  }
  const morphed = instanced.morphTexture ? new Mesh(mesh.geometry, mesh.material) : undefined;
  for (let instance = 0; instance < instanced.count; instance++) {
    const worldFromLocal = new Matrix4();
    instanced.getMatrixAt(instance, worldFromLocal);
    worldFromLocal.premultiply(mesh.matrixWorld);
    if (morphed) instanced.getMorphAt(instance, morphed);
    yield { topology, positions: morphed ? posedPositions(morphed, topology) : positions, worldFromLocal, instance };
  }
}

function* batchPlacements(batch: BatchedMesh): Generator<Placement> {
  for (let instance = 0, left = batch.instanceCount; left > 0 && instance < batch.maxInstanceCount; instance++) {
    if (!exists(batch, instance)) continue;
    left--;
    const range = batch.getGeometryRangeAt(batch.getGeometryIdAt(instance));
    if (!range || !batch.getVisibleAt(instance)) continue;
    const topology = topologyOf(batch.geometry, range);
    const worldFromLocal = batch.getMatrixAt(instance, new Matrix4()).premultiply(batch.matrixWorld);
    yield { topology, positions: topology.positions, worldFromLocal, instance };
  }
}

/** A batch tells of a deleted instance only by throwing. */
function exists(batch: BatchedMesh, instance: number): boolean {
  try {
    batch.getVisibleAt(instance);
    return true;
  } catch {
    return false;
  }
}

function posedPositions(mesh: Mesh, { positions, sourceVertices }: Topology): Float32Array | Float64Array {
  const isSkinned = (mesh as SkinnedMesh).isSkinnedMesh && (mesh as SkinnedMesh).skeleton;
  if (!isSkinned && !mesh.morphTargetInfluences?.some((influence) => influence !== 0)) return positions;
  return poseVertices(mesh, sourceVertices, new Float64Array(positions.length));
}

/** Fills `posed` with these vertices of the mesh, after skinning and morphing. */
export function poseVertices<T extends Float32Array | Float64Array>(
  mesh: Mesh,
  vertices: ArrayLike<number>,
  posed: T,
): T {
  const point = new Vector3();
  for (let at = 0; at < vertices.length; at++) mesh.getVertexPosition(vertices[at], point).toArray(posed, 3 * at);
  return posed;
}
