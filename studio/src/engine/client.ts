import { type Remote, wrap } from 'comlink';
import type { Engine } from './engine.js';
import type { ModelStore } from './model-store.js';
import type { Viewer } from './viewer.js';

export function startEngine(): { worker: Worker; engine: Remote<Engine> } {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(null, [port2]);
  return { worker, engine: wrap<Engine>(port1) };
}

/** Staging, hidden lines and GL all run in this worker, so that a slow frame never holds up the page. */
export const viewer = startEngine().engine.viewer as unknown as Remote<Viewer>;

/** Gives a worker those of the models that it lacks, and has it let go of all others. */
export async function handOver(
  store: Remote<Pick<ModelStore, 'keepOnly' | 'hold'>>,
  models: { key: string; packed: Uint8Array }[],
): Promise<string[]> {
  const keys = models.map(({ key }) => key);
  const lacking = await store.keepOnly(keys);
  for (const { key, packed } of new Set(models)) if (lacking.includes(key)) await store.hold(key, packed);
  return keys;
}

/** Runs a job in a new worker, which ends with the job or when the signal fires. */
export function runJob<T>(signal: AbortSignal, job: (engine: Remote<Engine>) => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  const { worker, engine } = startEngine();
  return new Promise<T>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = ({ message = 'the studio can no longer be reached at its address' }) =>
      reject(new Error(`The work stopped: ${message}`));
    job(engine).then(resolve, reject);
  }).finally(() => worker.terminate());
}
