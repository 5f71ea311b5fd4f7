import type { OcctMesh, OcctNode, OcctResult } from 'occt-import-js';
import { Color, Group, type Mesh, type Object3D } from 'three';
import { CAD_FACE } from '../../../geometry/attributes.js';
import { surfaceMaterial } from '../../materials.js';
import { once } from '../../once.js';
import { polygonMesh } from '../../polygon-mesh.js';

export function buildSolids({ root, meshes }: OcctResult, fileName: string): Object3D {
  const materialOf = once((key: string) =>
    surfaceMaterial({ color: key ? new Color().fromArray(key.split(',').map(Number)) : undefined }),
  );
  function solid(source: OcctMesh, name: string): Mesh {
    const corners = source.index.array;
    const faces = new Float32Array(source.attributes.position.array.length / 3);
    const materials = new Int32Array(corners.length / 3);
    const keys: string[] = [];
    for (const [face, { first, last, color }] of source.brep_faces.entries()) {
      const key = (color ?? source.color ?? []).join();
      if (!keys.includes(key)) keys.push(key);
      materials.fill(keys.indexOf(key), first, last + 1);
      for (let corner = 3 * first; corner < 3 * last + 3; corner++) faces[corners[corner]] = face;
    }
    const attributes = {
      [CAD_FACE]: { itemSize: 1, values: faces },
      normal: { itemSize: 3, values: source.attributes.normal?.array ?? [] },
    };
    return polygonMesh(
      name,
      { positions: source.attributes.position.array, corners, materials, attributes },
      (number) => materialOf(keys[number] ?? ''),
    );
  }
  function build(node: OcctNode): Object3D {
    const own = node.meshes.map((number) => solid(meshes[number], meshes[number].name || node.name || fileName));
    if (own.length === 1 && node.children.length === 0) return own[0];
    const group = Object.assign(new Group(), { name: node.name });
    for (const child of [...own, ...node.children.map(build)]) group.add(child);
    return group;
  }
  return new Group().add(...root.children.map(build));
}
