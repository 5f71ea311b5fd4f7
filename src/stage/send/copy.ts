import {
  Bone,
  type BufferGeometry,
  type InstancedMesh,
  type Material,
  Matrix4,
  type Object3D,
  Scene,
  Skeleton,
  type SkinnedMesh,
} from 'three';
import { decodeTextures } from '../../io/images/decode.js';
import { type ArrayOf, readPacked } from '../../io/packing/container.js';
import { withFields } from '../../io/packing/fields.js';
import {
  unpackGeometry,
  unpackImage,
  unpackInstances,
  unpackMaterial,
  unpackTexture,
} from '../../io/packing/pieces.js';
import { type Resource, type SentObject, type SnapshotHeader, STAGED_OBJECTS } from './layout.js';
import { posedWith } from './snapshot.js';

/** Turns a style, an effect or a part's options into what the renderer takes, as by putting textures in. */
type Adapt = <T>(description: T) => T;

/** A stage's scene in a page or a worker. It follows snapshots, and keeps of each what the next still uses. */
export class StageCopy {
  /** Holds the shown objects side by side, each at its place in the world. */
  readonly scene = new Scene();
  #held = new Map<number, unknown>();

  /** For `Snapshot.pack`. */
  get keys(): number[] {
    return [...this.#held.keys()];
  }

  /** Gives a warning, about `name`, for each image that cannot be decoded. */
  async follow(packed: Uint8Array, name: string, adapt?: Adapt): Promise<string[]> {
    const { header, arrayOf } = readPacked<SnapshotHeader>(packed);
    const before = this.#held;
    this.take(header, arrayOf, before, adapt);
    for (const [key, item] of before) if (this.#held.get(key) !== item) dispose(item);

    const warnings: string[] = [];
    if (header.resources.some(([, resource]) => resource && 'material' in resource)) {
      await decodeTextures({ root: this.scene, name, warnings, clips: [], up: 'y' });
    }
    return warnings;
  }

  /** Shows a snapshot with its images left as files, and gives all that it uses by key. `before` has what it only names. */
  take(
    header: SnapshotHeader,
    arrayOf: ArrayOf,
    before: ReadonlyMap<number, unknown>,
    adapt: Adapt = (description) => description,
  ): Map<number, unknown> {
    this.#held = new Map();
    for (const [key, resource] of header.resources) {
      this.#held.set(key, resource ? this.#unpack(resource, arrayOf, adapt) : before.get(key));
    }
    const matrices = arrayOf(header.matrices);
    let matrixCount = 0;
    // Removing children one by one would take quadratic time.
    this.scene.children = header.poses.map(({ object: key, geometry, morphs }) => {
      const object = Object.assign(this.#get<SkinnedMesh>(key), { parent: this.scene, morphTargetInfluences: morphs });
      if (geometry !== undefined) object.geometry = this.#get<BufferGeometry>(geometry);
      for (const posed of posedWith(object)) {
        posed.matrixAutoUpdate = false;
        posed.matrixWorld.copy(posed.matrix.fromArray(matrices, 16 * matrixCount++));
      }
      return object;
    });
    this.scene.updateMatrixWorld(true);
    return this.#held;
  }

  #get<T>(key: number): T {
    return this.#held.get(key) as T;
  }

  #unpack(resource: Resource, arrayOf: ArrayOf, adapt: Adapt): unknown {
    if ('geometry' in resource) return unpackGeometry(resource.geometry, arrayOf);
    if ('image' in resource) return unpackImage(resource.image, arrayOf);
    if ('texture' in resource) return unpackTexture(resource.texture, this.#get(resource.texture.image));
    if ('material' in resource) return unpackMaterial(resource.material, (key) => this.#get(key));
    if ('description' in resource) return adapt(resource.description);
    return this.#unpackObject(resource.object, arrayOf, adapt);
  }

  #unpackObject(sent: SentObject, arrayOf: ArrayOf, adapt: Adapt): Object3D {
    const { type, fields, userData, ink, material, instances, boneInverses } = sent;
    const Type = STAGED_OBJECTS[type] as new (...values: unknown[]) => Object3D;
    const worn = [material ?? []].flat().map((key) => this.#get<Material>(key));
    const object = worn.length > 0 ? new Type(undefined, Array.isArray(material) ? worn : worn[0], 0) : new Type();
    withFields(object, fields).userData = { ...userData, ink: ink && adapt(ink.own) };
    for (const slot of ['style', 'material'] as const) {
      if (ink && ink[slot] !== undefined) object.userData.ink[slot] = this.#get(ink[slot]);
    }
    if (instances) unpackInstances(object as InstancedMesh, instances, arrayOf);
    if (boneInverses) {
      const values = arrayOf(boneInverses);
      const inverses = Array.from({ length: values.length / 16 }, (_, at) => new Matrix4().fromArray(values, 16 * at));
      (object as SkinnedMesh).skeleton = new Skeleton(
        inverses.map(() => new Bone()),
        inverses,
      );
    }
    return object;
  }
}

function dispose(item: unknown): void {
  const owner = item as { dispose?(): void; skeleton?: Skeleton };
  owner.dispose?.();
  owner.skeleton?.dispose();
}
