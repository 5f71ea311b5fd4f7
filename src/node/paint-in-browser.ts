import { setImmediate } from 'node:timers/promises';
import type { Figure } from '../documents/figure/figure.js';
import { linesForPixels } from '../documents/figure/lines.js';
import { isFilm, isVector } from '../export/formats.js';
import { type Model, packModel } from '../io/index.js';
import type { TaskOptions } from '../spec/resolver.js';
import type { Browser, Routes } from './browser/browser.js';
import type { RenderOptions } from './options.js';
import { packDrawings } from './page/protocol.js';
import { loadEncoder } from './picture-encoder.js';
import { FRAME, type Job } from './plan.js';

/** A model, and the number by which the page remembers it. */
export interface HeldModel {
  id: number;
  model: Model;
}

export interface PaintContext extends TaskOptions, Pick<RenderOptions, 'tilePx' | 'timeoutS'> {
  /** Resolves when the browser is this job's. */
  browser(): Promise<Browser>;
  /** Called when Node has only to wait for the last pixels, and so may start on another job. */
  onIdle(): void;
  warn(message: string): void;
}

const PATIENCE_S = 45;
/** Software GL takes a few seconds over a million triangles, and as long over a few hundred lights. */
const PATIENCE_PER_TRIANGLE_S = 20e-6;
const PATIENCE_PER_LIGHT_S = 0.2;
/** Beside a larger figure, memory matters more than a head start on the next. */
const MOST_TRIANGLES_TO_OVERLAP = 1_000_000;

/** Has the page paint every frame, and feeds it models, files and lines. `outputs` take what it makes. */
export async function paintInBrowser(
  { scene, format, resolver, output }: Job,
  figure: Figure,
  held: HeldModel[],
  outputs: Routes,
  context: PaintContext,
): Promise<void> {
  const triangles = trianglesOf(figure);
  const patienceS = PATIENCE_S + triangles * PATIENCE_PER_TRIANGLE_S + scene.lights.length * PATIENCE_PER_LIGHT_S;
  const modelIds = held.map(({ id }) => id);
  const ended = new AbortController();
  const signal = context.signal ? AbortSignal.any([context.signal, ended.signal]) : ended.signal;

  // A frame's lines are worked out before they are asked for, while the page gets ready or paints the frame before.
  const drawAhead = (frame: number): Promise<Uint8Array> =>
    inBackground(async () => packDrawings(await linesForPixels(figure, frame, { signal })));
  let ahead = isVector(format) ? undefined : { frame: 0, lines: drawAhead(0) };
  const routes: Routes = {
    ...outputs,
    model: async (id) => packModel(held[modelIds.indexOf(Number(id))].model),
    file: (path) => resolver.read(path),
    progress: async (fraction) => void context.onProgress?.(Number(fraction)),
    async lines(asked) {
      const frame = Number(asked);
      // The page goes back to the first frame if it has lost its context.
      const lines = await (ahead?.frame === frame ? ahead.lines : drawAhead(frame));
      if (!isFilm(format)) inBackground(loadEncoder);
      if (frame + 1 < figure.frameCount) ahead = { frame: frame + 1, lines: drawAhead(frame + 1) };
      else if (triangles <= MOST_TRIANGLES_TO_OVERLAP) inBackground(async () => context.onIdle());
      return lines;
    },
  };
  try {
    const browser = await context.browser();
    const warnings = await browser.run<string[]>(
      { kind: 'figure', scene, format, moving: output.includes(FRAME), tilePx: context.tilePx, modelIds },
      routes,
      { patienceS: context.timeoutS ?? Math.round(patienceS), signal: context.signal },
    );
    warnings.forEach(context.warn);
  } finally {
    ended.abort();
  }
}

/** Starts once the answer in hand has gone out. A failure is for whoever awaits the result, if anyone does. */
function inBackground<T>(work: () => Promise<T>): Promise<T> {
  const result = setImmediate().then(work);
  result.catch(() => undefined);
  return result;
}

function trianglesOf({ stage }: Figure): number {
  const corners = stage.parts.map(({ mesh: { geometry } }) => (geometry.index ?? geometry.attributes.position).count);
  return corners.reduce((sum, count) => sum + count, 0) / 3;
}
