import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { deserialize, serialize } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { EncodedImage } from '../io/images/encoded.js';
import { decodeMasks } from '../io/images/masks.js';
import type { Pixels } from '../io/images/pixels.js';
import {
  type LoadOptions,
  loadModel,
  occtWasmUrl,
  type TessellationWorker,
  type Tessellator,
  tessellatorPool,
} from '../io/index.js';
import type { Model } from '../io/model.js';
import { InkwrightError } from '../spec/errors.js';
import type { Resolver } from '../spec/resolver.js';
import type { CadReply } from './cad-worker.js';
import { cached, digestOf, trimCache } from './files/cache.js';
import { loadEncoder } from './picture-encoder.js';

const workerScript = (): URL => new URL('cad-worker.js', import.meta.url);

/** Workers keep Ctrl-C working, and their end frees the memory of OpenCascade, which never shrinks. */
let pool: Tessellator | undefined;
/** All workers share it, and with it the code that V8 optimises as they run. */
let wasm: Promise<WebAssembly.Module> | undefined;

/** As `loadModel`, but what STEP and IGES hold is tessellated once for each content, and on all cores. */
export async function readModel(path: string, resolver: Resolver, options: LoadOptions = {}): Promise<Model> {
  let version: Uint8Array | undefined;
  let hasMissed = false;
  const tessellator: Tessellator = async (job, signal) => {
    // Any change to the worker's code gives new keys.
    version ??= digestOf(readFileSync(workerScript()), process.versions.v8.split('.')[0]);
    const bytes = await cached([version, JSON.stringify([job.format, job.deflection]), job.bytes], async () => {
      hasMissed = true;
      pool ??= tessellatorPool(startWorker, availableParallelism());
      return serialize(await pool(job, signal));
    });
    return deserialize(bytes);
  };
  try {
    const model = await loadModel(path, resolver, { ...options, tessellator });
    await decodeMasks(model.root, decodeAsBrowser);
    return model;
  } finally {
    if (hasMissed) await trimCache();
  }
}

/** The types of image that `drawLines` leaves to a browser's decoder. */
async function decodeAsBrowser({ type, bytes }: EncodedImage): Promise<Pixels | undefined> {
  if (!['webp', 'avif', 'gif', 'jpg'].includes(type)) return undefined;
  const sharp = await loadEncoder();
  const { data, info } = await sharp(bytes)
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data: new Uint8ClampedArray(data) };
}

async function startWorker(): Promise<TessellationWorker> {
  let worker: Worker;
  try {
    wasm ??= WebAssembly.compile(readFileSync(new URL(occtWasmUrl())));
    worker = new Worker(workerScript(), { workerData: await wasm, execArgv: [] });
    await once(worker, 'message');
  } catch (cause) {
    throw new InkwrightError(`OpenCascade cannot be started: ${(cause as Error).message}`, { cause });
  }
  return {
    async run(job) {
      worker.postMessage(job);
      const [reply]: CadReply[] = await once(worker, 'message').catch(({ message }) => [
        { fault: `stopped: ${message}` },
      ]);
      if ('fault' in reply) throw new Error(reply.fault);
      return reply.result;
    },
    stop: () => void worker.terminate(),
  };
}
