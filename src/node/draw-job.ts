import { type FileHandle, open, writeFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { type Figure, needsPixels, prepareFigure } from '../figure/figure.js';
import { isFilm, isVector } from '../figure/formats.js';
import { drawVectorFrame, linesForPixels, share } from '../figure/lines.js';
import { partsListCsv } from '../figure/vector/index.js';
import { packModel } from '../io/index.js';
import type { Model } from '../io/model.js';
import type { TaskOptions } from '../spec/resolver.js';
import type { Browser, Routes } from './browser/browser.js';
import type { RenderOptions } from './options.js';
import { packDrawings } from './page/protocol.js';
import type { PictureEncoder } from './picture-encoder.js';
import { FRAME, framePath, type Job } from './plan.js';

/** A model, and the number by which the page remembers it. */
export interface HeldModel {
  id: number;
  model: Model;
}

/** What a job needs from the run that it is part of. */
export interface JobContext extends TaskOptions, Pick<RenderOptions, 'tilePx' | 'timeoutS'> {
  browser(): Promise<Browser>;
  /** Makes the file at `path`, whole or not at all, from the draft that `fill` writes. */
  publish(path: string, fill: (draft: string) => Promise<unknown>): Promise<void>;
  warn(message: string): void;
}

const PATIENCE_S = 45;
/** Software GL takes a few seconds over a million triangles, and as long over a few hundred lights. */
const PATIENCE_PER_TRIANGLE_S = 20e-6;
const PATIENCE_PER_LIGHT_S = 0.2;

/** Draws one figure and writes its files. Node works out the lines, and the browser the pixels. */
export async function drawJob(job: Job, held: HeldModel[], context: JobContext): Promise<void> {
  const { scene, format, resolver, output } = job;
  const models = held.map(({ model }) => model);
  const figure = await prepareFigure(scene, models, { format, resolver, moving: output.includes(FRAME) });
  figure.warnings.forEach(context.warn);
  const { frameCount } = figure;
  const write = (path: string, bytes: Uint8Array): Promise<void> =>
    context.publish(path, (draft) => writeFile(draft, bytes));

  const paint = (routes: Routes): Promise<void> => paintInBrowser(job, figure, held, routes, context);
  if (isFilm(format)) {
    await context.publish(output, async (draft) => {
      const file = await open(draft, 'w');
      await paint({ bytes: (position, bytes) => writeAt(file, bytes, Number(position)) }).finally(() => file.close());
    });
  } else if (needsPixels(scene, format)) {
    let frame = 0;
    await paintFrames(figure, paint, async (picture) => {
      const bytes = isVector(format)
        ? await drawVectorFrame(figure, frame, {
            format,
            underlay: await picture.encode('png'),
            signal: context.signal,
          })
        : await picture.encode(format);
      await write(framePath(output, frame++, frameCount), bytes);
    });
  } else if (isVector(format)) {
    for (let frame = 0; frame < frameCount; frame++) {
      const task = share(context, frame / frameCount, (frame + 1) / frameCount);
      await write(framePath(output, frame, frameCount), await drawVectorFrame(figure, frame, { format, ...task }));
    }
  }
  if (job.partsList) await write(job.partsList, await partsListCsv(figure.stage.parts));
}

/** A write may be cut short, as when the disk fills; the next one then says why. */
async function writeAt(file: FileHandle, bytes: Buffer, position: number): Promise<undefined> {
  for (let done = 0; done < bytes.length; ) {
    done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

/** Gathers the page's bands, and hands over each frame once it is whole. */
async function paintFrames(
  figure: Figure,
  paint: (routes: Routes) => Promise<void>,
  take: (picture: PictureEncoder) => Promise<void>,
): Promise<void> {
  const { PictureEncoder } = await import('./picture-encoder.js');
  let picture = new PictureEncoder(figure.layout.picture);
  const band = async (_: string, bytes: Buffer): Promise<undefined> => {
    await picture.add(bytes);
    if (!picture.isComplete) return;
    await take(picture);
    picture.dispose();
    picture = new PictureEncoder(figure.layout.picture);
  };
  await paint({ band }).finally(() => picture.dispose());
}

async function paintInBrowser(
  { scene, format, resolver, output }: Job,
  figure: Figure,
  held: HeldModel[],
  outputs: Routes,
  context: JobContext,
): Promise<void> {
  const { signal, tilePx, timeoutS } = context;
  const modelIds = held.map(({ id }) => id);
  const drawFrame = async (frame: number): Promise<Uint8Array> =>
    packDrawings(await linesForPixels(figure, frame, { signal }));
  let ahead: Promise<Uint8Array> | undefined;
  const routes: Routes = {
    ...outputs,
    model: async (id) => packModel(held[modelIds.indexOf(Number(id))].model),
    file: (path) => resolver.read(path),
    // The next frame's lines are worked out while the page paints this one.
    async lines(argument) {
      const frame = Number(argument);
      const lines = await (ahead ?? drawFrame(frame));
      ahead = frame + 1 < figure.frameCount ? setImmediate().then(() => drawFrame(frame + 1)) : undefined;
      ahead?.catch(() => undefined);
      return lines;
    },
    progress: async (fraction) => void context.onProgress?.(Number(fraction)),
  };
  const task = { kind: 'figure', scene, format, moving: output.includes(FRAME), tilePx, modelIds } as const;
  const browser = await context.browser();
  const warnings = await browser.run<string[]>(task, routes, { patienceS: timeoutS ?? patienceFor(figure), signal });
  warnings.forEach(context.warn);
}

function patienceFor({ scene, stage }: Figure): number {
  const triangles = stage.parts.reduce(
    (sum, { mesh: { geometry } }) => sum + (geometry.index ?? geometry.attributes.position).count / 3,
    0,
  );
  return Math.round(PATIENCE_S + triangles * PATIENCE_PER_TRIANGLE_S + scene.lights.length * PATIENCE_PER_LIGHT_S);
}
