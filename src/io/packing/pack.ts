import {
  type BufferGeometry,
  type InstancedMesh,
  type KeyframeTrack,
  type Material,
  type MeshStandardMaterial,
  type Object3D,
  type SkinnedMesh,
  type SpotLight,
  Texture,
  type TypedArray,
} from 'three';
import { once } from '../../spec/once.js';
import { trackTarget } from '../animation/tracks.js';
import type { EncodedImage, EncodedSource } from '../images/encoded.js';
import type { Model } from '../model.js';
import { TEXTURE_SLOTS } from '../objects/materials.js';
import {
  aligned,
  type Fields,
  type Header,
  MATERIAL_FIELDS,
  MATERIALS,
  OBJECT_FIELDS,
  OBJECTS,
  PACK_MAGIC,
  type PackedArray,
  type PackedAttribute,
  type PackedObject,
  type PackedTrack,
  PREFIX_BYTES,
  TEXTURE_FIELDS,
} from './layout.js';

/** All that `loadModel` gave, as bytes for another thread, a page or a cache. */
export function packModel({ root, clips, ...facts }: Model): Uint8Array {
  const packer = new Packer({
    ...facts,
    objects: [],
    geometries: [],
    materials: [],
    textures: [],
    images: [],
    clips: [],
  });
  root.traverse(({ uuid }) => packer.places.set(uuid, packer.places.size));
  root.traverse((object) => packer.header.objects.push(packer.object(object)));
  for (const { name, duration, tracks } of clips) {
    packer.header.clips.push({ name, duration, tracks: tracks.map((track) => packer.track(track)) });
  }
  return packer.bytes();
}

const defaultsOf = once((Type: new () => object) => new Type());

function changedFields(source: object, Type: new () => object, names: string[]): Fields {
  const plain = (holder: object, name: string): unknown => {
    const value = (holder as Record<string, { toArray?(): number[] } | undefined>)[name];
    return value?.toArray?.() ?? value;
  };
  const fields: Fields = {};
  for (const name of names) {
    const [value, usual] = [plain(source, name), plain(defaultsOf(Type), name)];
    if (value !== usual && JSON.stringify(value) !== JSON.stringify(usual)) fields[name] = value;
  }
  return fields;
}

function typeOf<T extends Record<string, new (...values: never[]) => object>>(classes: T, item: object): keyof T {
  const type = Object.keys(classes).find((name) => item instanceof classes[name]);
  if (!type) throw new TypeError(`A ${item.constructor.name} cannot be packed`);
  return type;
}

class Packer {
  readonly places = new Map<string, number>();
  readonly #arrays: [byteOffset: number, array: TypedArray][] = [];
  #byteLength = 0;

  constructor(readonly header: Header) {}

  readonly #array = once((array: TypedArray): PackedArray => {
    const byteOffset = this.#byteLength;
    this.#arrays.push([byteOffset, array]);
    this.#byteLength = aligned(byteOffset + array.byteLength);
    return [array[Symbol.toStringTag] as PackedArray[0], byteOffset, array.length];
  });

  readonly #geometry = once((geometry: BufferGeometry): number => {
    const { index, attributes, morphAttributes, morphTargetsRelative, groups, userData } = geometry;
    const pack = (own: { array: TypedArray; itemSize: number }): PackedAttribute => [
      this.#array(own.array),
      own.itemSize,
    ];
    const packed = {
      index: index ? pack(index) : undefined,
      attributes: Object.fromEntries(Object.entries(attributes).map(([name, own]) => [name, pack(own)])),
      morphs: Object.fromEntries(Object.entries(morphAttributes).map(([name, own]) => [name, own.map(pack)])),
      morphsAreRelative: morphTargetsRelative,
      groups,
      userData,
    };
    return this.header.geometries.push(packed) - 1;
  });

  readonly #image = once(
    (image: EncodedImage): number => this.header.images.push({ ...image, bytes: this.#array(image.bytes) }) - 1,
  );

  readonly #texture = once((texture: Texture): number => {
    const image = this.#image((texture.source as EncodedSource).encoded as EncodedImage);
    return this.header.textures.push({ image, fields: changedFields(texture, Texture, TEXTURE_FIELDS) }) - 1;
  });

  readonly #material = once((material: Material): number => {
    const type = typeOf(MATERIALS, material);
    const textures: Record<string, number> = {};
    for (const slot of TEXTURE_SLOTS) {
      const texture = (material as MeshStandardMaterial)[slot];
      if (texture) textures[slot] = this.#texture(texture);
    }
    const fields = changedFields(material, MATERIALS[type], MATERIAL_FIELDS);
    return this.header.materials.push({ type, fields, textures }) - 1;
  });

  #placeOf({ uuid }: { uuid: string }): number {
    return this.places.get(uuid) as number;
  }

  object(object: Object3D): PackedObject {
    const { geometry, material, skeleton } = object as SkinnedMesh;
    const { instanceMatrix, instanceColor } = object as InstancedMesh;
    const { target } = object as SpotLight;
    const type = typeOf(OBJECTS, object);
    return {
      type,
      fields: changedFields(object, OBJECTS[type] as new () => object, OBJECT_FIELDS),
      parent: object.parent ? this.#placeOf(object.parent) : undefined,
      matrix: object.matrixAutoUpdate ? undefined : object.matrix.elements,
      geometry: geometry && this.#geometry(geometry),
      material: Array.isArray(material) ? material.map(this.#material) : material && this.#material(material),
      instances: instanceMatrix && {
        matrices: this.#array(instanceMatrix.array),
        colors: instanceColor ? this.#array(instanceColor.array) : undefined,
      },
      skeleton: skeleton && {
        bones: skeleton.bones.map((bone) => this.#placeOf(bone)),
        inverses: this.#array(new Float64Array(skeleton.boneInverses.flatMap(({ elements }) => elements))),
      },
      target: target && this.#placeOf(target),
    };
  }

  track(track: KeyframeTrack): PackedTrack {
    const target = trackTarget(track);
    return {
      type: track.ValueTypeName as PackedTrack['type'],
      object: this.#placeOf(target),
      property: target.property,
      times: this.#array(track.times),
      values: this.#array(track.values),
      interpolation: track.getInterpolation(),
    };
  }

  bytes(): Uint8Array {
    const json = new TextEncoder().encode(JSON.stringify(this.header));
    const start = aligned(PREFIX_BYTES + json.length);
    const bytes = new Uint8Array(start + this.#byteLength);
    const prefix = new DataView(bytes.buffer);
    prefix.setUint32(0, PACK_MAGIC, true);
    prefix.setUint32(4, json.length, true);
    bytes.set(json, PREFIX_BYTES);
    for (const [byteOffset, array] of this.#arrays) {
      bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), start + byteOffset);
    }
    return bytes;
  }
}
