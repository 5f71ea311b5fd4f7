import { fromUint8Array as toBase64 } from 'js-base64';
import { inlineSvgs } from '../../export/svg/inline.js';
import type { Model } from '../../io/model.js';
import type { Scene } from '../../spec/scene.js';
import type { Document, DocumentOptions } from '../document.js';
import type { Entry } from '../manual/catalogue.js';
import { Leaf } from '../manual/leaf.js';
import { layOutManual } from '../manual/manual.js';
import { share } from '../share.js';
import { pageOf } from './markup.js';
import { record } from './record.js';
import { THUMBNAIL } from './sections.js';

/** How much of the progress bar the booklet takes. */
const BOOKLET_SHARE = 0.85;

/** A manual as one web page that needs no other file: a viewer that plays the steps, and the booklet for print. */
export async function layOutWebManual(scene: Scene, models: Model[], options: DocumentOptions): Promise<Document> {
  const task = share(options, 0, BOOKLET_SHARE);
  const manual = await layOutManual(scene, models, {
    ...options,
    ...task,
    format: 'pdf',
    shaded: true,
    hasFallbackFonts: true,
  });
  const { booklet, catalogue, cells, pages } = manual;
  const needed = cells.flat().flatMap(({ action }) => action.heading.needs.map(({ entry }) => entry));
  const entries = [...new Set<Entry>([...catalogue.entries, ...needed])];
  const thumbnails: Leaf[] = [];
  for (const { piece } of entries) {
    options.signal?.throwIfAborted();
    thumbnails.push(new Leaf(booklet.design.pens.thin));
    await catalogue.place(thumbnails[thumbnails.length - 1], { piece, room: THUMBNAIL });
  }
  const svgs = await inlineSvgs([
    ...pages,
    ...(await Promise.all(thumbnails.map(async (leaf) => ({ layers: await leaf.join() })))),
  ]);
  const recording = toBase64(await record(manual, scene));
  options.onProgress?.(1);
  const { engine, script } = await import('#manual-player');
  const page = pageOf({ manual, entries, svgs, recording, engine, script });
  const { warnings, parts, decided } = manual;
  return { pages, warnings, parts, decided, webPage: new TextEncoder().encode(page) };
}
