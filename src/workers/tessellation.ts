import { wrap } from 'comlink';
import { createStore, delMany, entries, get, set } from 'idb-keyval';
import type { Tessellation, TessellationJob, Tessellator } from '../cad/tessellation/job.js';
import { type TessellationWorker, tessellatorPool } from '../cad/tessellation/pool.js';
import { threadTessellator } from '../io/formats/cad/tessellator.js';
import { occtWasmUrl } from '../io/wasm-urls.js';
import { decoderMissing } from '../spec/errors.js';

/** Of the STEP and IGES text whose triangles the browser keeps. They take about twice as much. */
const CACHE_BYTES = 2 ** 27;

interface Use {
  timeMs: number;
  bytes: number;
}

let own: Tessellator | undefined;
let wasm: Promise<WebAssembly.Module> | undefined;

/** What a worker of the pool does. The script that calls `withTessellator` serves these on the port of its first message. */
export const tessellationJobs = {
  startTessellating(compiled: WebAssembly.Module): void {
    own = threadTessellator(compiled);
  },
  tessellate: (job: TessellationJob): Promise<Tessellation> => (own as Tessellator)(job),
};

/** After a failure, the next job tries again. */
async function compileReader(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await (await fetch(occtWasmUrl())).arrayBuffer());
  } catch (cause) {
    wasm = undefined;
    throw decoderMissing('STEP and IGES', occtWasmUrl(), cause);
  }
}

/** Each is another copy of this worker, and ends when this one does. */
async function startWorker(): Promise<TessellationWorker> {
  wasm ??= compileReader();
  const worker = new Worker(self.location.href, { type: 'module' });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(null, [port2]);
  const remote = wrap<typeof tessellationJobs>(port1);
  const stopped = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error('stopped on it'));
  });
  await Promise.race([wasm.then((compiled) => remote.startTessellating(compiled)), stopped]).catch((error) => {
    worker.terminate();
    throw error;
  });
  return { run: (job) => Promise.race([remote.tessellate(job), stopped]), stop: () => worker.terminate() };
}

/**
 * Runs `read` with a pool of workers, behind a cache in the browser. That goes by each job's content, and by this
 * script's address, which changes with the reader. Where the browser keeps nothing, the work is just done again.
 */
export async function withTessellator<T>(read: (tessellator: Tessellator) => Promise<T>): Promise<T> {
  const pool = tessellatorPool(startWorker, navigator.hardwareConcurrency);
  if (!isSecureContext) return read(pool);
  const [results, uses] = ['tessellations', 'uses'].map((name) => createStore(`inkwright-${name}`, name));
  const orNothing = <R>(work: () => Promise<R>): Promise<R | undefined> =>
    Promise.resolve()
      .then(work)
      .catch(() => undefined);
  const writes: Promise<unknown>[] = [];
  const model = await read(async (job, signal) => {
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', job.bytes as BufferSource));
    const key = JSON.stringify([import.meta.url, job.format, job.deflection, digest.join()]);
    const kept = await orNothing(() => get<Tessellation>(key, results));
    const result = kept ?? (await pool(job, signal));
    writes.push(orNothing(() => set(key, { timeMs: Date.now(), bytes: job.bytes.length } satisfies Use, uses)));
    if (!kept) await orNothing(() => set(key, result, results));
    return result;
  });
  if (writes.length === 0) return model;
  await Promise.all(writes);
  await orNothing(async () => {
    let total = 0;
    const latestFirst = (await entries<string, Use>(uses)).sort(([, a], [, b]) => b.timeMs - a.timeMs);
    const dropped = latestFirst.flatMap(([key, { bytes }]) => {
      total += bytes;
      return total > CACHE_BYTES ? key : [];
    });
    for (const store of [results, uses]) await delMany(dropped, store);
  });
  return model;
}
