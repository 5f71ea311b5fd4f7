import { type FileHandle, open, writeFile } from 'node:fs/promises';
import { type Figure, needsPixels, prepareFigure } from '../documents/figure/figure.js';
import { linesForPage, share } from '../documents/figure/lines.js';
import { pagesOf } from '../documents/figure/pages.js';
import { partsListCsv } from '../documents/figure/parts-list.js';
import { shadingOf } from '../documents/figure/shading.js';
import { isFilm, isVector } from '../export/formats.js';
import { writePages } from '../export/writers.js';
import { InkwrightError } from '../spec/errors.js';
import type { Routes } from './browser/browser.js';
import { type HeldModel, type PaintContext, paintInBrowser } from './paint-in-browser.js';
import { PictureEncoder } from './picture-encoder.js';
import { FRAME, framePath, type Job } from './plan.js';

/** What a job needs from the batch that it is part of. */
export interface JobContext extends PaintContext {
  /** Makes the file at `path`, whole or not at all, from the draft that `fill` writes. */
  publish(path: string, fill: (draft: string) => Promise<unknown>): Promise<void>;
}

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
      const path = framePath(output, frame, frameCount);
      if (isVector(format)) {
        const shading = await shadingOf(figure, format === 'svg', (top, count) => picture.toPng(top, count));
        const drawings = await linesForPage(figure, frame, { signal: context.signal });
        await write(path, await writePages(format, pagesOf(figure, drawings, shading)));
      } else {
        await context.publish(path, (draft) =>
          picture.save(format, draft).catch((error) => {
            throw new InkwrightError(`Cannot write ${path}: ${error.message.replace(/\s*\n/g, '; ')}`, {
              cause: error,
            });
          }),
        );
      }
      frame++;
    });
  } else if (isVector(format)) {
    for (let frame = 0; frame < frameCount; frame++) {
      const task = share(context, frame / frameCount, (frame + 1) / frameCount);
      const pages = pagesOf(figure, await linesForPage(figure, frame, task));
      await write(framePath(output, frame, frameCount), await writePages(format, pages));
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
