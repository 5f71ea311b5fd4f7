import { type FileHandle, open, writeFile } from 'node:fs/promises';
import type { DocumentCache } from '../../documents/cache.js';
import { BlankCheck } from '../../documents/figure/blank.js';
import {
  type Figure,
  isPaintedFromPage,
  needsPixels,
  prepareFigure,
  seekFrame,
} from '../../documents/figure/figure.js';
import { hasFills } from '../../documents/figure/fills/fills.js';
import { pagesOf, vectorsOf } from '../../documents/figure/pages.js';
import { shadingOf } from '../../documents/figure/paint/shading.js';
import { partsListCsv } from '../../documents/parts-list.js';
import { share } from '../../documents/share.js';
import type { Pending } from '../../documents/workers/pending.js';
import type { Vectors, Workers } from '../../documents/workers/workers.js';
import { type Format, isFilm, isVector, type StillFormat, type VectorFormat } from '../../export/formats.js';
import { writePages } from '../../export/writers.js';
import type { Model } from '../../io/model.js';
import type { Page } from '../../page/types.js';
import { InkwrightError } from '../../spec/errors.js';
import type { TaskOptions } from '../../spec/resolver.js';
import { PictureEncoder } from '../picture-encoder.js';
import type { PaintContext } from './paint-in-browser.js';
import { FRAME, framePath, type Job } from './plan.js';

interface Publishing {
  mayBeInput?: boolean;
  /** The one page that the file holds. If it holds that already, it is left alone. */
  page?: Page;
}

/** What a job needs from the batch that it is part of. */
export interface JobContext extends PaintContext {
  /** Set when the job may be drawn again after a change. */
  cache?: DocumentCache;
  workers?: Workers;
  /** How many vector figures the batch has after this one. */
  laterFigures: number;
  /** Makes the file at `path`, whole or not at all, from the draft that `fill` writes. */
  publish(path: string, fill: (draft: string) => Promise<unknown>, options?: Publishing): Promise<void>;
  /** Takes the job's pages, and gives all of its file's once no other figure has any to add. */
  gather(pages: Page[]): Promise<Page[] | undefined>;
}

type AddRows = (rows: Uint8Array | Uint8ClampedArray) => Promise<undefined>;

/** Stages one figure, draws it and writes its files. Node does all but the pixels that need a GPU. */
export async function drawJob(job: Job, models: Model[], context: JobContext): Promise<void> {
  const { scene, format, resolver, output } = job;
  const moving = output.includes(FRAME);
  const figure = await prepareFigure(scene, models, { format, resolver, moving, cache: context.cache });
  figure.warnings.forEach(context.warn);
  const { frameCount } = figure;
  const shareOf = (frame: number): TaskOptions => share(context, frame / frameCount, (frame + 1) / frameCount);
  const write = (path: string, bytes: Uint8Array): Promise<void> =>
    context.publish(path, (draft) => writeFile(draft, bytes));

  const check = new BlankCheck(frameCount);
  const writeVector = async (frame: number, task: TaskOptions, picture?: PictureEncoder): Promise<void> => {
    const shading = picture && (await shadingOf(figure, format === 'svg', (top, count) => picture.toPng(top, count)));
    const forked = picture ? undefined : await forkFigure(figure, format, context);
    const { drawings, fills } = await (forked?.join() ?? vectorsOf(figure, frame, { format, ...task }));
    check.finish(drawings, fills);
    const pages = await context.gather(pagesOf(figure, drawings, shading, fills));
    if (pages) await write(framePath(output, frame, frameCount), await writePages(format as VectorFormat, pages));
  };
  const writeStill = (frame: number, picture: PictureEncoder): Promise<void> => {
    check.finish();
    const path = framePath(output, frame, frameCount);
    return context.publish(path, (draft) =>
      picture.save(format as StillFormat, draft).catch((error) => {
        throw new InkwrightError(`Cannot write ${path}: ${error.message.replace(/\s*\n/g, '; ')}`, { cause: error });
      }),
    );
  };

  if (!needsPixels(scene, format)) {
    for (let frame = 0; frame < frameCount; frame++) await writeVector(frame, shareOf(frame));
  } else if (isPaintedFromPage(figure, format)) {
    const { paintLinePicture } = await import('../../documents/figure/paint/line-picture.js');
    await gatherFrames(figure, check, writeStill, async (add) => {
      for (let frame = 0; frame < frameCount; frame++) {
        for await (const { data } of paintLinePicture(figure, frame, shareOf(frame))) await add(data);
      }
    });
  } else {
    if (isFilm(format)) {
      const { paintInBrowser } = await import('./paint-in-browser.js');
      await context.publish(output, async (draft) => {
        const file = await open(draft, 'w');
        const bytes = (position: string, body: Buffer): Promise<undefined> => writeAt(file, body, Number(position));
        await paintInBrowser(job, figure, { bytes }, context).finally(() => file.close());
      });
    } else {
      const { paintFrames } = await import('./paint-frames.js');
      await gatherFrames(
        figure,
        check,
        isVector(format) ? (frame, picture) => writeVector(frame, { signal: context.signal }, picture) : writeStill,
        (add) => paintFrames(job, figure, add, context),
      );
    }
  }
  if (job.partsList) await write(job.partsList, await partsListCsv(figure.stage.parts));
}

/** Hands a still figure to the workers if that pays, and lets the batch go on to the next. */
async function forkFigure(figure: Figure, format: Format, context: JobContext): Promise<Pending<Vectors> | undefined> {
  const { stage, layout, frameCount } = figure;
  // A snapshot holds one pose, and a detail has its own hatching.
  if (!context.workers || frameCount > 1 || layout.views.some(({ isDetail }) => isDetail)) return undefined;
  seekFrame(figure, 0);
  // Each thread prepares the meshes for itself, which is about half of a view's work.
  const furtherTasks = layout.views.length - 1 + Number(format !== 'dxf' && hasFills(figure));
  const workers = context.workers.forPictures(stage, context.laterFigures + furtherTasks / 2);
  const forked = await workers?.fork(figure, { format, signal: context.signal });
  if (forked) await workers?.dealt(context.signal).then(context.onIdle);
  return forked;
}

/** A write may be cut short, as when the disk fills; the next one then says why. */
async function writeAt(file: FileHandle, bytes: Buffer, position: number): Promise<undefined> {
  for (let done = 0; done < bytes.length; ) {
    done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

/** Gathers the rows that `paint` makes, and hands over each frame once it is whole. */
async function gatherFrames(
  figure: Figure,
  check: BlankCheck,
  take: (frame: number, picture: PictureEncoder) => Promise<void>,
  paint: (add: AddRows) => Promise<void>,
): Promise<void> {
  let frame = 0;
  let picture = new PictureEncoder(figure.layout.picture);
  const add: AddRows = async (rows) => {
    check.notePixels(rows);
    await picture.add(rows);
    if (!picture.isComplete) return;
    await take(frame++, picture);
    picture.dispose();
    picture = new PictureEncoder(figure.layout.picture);
  };
  await paint(add).finally(() => picture.dispose());
}
