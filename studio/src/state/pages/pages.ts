import { batch, effect, signal } from '@preact/signals';
import { proxy, type Remote } from 'comlink';
import { handOver, startEngine } from '../../engine/client.js';
import type { MadePages, PageImage, PageMaker, PagesRequest } from '../../engine/pages/page-maker.js';
import { filesVersionOf, readFile } from '../files.js';
import { messageOf } from '../notices.js';
import { type Project, project, projectId } from '../project.js';
import { type Drawable, drawable } from '../scene.js';

export type DocumentKind = 'manual' | 'drawing';

export interface ShownPage extends PageImage {
  /** Of its picture. It stays the same while the page does, and is unset until the page is first drawn. */
  url?: string;
  /** What it was drawn from. */
  project?: Project;
}

/** A document's pages, with the project, the scene and the models that they were made from. */
export interface LaidOut extends Omit<MadePages, 'pages'>, Drawable {
  pages: ShownPage[];
  /** What was asked of the worker, as text. */
  request: string;
}

/** The latest pages of each kind. They stay while newer ones are made, and when that fails. */
export const laidOut = {
  manual: signal<LaidOut | undefined>(undefined),
  drawing: signal<LaidOut | undefined>(undefined),
};
/** The same pages, but that a manual's newer ones take their places one by one. */
export const shownPages = { manual: signal<ShownPage[]>([]), drawing: signal<ShownPage[]>([]) };
/** From 0 to 1 while pages are being made. */
export const pagesProgress = signal<number | undefined>(undefined);
export const pagesFailure = signal<string | undefined>(undefined);

/** Whether the shown pages are those of the scene file as it is now. */
export const isUpToDate = (kind: DocumentKind): boolean => laidOut[kind].value?.project === project.value;

/** A worker of its own, started when first needed, so that a long manual never holds up a figure. */
export let pageMaker: Remote<PageMaker> | undefined;
let queue: Promise<unknown> = Promise.resolve();

projectId.subscribe(() => {
  for (const kind of ['manual', 'drawing'] as const) {
    laidOut[kind].value = undefined;
    show(kind, []);
  }
});

/** Keeps the pages of this kind in step with the project, the one in view first. Gives what ends that. */
export function followPages(kind: DocumentKind, pageInView: () => number): () => void {
  return effect(() => {
    const current = drawable.value;
    if (!current?.scene[kind]) return;
    const controller = new AbortController();
    const { signal } = controller;
    const firstPage = pageInView();
    pagesProgress.value = 0;
    queue = queue
      .then(() => layOut(kind, current, firstPage, signal))
      .catch((error) => {
        if (!signal.aborted) finish(messageOf(error));
      });
    return () => {
      controller.abort();
      void pageMaker?.interrupt();
      pagesProgress.value = pagesFailure.value = undefined;
    };
  });
}

function finish(failure?: string): void {
  batch(() => {
    pagesProgress.value = undefined;
    pagesFailure.value = failure;
  });
}

async function layOut(
  kind: DocumentKind,
  { project: current, scene, models }: Drawable,
  firstPage: number,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const read = (path: string): Promise<Uint8Array> => readFile(current, path);
  const wanted = { scene, models: models.map(({ key }) => key), filesVersion: filesVersionOf(current, scene) };
  const request = JSON.stringify(wanted);
  const old = laidOut[kind].peek();
  const shownOf = (image: PageImage): ShownPage => ({
    ...image,
    project: current,
    url:
      shownPages[kind].peek().find(({ svg }) => svg === image.svg)?.url ??
      URL.createObjectURL(new Blob([image.svg], { type: 'image/svg+xml' })),
  });
  const onImage = (image: PageImage, index: number, count: number): void => {
    if (signal.aborted) return;
    const blank = { svg: '', widthMm: image.widthMm, heightMm: image.heightMm };
    const others = Array.from({ length: count }, (_, at) => shownPages[kind].peek()[at] ?? blank);
    show(kind, others.with(index, shownOf(image)));
  };
  const made = old?.request === request ? old : await make({ ...wanted, firstPage }, models, read, onImage, signal);
  if (!made || signal.aborted) return;
  const pages = made.pages.map(shownOf);
  batch(() => {
    laidOut[kind].value = { ...made, project: current, scene, models, request, pages };
    show(kind, pages);
    finish();
  });
}

async function make(
  request: PagesRequest,
  models: Drawable['models'],
  read: (path: string) => Promise<Uint8Array>,
  onImage: (image: PageImage, index: number, count: number) => void,
  signal: AbortSignal,
): Promise<MadePages | undefined> {
  pageMaker ??= startEngine().engine.pageMaker as unknown as Remote<PageMaker>;
  await handOver(pageMaker, models);
  signal.throwIfAborted();
  const onProgress = (fraction: number): void => {
    if (!signal.aborted && pagesProgress.peek() !== undefined) pagesProgress.value = fraction;
  };
  return pageMaker.make(request, proxy(read), proxy(onProgress), proxy(onImage));
}

function show(kind: DocumentKind, pages: ShownPage[]): void {
  const kept = new Set(pages.map(({ url }) => url));
  for (const { url } of shownPages[kind].peek()) if (url && !kept.has(url)) URL.revokeObjectURL(url);
  shownPages[kind].value = pages;
}
