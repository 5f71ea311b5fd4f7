import type { BufferGeometry, Object3D } from 'three';
import { digestOf } from './digest.js';

/** What is kept besides all that the latest document needed. It serves other documents, and an undo. */
const SPARE_BYTES = 256 * 2 ** 20;
/** For what an entry's closures and private fields hold. */
const ENTRY_BYTES = 2 ** 14;
const OBJECT_BYTES = 64;
/** A geometry keeps its topology and its edges' kinds alive, which are several times its own size. */
const GEOMETRY_FACTOR = 5;

interface Entry {
  value: unknown;
  /** What a promise has given. */
  result?: unknown;
  hiddenBytes: number;
  /** Unset until it is first trimmed. */
  bytes?: number;
  isInUse: boolean;
}

/**
 * What is costly to make, kept from one drawing of a figure, a manual or a sheet to the next. What it gives out is
 * shared, and must not be changed.
 */
export class DocumentCache {
  /** From the least to the most recently used. */
  #entries = new Map<string, Entry>();
  #scope = '';

  constructor(private readonly spareBytes: number = SPARE_BYTES) {}

  /**
   * `key` is data that holds all that the value depends on, but for what its scope stands for. A promise that rejects is
   * not kept. `hiddenBytes` are those that only the value's closures hold.
   */
  keep<T>(key: unknown[], make: () => T, hiddenBytes: number = 0): T {
    const name = this.#scope + digestOf(key);
    const entry = this.#entries.get(name) ?? this.#entryOf(name, make(), hiddenBytes);
    this.#entries.delete(name);
    this.#entries.set(name, Object.assign(entry, { isInUse: true }));
    return entry.value as T;
  }

  has(key: unknown[]): boolean {
    return this.#entries.has(this.#scope + digestOf(key));
  }

  /** Counts it as used by the present document, if it is there. */
  hold(key: unknown[]): void {
    const entry = this.#entries.get(this.#scope + digestOf(key));
    if (entry) entry.isInUse = true;
  }

  forget(key: unknown[]): void {
    this.#entries.delete(this.#scope + digestOf(key));
  }

  /** A part of this cache, for what also depends on `key`. */
  within(key: unknown[]): DocumentCache {
    const part = new DocumentCache(this.spareBytes);
    part.#entries = this.#entries;
    part.#scope = `${this.#scope}${digestOf(key)}/`;
    return part;
  }

  /** The part for one document while its models and files are `sources`. All that was made from others is dropped. */
  serving(document: string, sources: unknown[]): DocumentCache {
    const all = this.within([document]);
    const current = all.within(sources);
    for (const name of this.#entries.keys()) {
      if (name.startsWith(all.#scope) && !name.startsWith(current.#scope)) this.#entries.delete(name);
    }
    return current;
  }

  /** Call it after each finished document. Of what that did not use, the most recent stays, as far as there is room. */
  trim(): void {
    let room = this.spareBytes;
    for (const [name, entry] of [...this.#entries].reverse()) {
      if (entry.isInUse) {
        entry.isInUse = false;
        continue;
      }
      if (room > 0) entry.bytes ??= ENTRY_BYTES + entry.hiddenBytes + bytesOf(entry.result ?? entry.value);
      // One that is too large to stay does not take the older ones with it.
      const isTooLarge = (entry.bytes ?? 0) > this.spareBytes;
      if (!isTooLarge) room -= entry.bytes ?? 0;
      if (isTooLarge || room <= 0) this.#entries.delete(name);
    }
  }

  #entryOf(name: string, value: unknown, hiddenBytes: number): Entry {
    const entry: Entry = { value, hiddenBytes, isInUse: true };
    if (value instanceof Promise) {
      value.then(
        (result) => Object.assign(entry, { result, bytes: undefined }),
        () => this.#entries.get(name) === entry && this.#entries.delete(name),
      );
    }
    return entry;
  }
}

/** As `cache.keep`. Where there is no cache, not even the key is worked out. */
export function kept<T>(
  cache: DocumentCache | undefined,
  key: () => unknown[],
  make: () => T,
  hiddenBytes?: number,
): T {
  return cache ? cache.keep(key(), make, hiddenBytes) : make();
}

/** Roughly. It looks into plain data and three's scenes, but not into other classes, such as a font that all share. */
function bytesOf(root: unknown): number {
  const found = new Set<unknown>([root]);
  let bytes = 0;
  for (const value of found) {
    bytes += OBJECT_BYTES;
    if (ArrayBuffer.isView(value)) bytes += value.byteLength;
    else if (ArrayBuffer.isView((value as ImageData)?.data)) found.add((value as ImageData).data);
    else if (Array.isArray(value) && typeof value[0] === 'number') bytes += 8 * value.length;
    else if ((value as BufferGeometry)?.isBufferGeometry) {
      const { index, attributes } = value as BufferGeometry;
      for (const own of [index, ...Object.values(attributes)]) bytes += GEOMETRY_FACTOR * (own?.array.byteLength ?? 0);
    } else for (const own of heldBy(value)) if (typeof own === 'object') found.add(own);
  }
  return bytes;
}

/** It calls no getter: a stage's would plan its assembly. */
function heldBy(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (value?.constructor !== Object && !(value as Object3D)?.isObject3D) return [];
  return Object.keys(value as object).map((name) => Object.getOwnPropertyDescriptor(value, name)?.value);
}
