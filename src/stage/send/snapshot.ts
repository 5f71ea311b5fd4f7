import type { BufferGeometry, InstancedMesh, Material, Object3D, SkinnedMesh, SpotLight, Texture } from 'three';
import { ArrayWriter } from '../../io/packing/container.js';
import { changedFields, typeOf } from '../../io/packing/fields.js';
import {
  imageOf,
  packGeometry,
  packImage,
  packInstances,
  packMaterial,
  packTexture,
  texturesOf,
} from '../../io/packing/pieces.js';
import { inkOptionsOf } from '../../spec/part.js';
import { type Resource, type SentPose, type SnapshotHeader, STAGED_FIELDS, STAGED_OBJECTS } from './layout.js';

type Packing = (arrays: ArrayWriter) => Resource;

/** Numbers things from 0 in the order in which they come. */
export function keyCounter(): (source: object) => number {
  const keys = new WeakMap<object, number>();
  let count = 0;
  return (source) => {
    if (!keys.has(source)) keys.set(source, count++);
    return keys.get(source) as number;
  };
}

/** The same in every snapshot, so that a receiver keeps what two frames or two figures share. */
const sharedKeys = keyCounter();

/** What stands for an object for as long as its look stays the same. */
const looks = new WeakMap<Object3D, unknown[]>();

function lookOf(object: Object3D): object {
  const [known, look] = [looks.get(object), [(object as SkinnedMesh).material, object.userData.ink, object.name]];
  if (known?.every((value, at) => value === look[at])) return known;
  looks.set(object, look);
  return look;
}

/** An object, and all else whose world matrix its pose depends on. */
export function posedWith(object: Object3D): Object3D[] {
  const { skeleton, target } = object as SkinnedMesh & SpotLight;
  return [object, ...(skeleton?.bones ?? []), ...(target ? [target] : [])];
}

/**
 * What a stage's scene shows at one moment, for a `StageCopy` in a page or a worker. The stage may be posed again at
 * once. A geometry or a material is known by its identity, so it must be replaced and never changed.
 */
export class Snapshot {
  /** The geometries and images by key. A copy in the same thread can hold these as they are. */
  readonly bulk = new Map<number, BufferGeometry | Texture['source']>();
  readonly #resources = new Map<number, Packing>();
  readonly #poses: SentPose[] = [];
  readonly #matrices: Float64Array;

  /** With a counter of its own, its bytes do not depend on the snapshots before it. */
  constructor(
    scene: Object3D,
    private readonly keyOf: (source: object) => number = sharedKeys,
  ) {
    const posed: Object3D[] = [];
    scene.traverseVisible((object) => {
      if (!('geometry' in object || 'isLight' in object)) return;
      const { geometry, morphTargetInfluences } = object as SkinnedMesh;
      this.#poses.push({
        object: this.#object(object),
        geometry: geometry && this.#geometry(geometry),
        morphs: morphTargetInfluences?.slice(),
      });
      posed.push(...posedWith(object));
    });
    this.#matrices = new Float64Array(16 * posed.length);
    for (const [index, { matrixWorld }] of posed.entries()) this.#matrices.set(matrixWorld.elements, 16 * index);
  }

  /** `held` are the receiver's `keys`: what it has already is left out. */
  pack(held: Iterable<number> = []): Uint8Array {
    const arrays = new ArrayWriter();
    return arrays.bytesWith(this.describe(held, arrays));
  }

  /** As `pack`, but with the header apart, which a structured clone keeps more exactly than JSON does. */
  describe(held: Iterable<number>, arrays: ArrayWriter): SnapshotHeader {
    const isHeld = new Set(held);
    return {
      resources: [...this.#resources].map(([key, pack]) => (isHeld.has(key) ? [key] : [key, pack(arrays)])),
      poses: this.#poses,
      matrices: arrays.add(this.#matrices),
    };
  }

  #refer(source: object, pack: Packing): number {
    const key = this.keyOf(source);
    this.#resources.set(key, pack);
    return key;
  }

  #geometry(geometry: BufferGeometry): number {
    const key = this.#refer(geometry, (arrays) => ({ geometry: packGeometry(geometry, arrays) }));
    this.bulk.set(key, geometry);
    return key;
  }

  readonly #texture = (texture: Texture): number => {
    const encoded = imageOf(texture);
    const image = this.#refer(encoded, (arrays) => ({ image: packImage(encoded, arrays) }));
    this.bulk.set(image, texture.source);
    return this.#refer(texture, () => ({ texture: packTexture(texture, image) }));
  };

  readonly #material = (material: Material): number => {
    const textures = texturesOf(material, this.#texture);
    return this.#refer(material, () => ({ material: packMaterial(material, textures) }));
  };

  #object(object: Object3D): number {
    const { material: worn, skeleton } = object as SkinnedMesh;
    const material = Array.isArray(worn) ? worn.map(this.#material) : worn && this.#material(worn);
    const options = inkOptionsOf(object);
    const given = options || {};
    const [style, effect] = [given.style, given.material].map((description) =>
      typeof description === 'object' ? this.#refer(description, () => ({ description })) : undefined,
    );
    // The stage may be posed again before this is packed.
    const { name, userData } = object;
    return this.#refer(lookOf(object), (arrays) => {
      const type = typeOf(STAGED_OBJECTS, object);
      const own = { ...options, material: undefined, ...(style !== undefined && { style: undefined }) };
      const inverses = skeleton && new Float64Array(skeleton.boneInverses.flatMap(({ elements }) => elements));
      return {
        object: {
          type,
          fields: { ...changedFields(object, STAGED_OBJECTS[type] as new () => object, STAGED_FIELDS), name },
          userData: { ...userData, ink: undefined },
          ink: options && { own, style, material: effect },
          material,
          instances: type === 'InstancedMesh' ? packInstances(object as InstancedMesh, arrays) : undefined,
          boneInverses: inverses && arrays.add(inverses),
        },
      };
    });
  }
}
