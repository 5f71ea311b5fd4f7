import { setTimeout } from 'node:timers/promises';
import { stampOf } from './files/paths.js';
import type { Input } from './input.js';
import type { RenderOptions } from './options.js';
import { Session } from './session.js';

export interface WatchOptions extends RenderOptions {
  /** Called after each round of drawing. */
  onIdle?: () => void;
}

/** Files by path, each with the stamp that it had when it was read. */
type Stamps = Map<string, string>;

const POLL_MS = 150;

/**
 * As `render`, and then again for each input whenever a file that it uses changes, until `signal` fires. Failures go
 * to `onError` and do not end it, but for a mistaken call or a missing browser in the first round.
 */
export async function watch(input: Input | Input[], output?: string, options: WatchOptions = {}): Promise<void> {
  const { signal, onError, onIdle } = options;
  const inputs = [input].flat();
  const { Batch } = await import('./batch/batch.js');
  const session = new Session();
  const used = new Map<Input, Stamps>();
  try {
    for (let due = inputs; ; due = await nextChanges(used, signal)) {
      const batch = new Batch(session, options);
      await batch.run(inputs, output, due).catch((error) => {
        if (used.size === 0 || signal?.aborted) throw error;
        onError?.(error);
      });
      for (const one of due) used.set(one, batch.filesUsedBy(one));
      onIdle?.();
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    session.close();
  }
}

/**
 * Comparing with the stamps taken at reading misses nothing that was saved while we drew, and works on network disks.
 * The change must then hold still for one round, because CAD programs write in pieces.
 */
async function nextChanges(used: Map<Input, Stamps>, signal?: AbortSignal): Promise<Input[]> {
  for (let before = ''; ; ) {
    await setTimeout(POLL_MS, undefined, { signal });
    const changed = [...used].filter(([, files]) => [...files].some(([path, stamp]) => stampOf(path) !== stamp));
    const now = changed.flatMap(([, files]) => [...files.keys()].map(stampOf)).join();
    if (changed.length > 0 && now === before) return changed.map(([input]) => input);
    before = now;
  }
}
