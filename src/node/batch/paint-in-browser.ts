import { setImmediate } from 'node:timers/promises';
import { type ShownFigure, seekFrame } from '../../documents/figure/figure.js';
import { linesForPixels } from '../../documents/figure/lines.js';
import { compositionOf } from '../../documents/figure/paint/composition.js';
import { isFilm, isVector } from '../../export/formats.js';
import type { TaskOptions } from '../../spec/resolver.js';
import { sendCamera } from '../../stage/send/camera.js';
import { Snapshot } from '../../stage/send/snapshot.js';
import type { Browser, Routes } from '../browser/browser.js';
import type { RenderOptions } from '../options.js';
import { packDrawings } from '../page/protocol.js';
import { loadEncoder } from '../picture-encoder.js';
import type { Job } from './plan.js';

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

/** Has the page paint every frame, and feeds it the stage, files and lines. `outputs` take what it makes. */
export async function paintInBrowser(
  { scene, format, resolver }: Job,
  figure: ShownFigure,
  outputs: Routes,
  context: PaintContext,
): Promise<void> {
  const triangles = trianglesOf(figure);
  const patienceS = PATIENCE_S + triangles * PATIENCE_PER_TRIANGLE_S + scene.lights.length * PATIENCE_PER_LIGHT_S;
  const ended = new AbortController();
  const signal = context.signal ? AbortSignal.any([context.signal, ended.signal]) : ended.signal;

  const isBare = isVector(format);
  let latest: { frame: number; snapshot: Snapshot; lines: Promise<Uint8Array> } | undefined;
  /** The stage holds one pose at a time, so the lines of the frame before must be finished first. */
  const prepare = async (frame: number): Promise<NonNullable<typeof latest>> => {
    if (latest?.frame !== frame) await latest?.lines;
    if (latest?.frame === frame) return latest;
    seekFrame(figure, frame);
    const snapshot = new Snapshot(figure.stage.scene);
    const lines = inBackground(async () => packDrawings(isBare ? [] : await linesForPixels(figure, frame, { signal })));
    latest = { frame, snapshot, lines };
    return latest;
  };
  // A frame is worked out before it is asked for, while the page gets ready or paints the one before. The page goes
  // back to the first if it has lost its context.
  await prepare(0);
  const routes: Routes = {
    ...outputs,
    stage: async (frame, held) => (await prepare(Number(frame))).snapshot.pack(JSON.parse(held.toString())),
    file: (path) => resolver.read(path),
    progress: async (fraction) => void context.onProgress?.(Number(fraction)),
    async lines(asked) {
      const frame = Number(asked);
      const lines = await (await prepare(frame)).lines;
      if (!isFilm(format)) inBackground(loadEncoder);
      if (frame + 1 < figure.frameCount) inBackground(() => prepare(frame + 1));
      else if (triangles <= MOST_TRIANGLES_TO_OVERLAP) inBackground(async () => context.onIdle());
      return lines;
    },
  };
  try {
    const { views, ...composition } = compositionOf(figure, { isBare });
    const sent = { ...composition, views: views.map((view) => ({ ...view, camera: sendCamera(view.camera) })) };
    const browser = await context.browser();
    const warnings = await browser.run<string[]>(
      { kind: 'figure', composition: sent, format, tilePx: context.tilePx },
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

function trianglesOf({ stage }: ShownFigure): number {
  const corners = stage.parts.map(({ mesh: { geometry } }) => (geometry.index ?? geometry.attributes.position).count);
  return corners.reduce((sum, count) => sum + count, 0) / 3;
}
