import {
  type DocumentPage,
  layOutPainted,
  type Offer,
  type Scene,
  type SheetDocument,
  type SheetProbe,
  type Snap,
  styleFor,
  withFillsFor,
  writePages,
} from 'inkwright/figure';
import { resolverOver } from '../jobs.js';
import { ModelStore } from '../model-store.js';
import type { ReadFile, Sources } from '../types.js';

export interface PagesRequest extends Sources {
  /** It has a manual or a drawing. */
  scene: Scene;
  /** The one to draw first. */
  firstPage?: number;
}

export interface PageImage extends Pick<DocumentPage, 'widthMm' | 'heightMm' | 'bookmark' | 'steps'> {
  svg: string;
}

/** A document as it can leave the worker. */
export type MadePages = Omit<SheetDocument, 'pages' | 'parts' | 'probe'> & { pages: PageImage[] };

/** Lays manuals and drawings out, and keeps what is costly between edits. Its caller waits for one before the next. */
export class PageMaker extends ModelStore {
  readonly #images = new WeakMap<DocumentPage, PageImage>();
  #probe?: SheetProbe;
  #working = new AbortController();

  /** Undefined when it was interrupted. */
  async make(
    request: PagesRequest,
    read: ReadFile,
    onProgress: (fraction: number) => void,
    onImage: (image: PageImage, index: number, count: number) => void,
  ): Promise<MadePages | undefined> {
    this.#working = new AbortController();
    const { signal } = this.#working;
    const cache = this.cacheOf(request.scene.manual ? 'manual' : 'drawing', request);
    const resolver = resolverOver(read);
    const models = this.modelsOf(request.models);
    try {
      const filled = withFillsFor(request.scene, styleFor(request.scene, 'svg'), models);
      const scene = await this.textured(filled, request, resolver);
      const onPage = async (page: DocumentPage, index: number, count: number): Promise<void> =>
        onImage(await this.#imageOf(page), index, count);
      const options = {
        format: 'svg',
        resolver,
        signal,
        onProgress,
        cache,
        isEdited: true,
        onPage,
        firstPage: request.firstPage,
      } as const;
      const { pages, parts, probe, ...rest }: SheetDocument = await layOutPainted(scene, models, options);
      this.#probe = probe ?? this.#probe;
      cache.trim();
      const images: PageImage[] = [];
      for (const page of pages) images.push(await this.#imageOf(page));
      return { ...rest, pages: images };
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  interrupt(): void {
    this.#working.abort();
  }

  /** These ask about the latest drawing. */
  snapsIn(view: string): Snap[] {
    return this.#probe?.snapsIn(view) ?? [];
  }

  offersFor(view: string, snaps: Snap[]): Offer[] {
    return this.#probe?.offersFor(view, snaps) ?? [];
  }

  async #imageOf(page: DocumentPage): Promise<PageImage> {
    const { widthMm, heightMm, bookmark, steps } = page;
    const svg = this.#images.get(page)?.svg ?? new TextDecoder().decode(await writePages('svg', [page]));
    const image = { svg, widthMm, heightMm, bookmark, steps };
    this.#images.set(page, image);
    return image;
  }
}
