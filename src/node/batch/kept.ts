import { DocumentCache } from '../../documents/cache.js';
import { digestOf } from '../../documents/digest.js';
import { fontAndTexturePathsOf } from '../../documents/figure/textures.js';
import type { LoadOptions, Model } from '../../io/index.js';
import type { Page } from '../../page/types.js';
import type { Resolver } from '../../spec/resolver.js';
import { hasChanged, keptReading, type Stamps } from '../files/changes.js';
import type { DiskResolver } from '../files/disk-resolver.js';
import { readModel } from '../read-model.js';
import type { Job } from './plan.js';

/** What a job has left on disk, and what it said. */
export interface Written {
  /** The stamp that each file was left with. */
  stamps: Stamps;
  warnings: Set<string>;
}

/** What `watch` keeps from one round to the next, and how it knows that the files behind that are still the same. */
export class Kept {
  /** By output. */
  readonly #written = new Map<string, Written & { digest: string }>();

  /** Of the file that a page was last written to. A page that an edit does not touch stays the same object. */
  readonly pageStamps = new WeakMap<Page, string>();

  constructor(readonly cache: DocumentCache = new DocumentCache()) {}

  /** As `readModel`, but a model is read again only when its file or one of its side files has changed. */
  async model(source: string, resolver: DiskResolver, options: LoadOptions): Promise<Model> {
    const read = (noting: Resolver): Promise<Model> => readModel(source, noting, options);
    return (await keptReading(this.cache, modelKeyOf(source, options), resolver, read)).value;
  }

  /** The next trimming leaves this model, however large it is. */
  holdModel(source: string, options: LoadOptions): void {
    this.cache.hold(modelKeyOf(source, options));
  }

  cacheOf(job: Job, models: Model[]): DocumentCache {
    return this.cache.serving(`${job.label} ${job.output}`, sourcesOf(job, models));
  }

  /** Undefined unless this very job has been done, and its files are still as it left them. */
  writtenBy(job: Job, models: Model[]): Written | undefined {
    const written = this.#written.get(job.output);
    // The pages of a shared PDF, and a saved scene file, depend on more than their job.
    if (job.book || job.saving || written?.digest !== digestOfJob(job, models)) return undefined;
    return hasChanged(written.stamps) ? undefined : written;
  }

  note(job: Job, models: Model[], written: Written): void {
    if (job.book) this.#written.delete(job.output);
    else this.#written.set(job.output, { ...written, digest: digestOfJob(job, models) });
  }
}

function modelKeyOf(source: string, { signal, onProgress, ...settings }: LoadOptions): unknown[] {
  return ['model', source, settings];
}

/** Styles and shaders are not among them, since the scene holds their text. */
function sourcesOf({ scene, resolver }: Job, models: Model[]): unknown[] {
  return [models.map(({ root }) => root.uuid), fontAndTexturePathsOf(scene).map((path) => resolver.versionOf(path))];
}

const digestOfJob = (job: Job, models: Model[]): string =>
  digestOf([{ ...job.scene, figures: undefined }, job.partsList, sourcesOf(job, models)]);
