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

const STEP_FILE = /\.ste?p$/i;
const SLOW_TO_PARSE_BYTES = 2 ** 20;

const workerScript = (): URL => new URL('cad-worker.js', import.meta.url);

/** Workers keep Ctrl-C working, and their end frees the memory of OpenCascade, which never shrinks. */
let pool: Tessellator | undefined;
/** All workers share it, and with it the code that V8 optimises as they run. */
let wasm: Promise<WebAssembly.Module> | undefined;

/** A worker that was started ahead of its first job. */
let spare: Promise<TessellationWorker> | undefined;

/** As `loadModel`, but what STEP and IGES hold is tessellated once for each content, and on all cores. */
export async function readModel(path: string, resolver: Resolver, options: LoadOptions = {}): Promise<Model> {
  let version: Uint8Array | undefined;
  let hasMissed = false;
  function kept(ingredients: (Uint8Array | string)[], make: () => Promise<Uint8Array>): Promise<Uint8Array> {
    // Any change to the worker's code gives new keys.
    version ??= digestOf(readFileSync(workerScript()), process.versions.v8.split('.')[0]);
    return cached([version, ...ingredients], () => {
      hasMissed = true;
      return make();
    });
  }
  const tessellator: Tessellator = async (job, signal) => {
    pool ??= tessellatorPool(() => takeSpare() ?? startWorker(), availableParallelism());
    const run = pool;
    const make = async (): Promise<Uint8Array> => serialize(await run(job, signal));
    return deserialize(await kept([JSON.stringify([job.format, job.deflection]), job.bytes], make));
  };
  // A file that was never seen nearly always holds a new solid, so OpenCascade starts while the file is parsed.
  const read: Resolver['read'] = async (name) => {
    const bytes = await resolver.read(name);
    if (STEP_FILE.test(name) && bytes.length > SLOW_TO_PARSE_BYTES) await kept(['seen', bytes], startSpare);
    return bytes;
  };
  try {
    const model = await loadModel(path, { read }, { ...options, tessellator });
    await decodeMasks(model.root, decodeAsBrowser);
    return model;
  } finally {
    void takeSpare()?.then((worker) => worker.stop(), ignore);
    if (hasMissed) await trimCache();
  }
}

const ignore = (): void => {};

async function startSpare(): Promise<Uint8Array> {
  spare ??= startWorker();
  // If it fails, that is reported when it is needed.
  spare.catch(ignore);
  await wasm?.catch(ignore);
  return new Uint8Array();
}

function takeSpare(): typeof spare {
  const taken = spare;
  spare = undefined;
  return taken;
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
