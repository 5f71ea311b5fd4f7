import { writeFileSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';
import { type BufferGeometry, Mesh, TorusKnotGeometry } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';

/** A smooth knot of about this many triangles, whose quads are near square. `turns` and `tube` vary its shape. */
export function knotOf(triangles: number, turns = 3, tube = 3): BufferGeometry {
  const around = Math.max(3, Math.round(Math.sqrt(triangles / 25)));
  return new TorusKnotGeometry(10, tube, Math.round(triangles / 2 / around), around, 2, turns);
}

export function saveStl(path: string, geometry: BufferGeometry): string {
  writeFileSync(path, new STLExporter().parse(new Mesh(geometry), { binary: true }));
  return path;
}

/** Parts on a square grid, which either share one mesh or have one each. */
export function saveGrid(path: string, geometry: BufferGeometry, count: number, shared: boolean): Promise<string> {
  return saveParts(path, onGrid(new Array(count).fill(geometry)), shared);
}

export function onGrid(geometries: BufferGeometry[]): Mesh[] {
  const side = Math.ceil(Math.sqrt(geometries.length));
  return geometries.map((geometry, part) =>
    new Mesh(geometry).translateX(40 * (part % side)).translateZ(40 * Math.floor(part / side)),
  );
}

/** Placed parts, which either share the first one's mesh or have one each. */
export async function saveParts(path: string, parts: Mesh[], shared: boolean): Promise<string> {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  const accessor = (attribute: { array: unknown } | null, type: 'VEC3' | 'SCALAR') =>
    attribute
      ? document
          .createAccessor()
          .setArray(attribute.array as Float32Array<ArrayBuffer>)
          .setType(type)
          .setBuffer(buffer)
      : null;
  const makeMesh = ({ attributes, index }: BufferGeometry) =>
    document
      .createMesh()
      .addPrimitive(
        document
          .createPrimitive()
          .setAttribute('POSITION', accessor(attributes.position, 'VEC3'))
          .setAttribute('NORMAL', accessor(attributes.normal, 'VEC3'))
          .setIndices(accessor(index, 'SCALAR')),
      );
  const one = shared ? makeMesh(parts[0].geometry) : undefined;
  for (const [part, { position, quaternion, geometry }] of parts.entries()) {
    const node = document.createNode(`Part ${part}`).setMesh(one ?? makeMesh(geometry));
    scene.addChild(node.setTranslation(position.toArray()).setRotation(quaternion.toArray()));
  }
  await new NodeIO().write(path, document);
  return path;
}
