import { Fault } from '../../spec/faults.js';
import type { Tessellation, TessellationJob, Tessellator } from './job.js';

/** A thread that runs one job at a time. */
export interface TessellationWorker {
  /** If it rejects, this job alone has failed. The message is worded to follow "OpenCascade". */
  run(job: TessellationJob): Promise<Tessellation>;
  stop(): void;
}

interface Task {
  job: TessellationJob;
  signal?: AbortSignal;
  resolve(result: Tessellation): void;
  reject(cause: unknown): void;
}

/** Each holds an OpenCascade of its own, of 100 MB and more. */
const MOST_WORKERS = 8;
/** OpenCascade takes some seconds for a megabyte, and on a few shapes never ends. */
const PATIENCE_S = { least: 60, perMb: 120 };

/**
 * Shares jobs among workers, the largest first. A worker starts only when a job waits, and ends when none does. One
 * that fails, takes too long or has its job cancelled is ended too, and the other jobs go on.
 */
export function tessellatorPool(startWorker: () => Promise<TessellationWorker>, cores: number): Tessellator {
  const waiting: Task[] = [];
  let [workerCount, isSorted] = [0, true];

  function takeLargest(): Task | undefined {
    if (!isSorted) waiting.sort((a, b) => a.job.bytes.length - b.job.bytes.length);
    isSorted = true;
    while (waiting.at(-1)?.signal?.aborted) {
      const { reject, signal } = waiting.pop() as Task;
      reject(signal?.reason);
    }
    return waiting.pop();
  }

  async function work(): Promise<void> {
    workerCount++;
    let worker: TessellationWorker | undefined;
    // Jobs that come together are all queued before the first is taken.
    await Promise.resolve();
    for (let task = takeLargest(); task; task = takeLargest()) {
      try {
        worker ??= await startWorker();
        task.resolve(await runWatched(worker, task));
      } catch (error) {
        worker?.stop();
        worker = undefined;
        task.reject(error);
      }
    }
    worker?.stop();
    workerCount--;
  }

  return (job, signal) =>
    new Promise((resolve, reject) => {
      waiting.push({ job, signal, resolve, reject });
      isSorted = false;
      if (workerCount < Math.min(cores, MOST_WORKERS)) void work();
    });
}

function runWatched(worker: TessellationWorker, { job, signal }: Task): Promise<Tessellation> {
  signal?.throwIfAborted();
  const seconds = Math.round(PATIENCE_S.least + (PATIENCE_S.perMb * job.bytes.length) / 2 ** 20);
  let release: () => void;
  return new Promise<Tessellation>((resolve, reject) => {
    const cancel = (): void => reject(signal?.reason);
    const timer = setTimeout(() => reject(new Fault(`had not finished it after ${seconds} s`)), 1000 * seconds);
    signal?.addEventListener('abort', cancel);
    release = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    };
    worker.run(job).then(resolve, (cause: Error) => reject(new Fault(cause.message, { cause })));
  }).finally(() => release());
}
