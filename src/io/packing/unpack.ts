import {
  AnimationClip,
  type Bone,
  type InstancedMesh,
  type InterpolationModes,
  Matrix4,
  type Object3D,
  Skeleton,
  type SkinnedMesh,
  type SpotLight,
} from 'three';
import { InkwrightError } from '../../spec/errors.js';
import type { Model } from '../model.js';
import { type ArrayOf, readPacked } from './container.js';
import { withFields } from './fields.js';
import { type Header, OBJECTS, type PackedObject, TRACKS } from './layout.js';
import { unpackGeometry, unpackImage, unpackInstances, unpackMaterial, unpackTexture } from './pieces.js';

/** The model that `packModel` was given. Its arrays are views of `packed`, which must be left as it is. */
export function unpackModel(packed: Uint8Array): Model {
  try {
    return unpack(packed);
  } catch (cause) {
    throw new InkwrightError('The packed model is damaged; load it from its file again', { cause });
  }
}

function unpack(bytes: Uint8Array): Model {
  const { header, arrayOf } = readPacked<Header>(bytes);
  const geometries = header.geometries.map((geometry) => unpackGeometry(geometry, arrayOf));
  const sources = header.images.map((image) => unpackImage(image, arrayOf));
  const textures = header.textures.map((texture) => unpackTexture(texture, sources[texture.image]));
  const materials = header.materials.map((material) => unpackMaterial(material, (place) => textures[place]));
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
  const { name, up, statedUp, unit, authoredUnit, warnings } = header;
  return { name, root: objects[0], clips, up, statedUp, unit, authoredUnit, warnings };
}

function fillObject(object: Object3D, packed: PackedObject, objects: Object3D[], arrayOf: ArrayOf): void {
  const { fields, parent, matrix, instances, skeleton, target } = packed;
  withFields(object, fields);
  if (parent !== undefined) objects[parent].add(object);
  if (matrix) object.matrix.fromArray(matrix);
  if (target !== undefined) (object as SpotLight).target = objects[target];
  if (instances) unpackInstances(object as InstancedMesh, instances, arrayOf);
  if (skeleton) {
    const inverses = arrayOf(skeleton.inverses);
    (object as SkinnedMesh).skeleton = new Skeleton(
      skeleton.bones.map((place) => objects[place] as Bone),
      skeleton.bones.map((_, bone) => new Matrix4().fromArray(inverses, 16 * bone)),
    );
  }
}
