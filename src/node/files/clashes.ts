import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { InkwrightError } from '../../spec/errors.js';
import { FRAME, type Job } from '../batch/plan.js';
import { UsageError } from '../options.js';
import { foldName, identityOf, isWithin, realPathOf } from './paths.js';

/** Formats that keep no pictures in files beside them. */
const SELF_CONTAINED = /\.(stl|3mf|ste?p|stpz|ige?s)$/i;

/**
 * Refuses two results on one path, also where only letter case tells them apart, since a folder may be on a disk or
 * go to a machine that ignores it. The views and styles of one figure share its parts list, which only the first keeps.
 * Figures that name one PDF become its pages.
 */
export function settleDestinations(jobs: Job[]): void {
  const owners = new Map<string, Job>();
  for (const job of jobs) {
    for (const path of [job.output, job.partsList, job.saving?.path]) {
      if (!path) continue;
      const key = foldName(realPathOf(path));
      const owner = owners.get(key);
      if (!owner) owners.set(key, job);
      else if (path === job.partsList && listsSameParts(owner, job)) job.partsList = undefined;
      else if (path === job.output && sharesPages(owner, job)) {
        owner.book ??= [owner];
        job.book = owner.book;
        job.book.push(job);
      } else {
        throw new UsageError(
          `${owner.label} and ${job.label} would both be written to ${path}. Tell them apart with {name}, {view} or {style} in the output, or draw them to different folders.`,
        );
      }
    }
  }
}

const sharesPages = (a: Job, b: Job): boolean =>
  a.takesPages && b.takesPages && realPathOf(a.output) === realPathOf(b.output);

const listsSameParts = (a: Job, b: Job): boolean => JSON.stringify(a.scene.models) === JSON.stringify(b.scene.models);

/** The files that a run reads, which none of its outputs may replace. */
export class Inputs {
  private readonly paths = new Set<string>();
  private readonly identities = new Set<string | undefined>();

  add(paths: Iterable<string>): void {
    for (const path of paths) {
      if (!this.paths.has(path)) this.identities.add(identityOf(path));
      this.paths.add(path);
    }
  }

  refuseToReplace(output: string): void {
    const identity = identityOf(output);
    if (identity && this.identities.has(identity)) {
      throw new InkwrightError(
        `${output} is one of the files being read, so it was not replaced. Name another output with -o.`,
      );
    }
  }
}

/**
 * The jobs whose models must be read before anything is written: a file that an earlier job is about to replace lies
 * where they could keep a texture.
 */
export function jobsAtRisk(jobs: Job[]): Job[] {
  const replacedFolders = new Set<string>();
  const seenSources = new Set<string>();
  return jobs.filter(({ scene, output }) => {
    const sources = scene.models.map(({ source }) => source).filter((source) => !seenSources.has(source));
    const folders = sources
      .filter((source) => !SELF_CONTAINED.test(source))
      .map((source) => realPathOf(dirname(source)));
    const isAtRisk = folders.some((folder) => [...replacedFolders].some((replaced) => isWithin(folder, replaced)));
    for (const source of sources) seenSources.add(source);
    if (/\.(png|jpe?g|webp|gif)$/i.test(output) && (output.includes(FRAME) || existsSync(output))) {
      replacedFolders.add(dirname(realPathOf(output)));
    }
    return isAtRisk;
  });
}
