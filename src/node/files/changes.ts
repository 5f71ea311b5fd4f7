import { setTimeout } from 'node:timers/promises';
import type { DocumentCache } from '../../documents/cache.js';
import type { Resolver } from '../../spec/resolver.js';
import type { DiskResolver } from './disk-resolver.js';
import { stampOf } from './paths.js';

/** Files by path, each with the stamp that it had when it was read. */
export type Stamps = Map<string, string>;

const POLL_MS = 150;

export const hasChanged = (stamps: Stamps): boolean => [...stamps].some(([path, stamp]) => stampOf(path) !== stamp);

/**
 * Waits until one of the files has changed, and rejects when the signal fires. Comparing with the stamps taken at
 * reading misses nothing that was saved meanwhile, and works on network disks. The change must then hold still for one
 * round, because CAD programs write in pieces.
 */
export async function nextChange(watched: () => Stamps[], signal?: AbortSignal): Promise<void> {
  for (let before: string | undefined; ; ) {
    await setTimeout(POLL_MS, undefined, { signal });
    const changed = watched().filter(hasChanged);
    const now = changed.length > 0 ? changed.flatMap((stamps) => [...stamps.keys()].map(stampOf)).join() : undefined;
    if (now !== undefined && now === before) return;
    before = now;
  }
}

/** What `read` makes of some files, kept until one of those that it asked for has changed. They count as asked again. */
export async function keptReading<T>(
  cache: DocumentCache,
  key: unknown[],
  disk: DiskResolver,
  read: (resolver: Resolver) => Promise<T>,
): Promise<{ value: T; paths: string[] }> {
  const make = async (): Promise<{ value: T; versions: Map<string, string> }> => {
    const versions = new Map<string, string>();
    const noting: Resolver = {
      read(path) {
        versions.set(path, disk.versionOf(path));
        return disk.read(path);
      },
    };
    return { value: await read(noting), versions };
  };
  let known = await cache.keep(key, make);
  if ([...known.versions].some(([path, version]) => disk.versionOf(path) !== version)) {
    cache.forget(key);
    known = await cache.keep(key, make);
  }
  return { value: known.value, paths: [...known.versions.keys()] };
}
