import {
  AnimationClip,
  type Bone,
  BufferAttribute,
  BufferGeometry,
  InstancedBufferAttribute,
  type InstancedMesh,
  type InterpolationModes,
  type Material,
  Matrix4,
  type Object3D,
  Skeleton,
  type SkinnedMesh,
  type SpotLight,
  Texture,
  type TypedArray,
} from 'three';
import { InkwrightError } from '../../spec/errors.js';
import type { Model } from '../model.js';
import {
  ARRAYS,
  aligned,
  type Fields,
  type Header,
  MATERIALS,
  OBJECTS,
  PACK_MAGIC,
  type PackedArray,
  type PackedAttribute,
  type PackedGeometry,
  type PackedObject,
  PREFIX_BYTES,
  TRACKS,
} from './layout.js';

type ArrayOf = (packed: PackedArray) => TypedArray;

/** The model that `packModel` was given. Its arrays are views of `packed`, which must be left as it is. */
export function unpackModel(packed: Uint8Array): Model {
  try {
    return unpack(packed.byteOffset % 8 === 0 ? packed : new Uint8Array(packed));
  } catch (cause) {
    throw new InkwrightError('The packed model is damaged; load it from its file again', { cause });
  }
}

function unpack(bytes: Uint8Array): Model {
  const prefix = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (prefix.getUint32(0, true) !== PACK_MAGIC) throw new TypeError('Not a packed model');
  const headerEnd = PREFIX_BYTES + prefix.getUint32(4, true);
  const header: Header = JSON.parse(new TextDecoder().decode(bytes.subarray(PREFIX_BYTES, headerEnd)));
  const arrayOf: ArrayOf = ([type, byteOffset, length]) => {
    const start = aligned(headerEnd) + byteOffset;
    if (start + length * ARRAYS[type].BYTES_PER_ELEMENT > bytes.length) throw new RangeError('Cut off');
    return new ARRAYS[type](bytes.buffer as ArrayBuffer, bytes.byteOffset + start, length);
  };
  const geometries = header.geometries.map((geometry) => unpackGeometry(geometry, arrayOf));
  const materials = unpackMaterials(header, arrayOf);
  const objects = header.objects.map(({ type, geometry, material = [] }): Object3D => {
    const Type = OBJECTS[type] as new (...values: unknown[]) => Object3D;
    if (geometry === undefined) return new Type();
    const worn = Array.isArray(material) ? material.map((place) => materials[place]) : materials[material];
    return new Type(geometries[geometry], worn, 0);
  });
  for (const [place, packed] of header.objects.entries()) fillObject(objects[place], packed, objects, arrayOf);
  objects[0].updateMatrixWorld(true);
  const clips = header.clips.map(({ name, duration, tracks }) => {
    const unpacked = tracks.map(
      ({ type, object, property, times, values, interpolation }) =>
        new TRACKS[type](
          `${objects[object].uuid}.${property}`,
          arrayOf(times),
          arrayOf(values),
          interpolation as InterpolationModes,
        ),
    );
    return new AnimationClip(name, duration, unpacked);
  });
  const { name, up, unit, warnings } = header;
  return { name, root: objects[0], clips, up, unit, warnings };
}

function withFields<T extends object>(target: T, fields: Fields): T {
  const holder = target as Record<string, { fromArray?(values: unknown): void } | undefined>;
  for (const [name, value] of Object.entries(fields)) {
    if (holder[name]?.fromArray) holder[name].fromArray(value);
    else (holder as Fields)[name] = value;
  }
  return target;
}

function unpackGeometry(
  { index, attributes, morphs, morphsAreRelative, groups, userData }: PackedGeometry,
  arrayOf: ArrayOf,
): BufferGeometry {
  const attributeOf = ([array, itemSize]: PackedAttribute): BufferAttribute =>
    new BufferAttribute(arrayOf(array), itemSize);
  const geometry = new BufferGeometry();
  if (index) geometry.setIndex(attributeOf(index));
  for (const [name, own] of Object.entries(attributes)) geometry.setAttribute(name, attributeOf(own));
  for (const [name, own] of Object.entries(morphs)) geometry.morphAttributes[name as 'position'] = own.map(attributeOf);
  return Object.assign(geometry, { morphTargetsRelative: morphsAreRelative, groups, userData });
}

function unpackMaterials(header: Header, arrayOf: ArrayOf): Material[] {
  const sources = header.images.map((image) =>
    Object.assign(new Texture().source, { encoded: { ...image, bytes: arrayOf(image.bytes) } }),
  );
  const textures = header.textures.map(({ image, fields }) =>
    withFields(new Texture(), { ...fields, source: sources[image] }),
  );
  return header.materials.map(({ type, fields, textures: slots }) => {
    const maps = Object.entries(slots).map(([slot, place]) => [slot, textures[place]]);
    return withFields(new MATERIALS[type](), { ...fields, ...Object.fromEntries(maps) });
  });
}

function fillObject(object: Object3D, packed: PackedObject, objects: Object3D[], arrayOf: ArrayOf): void {
  const { fields, parent, matrix, instances, skeleton, target } = packed;
  withFields(object, fields);
  if (parent !== undefined) objects[parent].add(object);
  if (matrix) object.matrix.fromArray(matrix);
  if (target !== undefined) (object as SpotLight).target = objects[target];
  if (instances) {
    const mesh = object as InstancedMesh;
    mesh.instanceMatrix = new InstancedBufferAttribute(arrayOf(instances.matrices), 16);
    if (instances.colors) mesh.instanceColor = new InstancedBufferAttribute(arrayOf(instances.colors), 3);
    mesh.count = mesh.instanceMatrix.count;
  }
  if (skeleton) {
    const inverses = arrayOf(skeleton.inverses);
    (object as SkinnedMesh).skeleton = new Skeleton(
      skeleton.bones.map((place) => objects[place] as Bone),
      skeleton.bones.map((_, bone) => new Matrix4().fromArray(inverses, 16 * bone)),
    );
  }
}
