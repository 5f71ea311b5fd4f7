import type { Project } from '../project.js';

/** A project as it is kept. Being plain data, it can also go to `sessionStorage` and to the server. */
export interface Work extends Omit<Project, 'files'> {
  /** The key of each dropped file. Files with an address get it anew, since it changes between builds and runs. */
  fileKeys: Record<string, string>;
  /** A version vector: how many edits each page has made to it. */
  edits: Record<string, number>;
  changedAt: number;
}

export interface Kept {
  work: Work;
  /** By path. */
  files: Record<string, Blob>;
}

/** Whether `work` has every edit that `other` has, so that it may take its place. */
export const descendsFrom = (work: Work, other: Work): boolean =>
  Object.entries(other.edits).every(([page, count]) => (work.edits[page] ?? 0) >= count);

export const isEdited = ({ edits }: Work): boolean => Object.keys(edits).length > 0;
