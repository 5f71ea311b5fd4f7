import type {
  BufferGeometry,
  InstancedMesh,
  KeyframeTrack,
  Material,
  Object3D,
  SkinnedMesh,
  SpotLight,
  Texture,
} from 'three';
import { once } from '../../spec/once.js';
import { trackTarget } from '../animation/tracks.js';
import type { EncodedImage } from '../images/encoded.js';
import type { Model } from '../model.js';
import { ArrayWriter } from './container.js';
import { changedFields, typeOf } from './fields.js';
import { type Header, OBJECT_FIELDS, OBJECTS, type PackedObject, type PackedTrack } from './layout.js';
import { imageOf, packGeometry, packImage, packInstances, packMaterial, packTexture, texturesOf } from './pieces.js';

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
  return packer.arrays.bytesWith(packer.header);
}

class Packer {
  readonly places = new Map<string, number>();
  readonly arrays = new ArrayWriter();

  constructor(readonly header: Header) {}

  readonly #geometry = once(
    (geometry: BufferGeometry): number => this.header.geometries.push(packGeometry(geometry, this.arrays)) - 1,
  );

  readonly #image = once((image: EncodedImage): number => this.header.images.push(packImage(image, this.arrays)) - 1);

  readonly #texture = once(
    (texture: Texture): number => this.header.textures.push(packTexture(texture, this.#image(imageOf(texture)))) - 1,
  );

  readonly #material = once(
    (material: Material): number =>
      this.header.materials.push(packMaterial(material, texturesOf(material, this.#texture))) - 1,
  );

  #placeOf({ uuid }: { uuid: string }): number {
    return this.places.get(uuid) as number;
  }

  object(object: Object3D): PackedObject {
    const { geometry, material, skeleton } = object as SkinnedMesh;
    const { target } = object as SpotLight;
    const type = typeOf(OBJECTS, object);
    return {
      type,
      fields: changedFields(object, OBJECTS[type] as new () => object, OBJECT_FIELDS),
      parent: object.parent ? this.#placeOf(object.parent) : undefined,
      matrix: object.matrixAutoUpdate ? undefined : object.matrix.elements,
      geometry: geometry && this.#geometry(geometry),
      material: Array.isArray(material) ? material.map(this.#material) : material && this.#material(material),
      instances: type === 'InstancedMesh' ? packInstances(object as InstancedMesh, this.arrays) : undefined,
      skeleton: skeleton && {
        bones: skeleton.bones.map((bone) => this.#placeOf(bone)),
        inverses: this.arrays.add(new Float64Array(skeleton.boneInverses.flatMap(({ elements }) => elements))),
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
      times: this.arrays.add(track.times),
      values: this.arrays.add(track.values),
      interpolation: track.getInterpolation(),
    };
  }
}
