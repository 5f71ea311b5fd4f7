import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { EncodedImage } from '../io/images/encoded.js';
import { decodeMasks } from '../io/images/masks.js';
import type { Pixels } from '../io/images/pixels.js';
import {
  type LoadOptions,
  loadModel,
  occtWasmUrl,
  type Tessellation,
  type TessellationJob,
  type TessellationWorker,
  type Tessellator,
  tessellatorPool,
} from '../io/index.js';
import type { Model } from '../io/model.js';
import { InkwrightError } from '../spec/errors.js';
import type { Resolver } from '../spec/resolver.js';
import { cached, digestOf, trimCache } from './files/cache.js';
import { loadEncoder } from './picture-encoder.js';
import { startThread, threadCount } from './threads.js';

const workerScript = (): URL => new URL('cad-worker.js', import.meta.url);

/** Workers keep Ctrl-C working, and their end frees the memory of OpenCascade, which never shrinks. */
let pool: Tessellator | undefined;
/** All workers share it, and with it the code that V8 optimises as they run. */
let wasm: Promise<WebAssembly.Module> | undefined;

/** As `loadModel`, but what STEP and IGES hold is tessellated once for each content, and on all cores. */
export async function readModel(path: string, resolver: Resolver, options: LoadOptions = {}): Promise<Model> {
  const threads = threadCount();
  let version: Uint8Array | undefined;
  let hasMissed = false;
  const tessellator: Tessellator = async (job, signal) => {
    // Any change to the worker's code gives new keys.
    version ??= digestOf(readFileSync(workerScript()), process.versions.v8.split('.')[0]);
    const bytes = await cached([version, JSON.stringify([job.format, job.deflection]), job.bytes], async () => {
      hasMissed = true;
      pool ??= tessellatorPool(startWorker, threads);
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
  try {
    wasm ??= WebAssembly.compile(readFileSync(new URL(occtWasmUrl())));
    const thread = startThread<TessellationJob, Tessellation>(workerScript(), await wasm);
    await thread.ready;
    return thread;
  } catch (cause) {
    throw new InkwrightError(`OpenCascade cannot be started: ${(cause as Error).message}`, { cause });
  }
}
