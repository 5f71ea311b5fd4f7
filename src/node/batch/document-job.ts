import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import type { ShownFigure } from '../../documents/figure/figure.js';
import { layOutDocument } from '../../documents/lay-out-document.js';
import { partsListCsv } from '../../documents/parts-list.js';
import { share } from '../../documents/share.js';
import { checkFormatHolds, isVector, type StillFormat } from '../../export/formats.js';
import { pagesByFile, writePages } from '../../export/writers.js';
import type { Model } from '../../io/model.js';
import type { Page } from '../../page/types.js';
import { PictureEncoder } from '../picture-encoder.js';
import type { JobContext } from './draw-job.js';
import { type Job, PAGE, pagePath } from './plan.js';

/** How much of the progress bar laying the pages out takes. */
const LAYOUT_SHARE = 0.9;

/** Lays out a manual or a drawing, and writes its files. */
export async function drawDocumentJob(job: Job, models: Model[], context: JobContext): Promise<void> {
  const { scene, format, resolver, output } = job;
  const paint = (figure: ShownFigure): Promise<Uint8Array> =>
    paintPicture(format === 'html' ? { ...job, format: 'pdf' } : job, figure, context);
  const document = await layOutDocument(scene, models, {
    format,
    resolver,
    paint,
    cache: context.cache,
    workers: context.workers,
    ...share(context, 0, LAYOUT_SHARE),
  });
  document.warnings.forEach(context.warn);

  const { webPage } = document;
  if (webPage) await context.publish(output, (draft) => writeFile(draft, webPage));
  const pages = !webPage && (await context.gather(document.pages));
  const files = pages ? pagesByFile(format, pages, output.includes(PAGE)) : [];
  for (const [index, own] of files.entries()) {
    context.signal?.throwIfAborted();
    const page = own.length === 1 ? own[0] : undefined;
    await context.publish(pagePath(output, index, files.length), (draft) => writeDraft(job, own, draft), { page });
    context.onProgress?.(LAYOUT_SHARE + ((1 - LAYOUT_SHARE) * (index + 1)) / files.length);
  }
  const next = pagePath(output, files.length, files.length);
  if (next !== output && files.length > 0 && existsSync(next)) {
    context.warn(`The document now ends at page ${files.length}, so ${next} and any later pages are from before.`);
  }
  if (job.partsList) {
    const list = await partsListCsv(document.parts ?? []);
    await context.publish(job.partsList, (draft) => writeFile(draft, list));
  }
  if (job.saving) await (await import('./save-scene.js')).saveScene(job, models, document, context);
}

async function writeDraft({ format }: Job, pages: Page[], draft: string): Promise<void> {
  if (isVector(format)) return writeFile(draft, await writePages(format, pages));
  const [page] = pages;
  checkFormatHolds(format, page.picture, 0);
  const { paintPage } = await import('../../export/raster/page.js');
  const picture = new PictureEncoder(page.picture);
  try {
    for (const { data } of paintPage(page)) await picture.add(data);
    await picture.save(format as StillFormat, draft);
  } finally {
    picture.dispose();
  }
}

async function paintPicture(job: Job, figure: ShownFigure, context: JobContext): Promise<Uint8Array> {
  const { paintInBrowser } = await import('./paint-in-browser.js');
  const picture = new PictureEncoder(figure.layout.picture);
  // One picture is neither the job's progress nor its end.
  const quiet = { ...context, onProgress: undefined, onIdle: (): void => undefined };
  try {
    await paintInBrowser(job, figure, { band: (_, rows) => picture.add(rows) }, quiet);
    return await picture.toPng();
  } finally {
    picture.dispose();
  }
}
