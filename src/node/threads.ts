import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import { UsageError } from './options.js';

/** A worker thread, which does its jobs in the order in which they come. It takes them even while it starts. */
export interface Thread<Job, Result> {
  /** Resolves once its script has called `serve`. */
  ready: Promise<unknown>;
  /** `moved` are buffers of the job that the thread takes over. */
  run(job: Job, moved?: ArrayBuffer[]): Promise<Result>;
  stop(): void;
}

type Reply<Result> = { result: Result } | { fault: string };

/** Each holds its own copy of what it works on. */
const MOST_BY_DEFAULT = 8;

/** How many threads may work at once: `INKWRIGHT_WORKERS`, or else one for each core. */
export function threadCount(): number {
  const given = process.env.INKWRIGHT_WORKERS?.trim();
  if (!given) return Math.min(availableParallelism(), MOST_BY_DEFAULT);
  if (/^[1-9]\d*$/.test(given)) return Number(given);
  throw new UsageError(
    `INKWRIGHT_WORKERS is "${given}", but must be a whole number from 1 up. Correct it, or unset it.`,
  );
}

export function startThread<Job, Result>(script: URL, workerData?: unknown): Thread<Job, Result> {
  const worker = new Worker(script, { workerData, execArgv: [] });
  const listeners: ((reply: Reply<Result>) => void)[] = [];
  let ending: Reply<Result> | undefined;
  const end = (why: string): void => {
    ending ??= { fault: `stopped: ${why}` };
    for (const listener of listeners.splice(0)) listener(ending);
  };
  worker.on('message', (reply) => listeners.shift()?.(reply));
  worker.on('error', ({ message }) => end(message));
  worker.on('exit', () => end('its thread has ended'));
  const nextReply = async (): Promise<Result> => {
    const reply = ending ?? (await new Promise<Reply<Result>>((resolve) => listeners.push(resolve)));
    if ('fault' in reply) throw new Error(reply.fault);
    return reply.result;
  };
  const ready = nextReply();
  // Whoever does not wait for it learns of a failure from the first job.
  ready.catch(() => undefined);
  return {
    ready,
    async run(job, moved) {
      worker.postMessage(job, moved);
      return nextReply();
    },
    stop: () => void worker.terminate(),
  };
}

/** Called in a worker's script, once it is ready for jobs. */
export function serve<Job, Result>(work: (job: Job) => Promise<Result>): void {
  const reply = (message: Reply<Result | undefined>): void => parentPort?.postMessage(message);
  let latest = Promise.resolve();
  parentPort?.on('message', (job: Job) => {
    latest = latest
      .then(async () => reply({ result: await work(job) }))
      .catch(({ message }: Error) => reply({ fault: message }));
  });
  reply({ result: undefined });
}
