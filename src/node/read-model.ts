import { readFile } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { USUAL_SIDE_PX } from '../export/formats.js';
import { type LoadOptions, loadModel, unpackModel } from '../io/index.js';
import type { Model } from '../io/model.js';
import { InkwrightError } from '../spec/errors.js';
import type { Resolver, TaskOptions } from '../spec/resolver.js';
import type { CadReply, CadRequest } from './cad-worker.js';
import { cached } from './files/cache.js';

const CAD_FILE = /\.(ste?p|ige?s)$/i;
/** Stands for the file's name, after which unnamed parts are called, so that a renamed file finds its entry. */
const NAMELESS = '\uFFFC';

/** As `loadModel`, but STEP and IGES are tessellated once for each content, and off the main thread. */
export async function readModel(path: string, resolver: Resolver, options: LoadOptions = {}): Promise<Model> {
  if (!CAD_FILE.test(path)) return loadModel(path, resolver, options);
  const bytes = await resolver.read(path);
  const script = new URL('cad-worker.js', import.meta.url);
  const request = {
    path: NAMELESS + extname(path).toLowerCase(),
    bytes,
    pictureSidePx: options.pictureSidePx ?? USUAL_SIDE_PX,
    encoding: options.encoding,
  };
  const named = (message: string): string => message.replaceAll(request.path, () => path);
  // The script names its chunks by their content, so any change to the reader gives new keys.
  const ingredients = [await readFile(script), `${request.path} ${request.pictureSidePx} ${request.encoding}\0`, bytes];
  const packed = await cached(ingredients, () => tessellate(script, request, options)).catch((error) => {
    throw error instanceof InkwrightError ? new InkwrightError(named(error.message)) : error;
  });

  const model = unpackModel(packed);
  const name = basename(path, extname(path));
  model.root.traverse((object) => {
    object.name = object.name.replaceAll(NAMELESS, () => name);
  });
  return { ...model, name, warnings: model.warnings.map(named) };
}

/** A worker keeps Ctrl-C working, and its end frees the memory of OpenCascade, which never shrinks. */
function tessellate(script: URL, workerData: CadRequest, { signal, onProgress }: TaskOptions): Promise<Uint8Array> {
  signal?.throwIfAborted();
  const worker = new Worker(script, { workerData, execArgv: [] });
  const stop = (): void => void worker.terminate();
  signal?.addEventListener('abort', stop);
  return new Promise<Uint8Array>((resolve, reject) => {
    worker.on('message', (reply: CadReply) => {
      if ('fraction' in reply) onProgress?.(reply.fraction);
      else if ('packed' in reply) resolve(reply.packed);
      else reject(new InkwrightError(reply.refusal));
    });
    worker.on('error', reject);
    worker.on('exit', () =>
      reject(signal?.reason ?? new InkwrightError(`${workerData.path} made the CAD reader stop`)),
    );
  }).finally(() => {
    signal?.removeEventListener('abort', stop);
    stop();
  });
}
