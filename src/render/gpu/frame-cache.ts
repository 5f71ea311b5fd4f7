import type { EventDispatcher } from 'three';

export interface Disposable {
  dispose(): void;
}

/** A geometry, a material or a texture. */
type Owner = Pick<EventDispatcher<{ dispose: object }>, 'addEventListener' | 'removeEventListener'>;

interface Entry {
  value: Disposable;
  owner?: Owner;
  usedInFrame: number;
  isReserved: boolean;
  free(): void;
}

/** Frames for which an unused object is kept: enough to switch between a few styles or scenes without recompiling. */
const KEPT_FRAMES = 120;

/** The one owner of GPU objects that outlive a frame. What goes unused for a while is disposed of. */
export class FrameCache {
  readonly #entries = new Map<string, Entry>();
  readonly #ids = new WeakMap<object, number>();
  #nextId = 0;
  #frame = 0;
  readonly #unfinished = new WeakMap<object, Iterator<unknown>>();
  readonly #sparedInFrame = new WeakMap<object, number>();
  /** Is called before anything is made. It may throw, to stop a frame that only warms up. */
  beforeWork?: () => void;
  /** What is made meanwhile is for a later time, and is kept however long it goes unused. */
  isReserving = false;

  /** What has an `owner` is freed at once when that is disposed of. */
  get<T extends Disposable>(key: string, create: () => T, owner?: Owner): T {
    let entry = this.#entries.get(key);
    if (!entry) {
      this.beforeWork?.();
      const value = create();
      const free = (): void => {
        owner?.removeEventListener('dispose', free);
        this.#entries.delete(key);
        value.dispose();
      };
      owner?.addEventListener('dispose', free);
      entry = { value, owner, usedInFrame: 0, isReserved: this.isReserving, free };
      this.#entries.set(key, entry);
    }
    entry.usedInFrame = this.#frame;
    return entry.value as T;
  }

  /** Keeps what belongs to these owners as if it were in use. They are listed only now and then, for each scene. */
  spare(scene: object, listOwners: () => Set<unknown>): void {
    if (this.#frame - (this.#sparedInFrame.get(scene) ?? 0) < KEPT_FRAMES / 2) return;
    this.#sparedInFrame.set(scene, this.#frame);
    const idle = [...this.#entries.values()].filter(({ owner, usedInFrame }) => owner && usedInFrame < this.#frame - 1);
    if (idle.length === 0) return;
    const owners = listOwners();
    for (const entry of idle) if (owners.has(entry.owner)) entry.usedInFrame = this.#frame;
  }

  /** Does long work to its end. If `beforeWork` stops it between two steps, the next call for that key goes on from there. */
  finish<T>(key: object, start: () => Iterator<unknown, T>): T {
    const work = (this.#unfinished.get(key) as Iterator<unknown, T> | undefined) ?? start();
    this.#unfinished.delete(key);
    for (let step = work.next(); ; step = work.next()) {
      if (step.done) return step.value;
      this.#unfinished.set(key, work);
      this.beforeWork?.();
      this.#unfinished.delete(key);
    }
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
    for (const { usedInFrame, isReserved, free } of this.#entries.values())
      if (!isReserved && usedInFrame < this.#frame - KEPT_FRAMES) free();
  }

  dispose(): void {
    for (const { free } of this.#entries.values()) free();
  }
}
