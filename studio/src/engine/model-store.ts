import { decodeTextures, type Model, unpackModel } from 'inkwright/figure';

/** The models that a worker has been handed, by their keys. */
export class ModelStore {
  readonly #models = new Map<string, Model>();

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
}
