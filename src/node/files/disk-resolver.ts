import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InkwrightError } from '../../spec/errors.js';
import { LIMITS } from '../../spec/limits.js';
import type { Resolver } from '../../spec/resolver.js';
import { causeOf, foldName, isWithin, realPathOf, stampOf } from './paths.js';

/** Reads files from disk, but none outside the working folder, the inputs' own folders and further roots. */
export class DiskResolver implements Resolver {
  /** The absolute path of each file that was asked for within the fence, found or not, and its stamp then. */
  readonly asked = new Map<string, string>();
  private readonly roots: string[];

  /** `inputs` are the files that the user named. One that is a link opens the folders at both of its ends. */
  constructor(inputs: readonly string[], roots: readonly string[] = []) {
    const folders = ['.', ...roots, ...inputs.flatMap((input) => [dirname(input), dirname(realPathOf(input))])];
    this.roots = folders.flatMap((folder) => [resolve(folder), realPathOf(folder)]);
  }

  allows(path: string): boolean {
    // Merely looking at a share such as //host/file would reach for the network on Windows.
    if (/^[\\/]{2}/.test(resolve(path)) && !this.encloses(resolve(path))) return false;
    return this.encloses(realPathOf(path));
  }

  async read(path: string): Promise<Uint8Array> {
    const file = this.note(path);
    try {
      const stats = await stat(file);
      if (!stats.isFile())
        throw new Error(stats.isDirectory() ? 'it is a folder, not a file' : 'it is not a plain file');
      if (stats.size > LIMITS.fileBytes)
        throw new Error(`it is larger than ${LIMITS.fileBytes / 2 ** 30} GiB, the limit`);
      // The other `readFile` goes by small pieces, which takes several times as long.
      const { buffer, byteOffset, byteLength } = readFileSync(file);
      return new Uint8Array(buffer, byteOffset, byteLength);
    } catch (error) {
      throw new InkwrightError(`${path}: ${causeOf(error)}`, { cause: error });
    }
  }

  /** Counts a file as asked for, without reading it, and gives its place. Undefined for one that would be refused. */
  ask(path: string): string | undefined {
    try {
      return this.note(path);
    } catch {
      return undefined;
    }
  }

  /** Tells one version of a file from another, and counts as asking for it. Empty if there is none to read. */
  versionOf(path: string): string {
    return this.asked.get(this.ask(path) ?? '') ?? '';
  }

  private note(path: string): string {
    if (/^[a-z][a-z\d+.-]+:\//i.test(path)) {
      throw new InkwrightError(`${path}: only files on disk are read. Download it and name the file.`);
    }
    const file = this.locate(path);
    if (!this.asked.has(file)) this.asked.set(file, stampOf(file));
    return file;
  }

  private encloses(path: string): boolean {
    return this.roots.some((root) => isWithin(root, path));
  }

  /** Where a path lies on disk. Throws when that is outside the fence. */
  locate(path: string): string {
    const file = /^[\\/]{2}/.test(resolve(path)) ? resolve(path) : spelledAsOnDisk(resolve(path));
    if (this.allows(file)) return file;
    throw new InkwrightError(
      `${path} lies outside the working folder and the input's own, so it was not read. Allow its folder with --root.`,
    );
  }
}

/** Files made on Windows or macOS name their side files with little care for letter case and Unicode form. */
function spelledAsOnDisk(path: string): string {
  if (existsSync(path) || dirname(path) === path) return path;
  const folder = spelledAsOnDisk(dirname(path));
  const name = basename(path);
  try {
    const alike = readdirSync(folder).filter((entry) => foldName(entry) === foldName(name));
    return join(folder, alike.length === 1 ? alike[0] : name);
  } catch {
    return join(folder, name);
  }
}
