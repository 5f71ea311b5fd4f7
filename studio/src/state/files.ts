import { InkwrightError, LIMITS, textOf } from 'inkwright/figure';
import type { FileSource, Project } from './project.js';

const NOT_THERE = {
  drop: 'is not among the opened files. Drop it here too.',
  example: 'is not part of this example. Drop it here to add it.',
  disk: 'is not among the files that the opened file uses. Drop it here to add it.',
};

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const stemOf = (path: string): string => fileNameOf(path).replace(/\.[^.]*$/, '');
export const extensionOf = (path: string): string => /\.([^./]+)$/.exec(path)?.[1].toLowerCase() ?? '';

const folded = (path: string): string => path.normalize().toLowerCase();

/** Files that are picked one by one have lost their folders, so a dropped file also answers to its bare name. */
export function sourceOf({ files }: Project, path: string): FileSource | undefined {
  if (Object.hasOwn(files, path)) return files[path];
  const dropped = Object.keys(files).filter((name) => typeof files[name] !== 'string');
  const alike = dropped.filter((name) => folded(fileNameOf(name)) === folded(fileNameOf(path)));
  const name = alike.length === 1 ? alike[0] : alike.find((candidate) => folded(candidate) === folded(path));
  return name === undefined ? undefined : files[name];
}

export async function readFile(project: Project, path: string): Promise<Uint8Array> {
  if (Object.hasOwn(project.texts, path)) return new TextEncoder().encode(project.texts[path]);
  const source = sourceOf(project, path);
  if (source === undefined) throw new InkwrightError(`${path} ${NOT_THERE[project.origin]}`);
  if (typeof source !== 'string' && source.size > LIMITS.fileBytes) {
    throw new InkwrightError(`${path} is larger than ${LIMITS.fileBytes / 2 ** 30} GiB, the limit`);
  }
  try {
    const body = typeof source === 'string' ? await fetch(source) : source;
    if ('ok' in body && !body.ok) throw new Error(body.statusText);
    return new Uint8Array(await body.arrayBuffer());
  } catch (cause) {
    throw new InkwrightError(`${path} can no longer be read. Open it again.`, { cause });
  }
}

export const readText = async (project: Project, path: string): Promise<string> =>
  textOf(await readFile(project, path));
