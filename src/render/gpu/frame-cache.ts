interface Disposable {
  dispose(): void;
}

/** Frames for which an unused object is kept: enough to switch between a few styles or scenes without recompiling. */
const KEPT_FRAMES = 120;

/** The one owner of GPU objects that outlive a frame. What goes unused for a while is disposed of. */
export class FrameCache {
  readonly #entries = new Map<string, { value: Disposable; usedInFrame: number }>();
  readonly #ids = new WeakMap<object, number>();
  #nextId = 0;
  #frame = 0;

  get<T extends Disposable>(key: string, create: () => T): T {
    let entry = this.#entries.get(key);
    if (!entry) {
      entry = { value: create(), usedInFrame: 0 };
      this.#entries.set(key, entry);
    }
    entry.usedInFrame = this.#frame;
    return entry.value as T;
  }

  /** A number that stands for the object in keys. */
  idOf(object: object | undefined): number {
    if (!object) return -1;
    let id = this.#ids.get(object);
    if (id === undefined) {
      id = this.#nextId++;
      this.#ids.set(object, id);
    }
    return id;
  }

  endFrame(): void {
    if (++this.#frame % KEPT_FRAMES !== 0) return;
    for (const [key, { value, usedInFrame }] of this.#entries) {
      if (usedInFrame >= this.#frame - KEPT_FRAMES) continue;
      value.dispose();
      this.#entries.delete(key);
    }
  }

  dispose(): void {
    for (const { value } of this.#entries.values()) value.dispose();
    this.#entries.clear();
  }
}
