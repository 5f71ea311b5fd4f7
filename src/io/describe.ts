import { Box3, type BufferGeometry, type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import type { LengthUnit, Model } from './model.js';

export interface ModelDescription {
  name: string;
  /** Before any cleaning, with instances counted. */
  triangles: number;
  parts: { name: string; triangles: number }[];
  /** Of the rest pose, in the file's own axes and units. */
  bounds: { min: number[]; max: number[] };
  clips: { name: string; duration: number }[];
  up: 'y' | 'z';
  unit?: LengthUnit;
  warnings: string[];
}

export function describeModel({ name, root, clips, up, unit, warnings }: Model): ModelDescription {
  const parts: ModelDescription['parts'] = [];
  const bounds = new Box3();
  root.updateMatrixWorld(true);
  root.traverseVisible((object) => {
    const triangles = trianglesOf(object);
    if (triangles === 0) return;
    parts.push({ name: object.name, triangles });
    expandByMesh(bounds, object as Mesh);
  });
  return {
    name,
    triangles: parts.reduce((sum, part) => sum + part.triangles, 0),
    parts,
    bounds: { min: bounds.min.toArray(), max: bounds.max.toArray() },
    clips: clips.map((clip) => ({ name: clip.name, duration: clip.duration })),
    up,
    unit,
    warnings,
  };
}

export function storedTriangles(geometry: BufferGeometry): number {
  return Math.floor((geometry.index ?? geometry.attributes.position).count / 3);
}

/** Those that the object itself draws, with its instances. */
export function trianglesOf(object: Object3D): number {
  const mesh = object as InstancedMesh;
  return mesh.isMesh ? storedTriangles(mesh.geometry) * (mesh.isInstancedMesh ? mesh.count : 1) : 0;
}

/** By the posed vertices that triangles use: the box of a turned box would be too large. */
function expandByMesh(bounds: Box3, mesh: Mesh): void {
  const { index, attributes } = mesh.geometry;
  const isUsed = new Uint8Array(attributes.position.count).fill(index ? 0 : 1);
  for (const vertex of index?.array ?? []) isUsed[vertex] = 1;
  const instances = (mesh as InstancedMesh).isInstancedMesh ? (mesh as InstancedMesh) : undefined;
  const worldFromMesh = new Matrix4();
  const point = new Vector3();
  for (let instance = 0; instance < (instances?.count ?? 1); instance++) {
    instances?.getMatrixAt(instance, worldFromMesh);
    worldFromMesh.premultiply(mesh.matrixWorld);
    for (let vertex = 0; vertex < isUsed.length; vertex++) {
      if (isUsed[vertex]) bounds.expandByPoint(mesh.getVertexPosition(vertex, point).applyMatrix4(worldFromMesh));
    }
  }
}
