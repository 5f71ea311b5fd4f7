import { parse } from 'node:path';
import type { Page } from '../../page/types.js';
import type { Job } from './plan.js';

/** Holds the pages of figures that share a PDF until its last one is drawn. */
export class Books {
  readonly #drawn = new Map<Job, Page[]>();
  #lacksInput = false;

  /** Keeps back every PDF that gathers all inputs, for when one of them could not be planned. */
  withhold(): void {
    this.#lacksInput = true;
  }

  /** Whether the job is the last of its file, and that will not be written for want of some pages. */
  leavesUnwritten(job: Job): boolean {
    const { book = [job], takesPages } = job;
    const isLacking = (takesPages && this.#lacksInput) || job.book?.some((other) => !this.#drawn.has(other));
    return job === book.at(-1) && Boolean(isLacking);
  }

  /** Takes a job's pages, in the jobs' order, and gives its whole file's when it is time to write them. */
  gather(job: Job, pages: Page[]): Page[] | undefined {
    if (!job.book) return this.leavesUnwritten(job) ? undefined : pages;
    this.#drawn.set(job, [...pages]);
    if (job !== job.book.at(-1) || this.leavesUnwritten(job)) return undefined;
    const { name } = parse(job.output);
    return job.book.flatMap((other) => (this.#drawn.get(other) as Page[]).splice(0)).map((page) => ({ ...page, name }));
  }
}
