import { defineViewer, InkViewerElement } from './element/element.js';

export type { InkViewerEventMap } from './element/events.js';
export type { PartInfo, PickedPart, StepInfo } from './protocol.js';
export { InkViewerElement };

declare global {
  interface HTMLElementTagNameMap {
    'ink-viewer': InkViewerElement;
  }
}

/** A worker's script must be of the page's origin, but it may import one that is not. */
function startWorker(): Worker {
  const here = import.meta.url;
  if (!here.startsWith('http') || new URL(here).origin === location.origin) {
    // Bundlers look for just this form.
    return new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  }
  const script = `import ${JSON.stringify(new URL('worker.js', here))};`;
  importer ??= URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  return new Worker(importer, { type: 'module' });
}

let importer: string | undefined;

const ifMissing =
  `The viewer's worker.js cannot be loaded from beside ${import.meta.url}. ` +
  'If a bundler has left it out, serve the folder dist/viewer as it is, and load ink-viewer.js by a script tag.';

defineViewer(async (src) => ({ start: startWorker, source: new URL(src, document.baseURI).href, ifMissing }));
