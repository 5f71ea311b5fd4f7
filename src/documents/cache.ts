/** An entry is dropped once this many layouts in a row have not asked for it. Until then an undo finds it. */
const SPARE_LAYOUTS = 3;

/** What is costly to make, kept from one layout of a document to the next. It serves one set of models and files. */
export class DocumentCache {
  readonly #entries = new Map<string, { value: unknown; usedAt: number }>();
  #layouts = 0;

  /** `key` holds, as JSON, all that the value depends on but the models. A promise that rejects is not kept. */
  keep<T>(key: unknown[], make: () => T): T {
    const text = JSON.stringify(key);
    const value = this.#entries.has(text) ? (this.#entries.get(text)?.value as T) : make();
    this.#entries.set(text, { value, usedAt: this.#layouts });
    if (value instanceof Promise) value.catch(() => this.#entries.delete(text));
    return value;
  }

  /** Call it after each finished layout. */
  sweep(): void {
    for (const [key, { usedAt }] of this.#entries) {
      if (this.#layouts - usedAt >= SPARE_LAYOUTS) this.#entries.delete(key);
    }
    this.#layouts++;
  }
}
