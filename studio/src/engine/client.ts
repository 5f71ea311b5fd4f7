import { type Remote, wrap } from 'comlink';
import type { Viewer } from './viewer.js';
import type { Engine } from './worker.js';

const startWorker = (): Worker => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

/** Staging, hidden lines and GL all run in this worker, so that a slow frame never holds up the page. */
export const viewer = wrap<Engine>(startWorker()).viewer as unknown as Remote<Viewer>;

/** Runs a job in a new worker, which ends with the job or when the signal fires. */
export function runJob<T>(signal: AbortSignal, job: (engine: Remote<Engine>) => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  const worker = startWorker();
  return new Promise<T>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = ({ message }) => reject(new Error(`The work stopped: ${message ?? 'its script did not load'}`));
    job(wrap<Engine>(worker)).then(resolve, reject);
  }).finally(() => worker.terminate());
}
