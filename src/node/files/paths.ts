import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';

/** The path as resolvers take it. */
export const withForwardSlashes = (path: string): string => path.replaceAll(sep, '/');

/** The absolute path with links resolved, as far as it exists. */
export function realPathOf(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch {
    const folder = dirname(absolute);
    return folder === absolute ? absolute : join(realPathOf(folder), basename(absolute));
  }
}

export function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

/** Equal for every name of one file, whatever the links or letter case. Undefined when there is no such file. */
export function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return ino === 0n ? realPathOf(path) : `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** Changes whenever the file does. Empty when there is none. */
export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino}:${size}:${mtimeMs}:${ctimeMs}`;
  } catch {
    return '';
  }
}

/** Equal for names that the file systems of macOS and Windows take for one. */
export const foldName = (name: string): string => name.normalize('NFC').toLowerCase();

/** Text as one step of a path. Windows refuses more characters, and takes a few names for devices. */
export function asPathStep(text: string, platform: NodeJS.Platform = process.platform): string {
  const step = text.replace(/[\\/\p{Cc}]|^\.+$/gu, '_');
  if (platform !== 'win32') return step;
  return step.replace(/[:*?"<>|]|[. ]$/g, '_').replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_');
}

/** The system's words for a failed call, such as "no space left on device". */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}
