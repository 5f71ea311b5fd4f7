import { InkwrightError } from '../spec/errors.js';
import { Fault } from '../spec/faults.js';
import type { Resolver } from '../spec/resolver.js';
import { checkEncoding, withoutByteOrderMark } from '../spec/text.js';
import { finishModel } from './finish/finish.js';
import { isWholeBinaryStl } from './formats/stl-layout.js';
import { identifyFormat } from './identify.js';
import type { Model } from './model.js';
import { type LoadOptions, Reading } from './reading.js';

/** Reads a model, and the files that it names, through `resolver`. Rejects with an InkwrightError of one line. */
export async function loadModel(path: string, resolver: Resolver, options: LoadOptions = {}): Promise<Model> {
  const { signal, onProgress } = options;
  signal?.throwIfAborted();
  checkEncoding(options.encoding);
  const file = await resolver.read(path);
  // A plain view, since Node's Buffer gives `slice` another meaning.
  const view = new Uint8Array(file.buffer, file.byteOffset, file.length);
  const bytes = isWholeBinaryStl(view) ? view : withoutByteOrderMark(view);
  // A byte order mark states the encoding.
  const reading = new Reading(path, bytes, resolver, bytes === view ? options : { ...options, encoding: undefined });
  const format = await blamingFile(reading, 'a model', () => identifyFormat(path, bytes));
  const { read } = await format.reader();
  onProgress?.(0.1);
  const content = await blamingFile(reading, format.label, () => read(reading));
  onProgress?.(0.7);
  const model = await blamingFile(reading, format.label, () => finishModel(content, reading));
  onProgress?.(1);
  return model;
}

async function blamingFile<T>({ path, options }: Reading, label: string, step: () => T | Promise<T>): Promise<T> {
  try {
    options.signal?.throwIfAborted();
    return await step();
  } catch (error) {
    if (error instanceof InkwrightError || options.signal?.aborted) throw error;
    const cause = error instanceof Fault ? error.message : `is damaged: it cannot be read as ${label}`;
    throw new InkwrightError(`${path} ${cause}`.replace(/\p{Cc}+/gu, ' '), { cause: error });
  }
}
