import { fontAndTexturePathsOf, InkwrightError, inFormOf, LIMITS, type Scene, textOf } from 'inkwright/figure';
import { stringify } from 'yaml';
import { listing } from './disk/server.js';
import type { FileSource, Project } from './project.js';

const NOT_THERE = {
  drop: 'is not among the opened files. Drop it here too.',
  example: 'is not part of this example. Drop it here to add it.',
  disk: 'is not among the files that the opened file uses. Drop it here to add it.',
};

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const stemOf = (path: string): string => fileNameOf(path).replace(/\.[^.]*$/, '');
export const extensionOf = (path: string): string => /\.([^./]+)$/.exec(path)?.[1].toLowerCase() ?? '';

export const folded = (path: string): string => path.normalize().toLowerCase();
export const isDocument = (path: string): boolean => ['yaml', 'yml', 'json'].includes(extensionOf(path));

/** For a model, a scene file is begun beside it. */
export const scenePathFor = (path: string): string =>
  isDocument(path) ? path : `${path.slice(0, -fileNameOf(path).length)}${stemOf(path)}.yaml`;
export const sceneTextFor = (model: string): string =>
  stringify({ version: 1, models: [{ source: fileNameOf(model) }] });

/** How `file` would name `path`: the inverse of `pathBeside`. */
export function referenceTo(file: string, path: string): string {
  const [folders, steps] = [file.split('/').slice(0, -1), path.split('/')];
  const differing = folders.findIndex((folder, depth) => folder !== steps[depth]);
  const shared = differing < 0 ? folders.length : differing;
  if (shared === 0 && /^([a-z]:)?\//i.test(path)) return path;
  return '../'.repeat(folders.length - shared) + steps.slice(shared).join('/');
}

/** Files that are picked one by one have lost their folders, so a dropped file also answers to its bare name. */
export function sourceOf({ files }: Project, path: string): FileSource | undefined {
  if (Object.hasOwn(files, path)) return files[path];
  const dropped = Object.keys(files).filter((name) => typeof files[name] !== 'string');
  const alike = dropped.filter((name) => folded(fileNameOf(name)) === folded(fileNameOf(path)));
  const name = alike.length === 1 ? alike[0] : alike.find((candidate) => folded(candidate) === folded(path));
  return name === undefined ? undefined : files[name];
}

const blobNumbers = new WeakMap<Blob, number>();
let blobCount = 0;

/** A text that changes with the scene's font or one of its textures, by which a worker knows to read them again. */
export function filesVersionOf(project: Project, scene: Scene): string {
  const versions = fontAndTexturePathsOf(scene).map((path) => {
    const source = sourceOf(project, path);
    if (typeof source !== 'object') return [path, source];
    if (!blobNumbers.has(source)) blobNumbers.set(source, blobCount++);
    return [path, blobNumbers.get(source)];
  });
  return JSON.stringify(versions);
}

const lacking = new WeakMap<Project['files'], Set<string>>();

/** The paths that were asked for, and that the project does not have. */
export const lackingIn = (project: Project): string[] => [...(lacking.get(project.files) ?? [])];

function whyMissing({ origin, home, files }: Project, path: string): string {
  const listed = listing.peek();
  if (listed && listed.home === home && listed.missing.includes(path))
    return 'is not on disk. Put it there, or drop it here.';
  const isServed = Object.values(files).some((source) => typeof source === 'string');
  if (origin !== 'disk' || isServed) return NOT_THERE[origin];
  return `is on disk. To go on with this work, run "inkwright studio" on ${home}, or drop the file here.`;
}

export async function readFile(project: Project, path: string): Promise<Uint8Array> {
  if (Object.hasOwn(project.texts, path)) return new TextEncoder().encode(project.texts[path]);
  const source = sourceOf(project, path);
  if (source === undefined) {
    lacking.set(project.files, new Set([...lackingIn(project), path]));
    throw new InkwrightError(`${path} ${whyMissing(project, path)}`);
  }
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

/** As `readFile`, but an edited text has the line ends and the byte order mark of the file that it is to replace. */
export async function readForSaving(project: Project, path: string): Promise<Uint8Array> {
  if (!Object.hasOwn(project.texts, path)) return readFile(project, path);
  const old = sourceOf(project, path) && (await readFile({ ...project, texts: {} }, path).catch(() => undefined));
  return inFormOf(old || undefined, project.texts[path]);
}

export const readText = async (project: Project, path: string): Promise<string> =>
  textOf(await readFile(project, path));
