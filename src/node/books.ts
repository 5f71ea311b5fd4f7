import { parse } from 'node:path';
import type { Page } from '../page/types.js';
import type { Job } from './plan.js';

/** Holds the pages of figures that share a PDF until its last one is drawn. */
export class Books {
  readonly #drawn = new Map<Job, Page[]>();
  readonly #incomplete = new Set<string>();

  /** For an output that would lack the figures of an input that could not be planned. */
  withhold(output: string): void {
    this.#incomplete.add(output);
  }

  /** Whether the job is the last of its file, and that will not be written for want of some pages. */
  leavesUnwritten(job: Job): boolean {
    const { book = [job], output } = job;
    const isLacking = this.#incomplete.has(output) || (job.book && book.some((other) => !this.#drawn.has(other)));
    return job === book.at(-1) && Boolean(isLacking);
  }

  /** Takes a job's pages, in the jobs' order, and gives its whole file's when it is time to write them. */
  gather(job: Job, pages: Page[]): Page[] | undefined {
    if (!job.book) return this.leavesUnwritten(job) ? undefined : pages;
    this.#drawn.set(job, pages);
    if (job !== job.book.at(-1) || this.leavesUnwritten(job)) return undefined;
    const { name } = parse(job.output);
    return job.book.flatMap((other) => (this.#drawn.get(other) as Page[]).splice(0)).map((page) => ({ ...page, name }));
  }
}
