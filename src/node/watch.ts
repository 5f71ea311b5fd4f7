import { hasChanged, nextChange, type Stamps } from './files/changes.js';
import type { Input } from './input.js';
import type { RenderOptions } from './options.js';
import { Session } from './session.js';

export interface WatchOptions extends RenderOptions {
  /** Called when some files have changed, before they are drawn again. */
  onChange?: () => void;
  /** Called after each round of drawing. */
  onIdle?: () => void;
}

/**
 * As `render`, and then again for each input whenever a file that it uses changes, until `signal` fires. Only what
 * the change touches is drawn and written again. Failures go to `onError` and do not end it, but for a mistaken call or
 * a missing browser in the first round.
 */
export async function watch(input: Input | Input[], output?: string, options: WatchOptions = {}): Promise<void> {
  const { signal, onError, onChange, onIdle } = options;
  const inputs = [input].flat();
  const [{ Batch }, { Kept }] = await Promise.all([import('./batch/batch.js'), import('./batch/kept.js')]);
  const session = new Session();
  const kept = new Kept();
  const used = new Map<Input, Stamps>();
  try {
    for (let due = inputs; ; due = inputs.filter((one) => hasChanged(used.get(one) as Stamps))) {
      const batch = new Batch(session, options, kept);
      await batch.run(inputs, output, due).catch((error) => {
        if (used.size === 0 || signal?.aborted) throw error;
        onError?.(error);
      });
      for (const one of due) used.set(one, batch.filesUsedBy(one));
      onIdle?.();
      await nextChange(() => [...used.values()], signal);
      onChange?.();
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    session.close();
  }
}
