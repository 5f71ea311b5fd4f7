import {
  BufferAttribute,
  BufferGeometry,
  InstancedBufferAttribute,
  type InstancedMesh,
  type Material,
  type MeshStandardMaterial,
  Texture,
  type TypedArray,
} from 'three';
import type { EncodedImage, EncodedSource } from '../images/encoded.js';
import { TEXTURE_SLOTS } from '../objects/materials.js';
import type { ArrayOf, ArrayWriter } from './container.js';
import { changedFields, typeOf, withFields } from './fields.js';
import {
  MATERIAL_FIELDS,
  MATERIALS,
  type PackedAttribute,
  type PackedGeometry,
  type PackedImage,
  type PackedInstances,
  type PackedMaterial,
  type PackedTexture,
  TEXTURE_FIELDS,
} from './layout.js';

// What a packed model and a snapshot of a stage have in common. Each refers to the others by a number of its own.

export function packGeometry(geometry: BufferGeometry, arrays: ArrayWriter): PackedGeometry {
  const { index, attributes, morphAttributes, morphTargetsRelative, groups, userData } = geometry;
  const pack = (own: { array: TypedArray; itemSize: number }): PackedAttribute => [arrays.add(own.array), own.itemSize];
  return {
    index: index ? pack(index) : undefined,
    attributes: Object.fromEntries(Object.entries(attributes).map(([name, own]) => [name, pack(own)])),
    morphs: Object.fromEntries(Object.entries(morphAttributes).map(([name, own]) => [name, own.map(pack)])),
    morphsAreRelative: morphTargetsRelative,
    groups,
    userData,
  };
}

export function unpackGeometry(packed: PackedGeometry, arrayOf: ArrayOf): BufferGeometry {
  const { index, attributes, morphs, morphsAreRelative, groups, userData } = packed;
  const attributeOf = ([array, itemSize]: PackedAttribute): BufferAttribute =>
    new BufferAttribute(arrayOf(array), itemSize);
  const geometry = new BufferGeometry();
  if (index) geometry.setIndex(attributeOf(index));
  for (const [name, own] of Object.entries(attributes)) geometry.setAttribute(name, attributeOf(own));
  for (const [name, own] of Object.entries(morphs)) geometry.morphAttributes[name as 'position'] = own.map(attributeOf);
  return Object.assign(geometry, { morphTargetsRelative: morphsAreRelative, groups, userData });
}

export function packInstances({ instanceMatrix, instanceColor }: InstancedMesh, arrays: ArrayWriter): PackedInstances {
  return {
    matrices: arrays.add(instanceMatrix.array),
    colors: instanceColor ? arrays.add(instanceColor.array) : undefined,
  };
}

export function unpackInstances(mesh: InstancedMesh, { matrices, colors }: PackedInstances, arrayOf: ArrayOf): void {
  mesh.instanceMatrix = new InstancedBufferAttribute(arrayOf(matrices), 16);
  if (colors) mesh.instanceColor = new InstancedBufferAttribute(arrayOf(colors), 3);
  mesh.count = mesh.instanceMatrix.count;
}

export const imageOf = ({ source }: Texture): EncodedImage => (source as EncodedSource).encoded as EncodedImage;

export function packImage(image: EncodedImage, arrays: ArrayWriter): PackedImage {
  return { ...image, bytes: arrays.add(image.bytes) };
}

export function unpackImage(image: PackedImage, arrayOf: ArrayOf): EncodedSource {
  return Object.assign(new Texture().source, { encoded: { ...image, bytes: arrayOf(image.bytes) as Uint8Array } });
}

export function packTexture(texture: Texture, image: number): PackedTexture {
  return { image, fields: changedFields(texture, Texture, TEXTURE_FIELDS) };
}

export function unpackTexture({ fields }: PackedTexture, source: EncodedSource): Texture {
  return withFields(new Texture(), { ...fields, source });
}

/** A material's textures by slot, each as the number that `refer` gives it. */
export function texturesOf(material: Material, refer: (texture: Texture) => number): PackedMaterial['textures'] {
  const textures: Record<string, number> = {};
  for (const slot of TEXTURE_SLOTS) {
    const texture = (material as MeshStandardMaterial)[slot];
    if (texture) textures[slot] = refer(texture);
  }
  return textures;
}

export function packMaterial(material: Material, textures: PackedMaterial['textures']): PackedMaterial {
  const type = typeOf(MATERIALS, material);
  return { type, fields: changedFields(material, MATERIALS[type], MATERIAL_FIELDS), textures };
}

export function unpackMaterial(
  { type, fields, textures }: PackedMaterial,
  textureOf: (at: number) => Texture,
): Material {
  const maps = Object.entries(textures).map(([slot, at]) => [slot, textureOf(at)]);
  return withFields(new MATERIALS[type](), { ...fields, ...Object.fromEntries(maps) });
}
