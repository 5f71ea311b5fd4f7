import { batch, effect, signal } from '@preact/signals';
import { proxy, type Remote } from 'comlink';
import { startEngine } from '../../engine/client.js';
import type { MadePages, PageImage, PageMaker, PagesRequest } from '../../engine/pages/page-maker.js';
import { readFile } from '../files.js';
import { messageOf } from '../notices.js';
import { type Project, project, projectId } from '../project.js';
import { type Drawable, drawable } from '../scene.js';

export type DocumentKind = 'manual' | 'drawing';

export interface ShownPage extends PageImage {
  /** Of its picture. It stays the same while the page does. */
  url: string;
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
/** From 0 to 1 while pages are being made. */
export const pagesProgress = signal<number | undefined>(undefined);
export const pagesFailure = signal<string | undefined>(undefined);

/** Whether the shown pages are those of the scene file as it is now. */
export const isUpToDate = (kind: DocumentKind): boolean => laidOut[kind].value?.project === project.value;

/** A worker of its own, started when first needed, so that a long manual never holds up a figure. */
export let pageMaker: Remote<PageMaker> | undefined;
let queue: Promise<unknown> = Promise.resolve();
const versions = new WeakMap<Project['files'], number>();
let versionCount = 0;

projectId.subscribe(() => {
  for (const kind of ['manual', 'drawing'] as const) show(kind, undefined);
});

/** Keeps the pages of this kind in step with the project. Gives what ends that. */
export function followPages(kind: DocumentKind): () => void {
  return effect(() => {
    const current = drawable.value;
    if (!current?.scene[kind]) return;
    const controller = new AbortController();
    const { signal } = controller;
    pagesProgress.value = 0;
    queue = queue
      .then(() => layOut(kind, current, signal))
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
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const read = (path: string): Promise<Uint8Array> => readFile(current, path);
  if (!versions.has(current.files)) versions.set(current.files, ++versionCount);
  const wanted = { scene, models: models.map(({ key }) => key), filesVersion: versions.get(current.files) as number };
  const request = JSON.stringify(wanted);
  const old = laidOut[kind].peek();
  const made = old?.request === request ? old : await make(wanted, models, read, signal);
  if (!made || signal.aborted) return;
  const urls = new Map(old?.pages.map(({ svg, url }) => [svg, url]));
  const pages = made.pages.map((page) => ({
    ...page,
    url: urls.get(page.svg) ?? URL.createObjectURL(new Blob([page.svg], { type: 'image/svg+xml' })),
  }));
  batch(() => {
    show(kind, { ...made, project: current, scene, models, request, pages });
    finish();
  });
}

async function make(
  request: PagesRequest,
  models: Drawable['models'],
  read: (path: string) => Promise<Uint8Array>,
  signal: AbortSignal,
): Promise<MadePages | undefined> {
  pageMaker ??= startEngine().engine.pageMaker as unknown as Remote<PageMaker>;
  const lacking = await pageMaker.keepOnly(request.models);
  for (const { key, packed } of new Set(models)) if (lacking.includes(key)) await pageMaker.hold(key, packed);
  signal.throwIfAborted();
  const onProgress = (fraction: number): void => {
    if (!signal.aborted && pagesProgress.peek() !== undefined) pagesProgress.value = fraction;
  };
  return pageMaker.make(request, proxy(read), proxy(onProgress));
}

function show(kind: DocumentKind, next: LaidOut | undefined): void {
  const kept = new Set(next?.pages.map(({ url }) => url));
  for (const { url } of laidOut[kind].peek()?.pages ?? []) if (!kept.has(url)) URL.revokeObjectURL(url);
  laidOut[kind].value = next;
}
