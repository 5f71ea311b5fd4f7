import {
  DocumentCache,
  decodeTextures,
  type Model,
  type Resolver,
  type Scene,
  unpackModel,
  withTextures,
} from 'inkwright/figure';
import type { Texture } from 'three';
import type { Sources } from './types.js';

/** The models that a worker has been handed, by their keys, and all that it has made of them and of the other files. */
export class ModelStore {
  readonly #models = new Map<string, Model>();
  readonly #cache = new DocumentCache();
  readonly #textures = new Map<string, Texture>();
  #filesVersion?: string;
  #style?: Scene['style'];

  /** Lets go of all models but these, and gives the keys of those that it lacks. */
  keepOnly(keys: string[]): string[] {
    for (const key of this.#models.keys()) if (!keys.includes(key)) this.#models.delete(key);
    return keys.filter((key) => !this.#models.has(key));
  }

  async hold(key: string, packed: Uint8Array): Promise<void> {
    const model = unpackModel(packed);
    await decodeTextures(model);
    this.#models.set(key, model);
  }

  protected modelsOf(keys: string[]): Model[] {
    return keys.map((key) => this.#models.get(key) as Model);
  }

  protected cacheOf(document: string, { models, filesVersion }: Sources): DocumentCache {
    return this.#cache.serving(document, [models, filesVersion]);
  }

  /** The scene with its textures in place. */
  protected textured(scene: Scene, { filesVersion }: Sources, resolver: Resolver): Promise<Scene> {
    // The renderer knows a shader by its identity, which each message to the worker would renew.
    if (JSON.stringify(scene.style) !== JSON.stringify(this.#style)) this.#style = scene.style;
    if (filesVersion !== this.#filesVersion) {
      for (const texture of this.#textures.values()) texture.dispose();
      this.#textures.clear();
      this.#filesVersion = filesVersion;
    }
    return withTextures({ ...scene, style: this.#style }, resolver, this.#textures);
  }
}
