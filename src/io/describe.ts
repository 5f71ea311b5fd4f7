import { Box3, type BufferGeometry, type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import type { LengthUnit, Model } from './model.js';
import { type Named, selectorsOf } from './selectors.js';

/** Of the rest pose, in the file's own axes and units. */
interface Bounds {
  min: number[];
  max: number[];
}

export interface PartDescription {
  name: string;
  /** A pattern that matches it alone. */
  selector: string;
  triangles: number;
  bounds: Bounds;
}

/** A named group, or the index of one of the parts. */
export type TreeNode = { name: string; children: TreeNode[] } | number;

export interface ModelDescription {
  name: string;
  /** Before any cleaning, with instances counted. */
  triangles: number;
  parts: PartDescription[];
  tree: TreeNode[];
  bounds: Bounds;
  clips: { name: string; duration: number }[];
  up: 'y' | 'z';
  unit?: LengthUnit;
  warnings: string[];
}

/** A mesh, with the name by which a scene knows it. */
interface Found extends Named {
  object: Mesh;
  ancestors: Object3D[];
}

export function describeModel({ name, root, clips, up, unit, warnings }: Model): ModelDescription {
  root.updateMatrixWorld(true);
  // Hidden parts are not listed, but a selector counts them.
  const meshes = meshesUnder(root, [], name);
  const selectors = selectorsOf(meshes);
  const parts: PartDescription[] = [];
  const tree: TreeNode[] = [];
  const branches = new Map<Object3D, TreeNode[]>();
  const branchOf = (above: TreeNode[], node: Object3D): TreeNode[] => {
    if (!node.name || node === root) return above;
    const children = branches.get(node) ?? [];
    if (!branches.has(node)) above.push({ name: node.name, children });
    branches.set(node, children);
    return children;
  };
  const bounds = new Box3();
  for (const [index, { object, ancestors }] of meshes.entries()) {
    if (trianglesOf(object) === 0 || ![object, ...ancestors].every(({ visible }) => visible)) continue;
    const boxes = boxesOf(object, selectors[index].length > 1);
    for (const [at, box] of boxes.entries()) {
      ancestors.reduce(branchOf, tree).push(parts.length);
      const triangles = trianglesOf(object) / boxes.length;
      parts.push({ name: object.name, selector: selectors[index][at], triangles, bounds: plain(box) });
      bounds.union(box);
    }
  }
  return {
    name,
    triangles: parts.reduce((sum, part) => sum + part.triangles, 0),
    parts,
    tree,
    bounds: plain(bounds),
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

const plain = ({ min, max }: Box3): Bounds => ({ min: min.toArray(), max: max.toArray() });

function meshesUnder(object: Object3D, ancestors: Object3D[], modelName: string): Found[] {
  const [mesh, inner] = [object as Mesh, [...ancestors, object]];
  const below = object.children.flatMap((child) => meshesUnder(child, inner, modelName));
  if (!mesh.isMesh || !mesh.geometry.attributes.position?.count) return below;
  const path = ancestors.map(({ name }) => name).filter(Boolean);
  return [{ name: object.name || path.at(-1) || modelName, path, ancestors, object: mesh }, ...below];
}

/** One box, or one for each instance. By the posed vertices that triangles use: the box of a turned box would be too large. */
function boxesOf(mesh: Mesh, isEachApart: boolean): Box3[] {
  const boxes: Box3[] = [];
  const { index, attributes } = mesh.geometry;
  const isUsed = new Uint8Array(attributes.position.count).fill(index ? 0 : 1);
  for (const vertex of index?.array ?? []) isUsed[vertex] = 1;
  const instances = (mesh as InstancedMesh).isInstancedMesh ? (mesh as InstancedMesh) : undefined;
  const worldFromMesh = new Matrix4();
  const point = new Vector3();
  for (let instance = 0; instance < (instances?.count ?? 1); instance++) {
    if (isEachApart || instance === 0) boxes.push(new Box3());
    const bounds = boxes[boxes.length - 1];
    instances?.getMatrixAt(instance, worldFromMesh);
    worldFromMesh.premultiply(mesh.matrixWorld);
    for (let vertex = 0; vertex < isUsed.length; vertex++) {
      if (isUsed[vertex]) bounds.expandByPoint(mesh.getVertexPosition(vertex, point).applyMatrix4(worldFromMesh));
    }
  }
  return boxes;
}
