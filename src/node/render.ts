import { formatOfPath, isVector } from '../figure/formats.js';
import type { SceneFile } from '../parse/index.js';
import { InkwrightError } from '../spec/errors.js';
import type { Scene } from '../spec/scene.js';
import type { Browser } from './browser/browser.js';
import type { RenderOptions } from './options.js';
import type { Forecast } from './page/protocol.js';

/** The path of a model or a scene file, what a scene file would hold, or the result of `parseScene`. */
export type Input = string | SceneFile | Scene;

/** Keeps one browser for any number of figures. It starts when first needed, and again after a crash. */
export class Session {
  private current?: Browser;

  async browser(forecast?: Forecast): Promise<Browser> {
    if (!this.current || this.current.isClosed)
      this.current = await (await import('./browser/browser.js')).Browser.start(forecast);
    return this.current;
  }

  /** Starts the browser ahead of need. If that fails, it fails again and is reported when the need comes. */
  async warmUp(forecast: Forecast): Promise<Browser | undefined> {
    return this.browser(forecast).catch(() => undefined);
  }

  close(): void {
    this.current?.close();
  }
}

/**
 * Draws each input, and gives the paths of the files written. `output` is a path whose extension picks the format; it
 * may hold `{name}`, `{view}`, `{style}` and `{frame}`. One bad input does not keep the others from being drawn.
 */
export async function render(input: Input | Input[], output?: string, options: RenderOptions = {}): Promise<string[]> {
  const inputs = [input].flat();
  const session = new Session();
  try {
    // The browser starts while the rest of the program loads and the model is read.
    if (promisesPixels(inputs, output)) await session.warmUp(forecastOf(options));
    const batch = new (await import('./batch.js')).Batch(session, options);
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

export const isSceneFile = (path: string): boolean => /\.(ya?ml|json)$/i.test(path);

/** What a scene file needs is known only once it has been read. */
function promisesPixels([first]: Input[], output: string | undefined): boolean {
  const format = formatOfPath(output ?? '.png');
  return format !== undefined && !isVector(format) && typeof first === 'string' && !isSceneFile(first);
}

/** A guess from flags that are not checked yet; a wrong one only costs a little time. */
function forecastOf({ styles, overrides }: RenderOptions): Forecast {
  const [width = 1600, height = 1200] = String(overrides?.size).match(/\d+/g)?.map(Number) ?? [];
  return { style: styles?.[0] ?? overrides?.style ?? 'technical', size: { width, height } };
}
