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

/** The paths of its dropped files that this browser does not have at this port. */
export const missingFrom = ({ work, files }: Kept): string[] =>
  Object.keys(work.fileKeys).filter((path) => !(path in files));

/**
 * What tells a project from the others on the same file, such as one that another tab made of it: its first line that
 * they lack, or else their first that it lacks. Undefined when it has no such twin.
 */
export function distinctionOf(work: Work, all: Work[]): string | undefined {
  const fileOf = ({ origin, home, scenePath }: Work): string => home ?? `${origin} ${scenePath}`;
  const twins = all.filter((other) => other.id !== work.id && fileOf(other) === fileOf(work));
  if (twins.length === 0) return undefined;
  const linesOf = ({ texts }: Work): string[] => Object.values(texts).flatMap((text) => text.match(/\S.*/g) ?? []);
  const [own, theirs] = [new Set(linesOf(work)), new Set(twins.flatMap(linesOf))];
  const [added, lacking] = [[...own].find((line) => !theirs.has(line)), [...theirs].find((line) => !own.has(line))];
  if (added) return `With ${added}`;
  return lacking && twins.length === 1
    ? `Without ${lacking}`
    : `Changed at ${new Date(work.changedAt).toLocaleTimeString()}`;
}

export const isEdited = ({ edits }: Work): boolean => Object.keys(edits).length > 0;
