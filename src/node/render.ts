import { formatOfPath, isFilm, isVector } from '../export/formats.js';
import { InkwrightError } from '../spec/errors.js';
import { type Input, isSceneFile } from './input.js';
import type { RenderOptions } from './options.js';
import type { WarmUp } from './page/protocol.js';
import { Session } from './session.js';

/**
 * Draws each input, and gives the paths of the files written. `output` is a path whose extension picks the format; it
 * may hold `{name}`, `{view}`, `{style}`, `{frame}` and `{page}`. One bad input does not keep the others from being drawn.
 */
export async function render(input: Input | Input[], output?: string, options: RenderOptions = {}): Promise<string[]> {
  const inputs = [input].flat();
  const session = new Session();
  try {
    // The browser starts while the rest of the program loads and the model is read.
    const warmUp = warmUpOf(options);
    const isDocument = options.overrides?.manual ?? options.overrides?.drawing;
    if (!isDocument && promisesBrowser(inputs, output, warmUp)) await session.warmUp(warmUp);
    const batch = new (await import('./batch/batch.js')).Batch(session, options);
    await batch.run(inputs, output);
    const { failures, written } = batch;
    if (options.onError || failures.length === 0) return written;
    if (failures.length === 1) throw failures[0];
    throw new InkwrightError(failures.map(({ message }) => message).join('\n'), {
      cause: new AggregateError(failures),
    });
  } finally {
    session.close();
  }
}

/** What a scene file or a style file needs is known only once it has been read. */
function promisesBrowser([first]: Input[], output: string | undefined, { style }: WarmUp): boolean {
  const format = formatOfPath(output ?? '.png');
  if (!format || isVector(format) || typeof first !== 'string' || isSceneFile(first)) return false;
  return isFilm(format) || !(['line', 'blueprint'].includes(style) || isSceneFile(style));
}

/** A guess from flags that are not checked yet; a wrong one only costs a little time. */
function warmUpOf({ styles, overrides }: RenderOptions): WarmUp {
  const [width = 1600, height = 1200] = String(overrides?.size).match(/\d+/g)?.map(Number) ?? [];
  return { style: styles?.[0] ?? overrides?.style ?? 'technical', size: { width, height } };
}
