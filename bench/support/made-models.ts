import { writeFileSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';
import { type BufferGeometry, Mesh, TorusKnotGeometry } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';

/** A smooth knot of about this many triangles, whose quads are near square. `turns` varies its shape. */
export function knotOf(triangles: number, turns = 3): BufferGeometry {
  const around = Math.max(3, Math.round(Math.sqrt(triangles / 25)));
  return new TorusKnotGeometry(10, 3, Math.round(triangles / 2 / around), around, 2, turns);
}

export function saveStl(path: string, geometry: BufferGeometry): string {
  writeFileSync(path, new STLExporter().parse(new Mesh(geometry), { binary: true }));
  return path;
}

/** Parts on a square grid, which either share one mesh or have one each. */
export async function saveGrid(
  path: string,
  geometry: BufferGeometry,
  count: number,
  shared: boolean,
): Promise<string> {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  const accessor = (array: unknown, type: 'VEC3' | 'SCALAR') =>
    document
      .createAccessor()
      .setArray(array as Float32Array<ArrayBuffer>)
      .setType(type)
      .setBuffer(buffer);
  const makeMesh = () =>
    document
      .createMesh()
      .addPrimitive(
        document
          .createPrimitive()
          .setAttribute('POSITION', accessor(geometry.attributes.position.array, 'VEC3'))
          .setAttribute('NORMAL', accessor(geometry.attributes.normal.array, 'VEC3'))
          .setIndices(accessor(geometry.index?.array, 'SCALAR')),
      );
  const one = shared ? makeMesh() : undefined;
  const side = Math.ceil(Math.sqrt(count));
  for (let part = 0; part < count; part++) {
    const node = document.createNode(`Part ${part}`).setMesh(one ?? makeMesh());
    scene.addChild(node.setTranslation([40 * (part % side), 0, 40 * Math.floor(part / side)]));
  }
  await new NodeIO().write(path, document);
  return path;
}
