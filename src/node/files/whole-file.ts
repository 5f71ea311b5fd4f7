import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { chmod, rename, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { InkwrightError } from '../../spec/errors.js';
import { causeOf, isWithin, realPathOf } from './paths.js';

let pendingCleanUps: Set<() => void> | undefined;

/** Runs `clean` when the result is called, or else when the process ends, even by a signal. */
export function cleanUpLater(clean: () => void): () => void {
  const pending = pendingCleanUps ?? listenForExit();
  pendingCleanUps = pending.add(clean);
  return () => {
    pending.delete(clean);
    clean();
  };
}

/** The listener stays for good: a signal that has come but is not yet handled would be lost with it. */
function listenForExit(): Set<() => void> {
  const pending = new Set<() => void>();
  onExit(() => {
    for (const clean of pending) clean();
  });
  return pending;
}

export const removeFolder = (path: string): void =>
  rmSync(path, { recursive: true, force: true, maxRetries: 20, retryDelay: 10 });

export function makeTemporaryFolder(parent: string = tmpdir()): string {
  try {
    return mkdtempSync(join(parent, 'inkwright-'));
  } catch (error) {
    throw new InkwrightError(`Cannot make a temporary folder in ${parent}: ${causeOf(error)}`, { cause: error });
  }
}

/**
 * Lets `fill` write a draft beside `path`, and then swaps it in, so that a reader finds the old file or the whole new
 * one. A link is written through, and a replaced file keeps its permissions.
 */
export async function fillWholeFile(path: string, fill: (draft: string) => Promise<unknown>): Promise<void> {
  const target = realPathOf(path);
  const folder = dirname(target);
  const draft = join(folder, `.inkwright-${randomBytes(6).toString('hex')}.part`);
  let firstNewFolder: string | undefined;
  const cleanUp = cleanUpLater(() => removeDraft(draft, firstNewFolder));
  try {
    const old = statSync(target, { throwIfNoEntry: false });
    if (old && !old.isFile()) throw new InkwrightError(`Cannot write ${path}: it is not a plain file`);
    firstNewFolder = mkdirSync(folder, { recursive: true });
    await writeFile(draft, '', { flag: 'wx' });
    await fill(draft);
    if (old) await chmod(draft, old.mode);
    await rename(draft, target);
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new InkwrightError(`Cannot write ${path}: ${causeOf(error)}`, { cause: error });
  } finally {
    cleanUp();
  }
}

export function writeWholeFile(path: string, bytes: Uint8Array | Iterable<Uint8Array>): Promise<void> {
  return fillWholeFile(path, (draft) => writeFile(draft, bytes));
}

function removeDraft(draft: string, firstNewFolder: string | undefined): void {
  try {
    rmSync(draft);
    for (let folder = dirname(draft); firstNewFolder && isWithin(firstNewFolder, folder); folder = dirname(folder)) {
      rmdirSync(folder);
    }
  } catch {
    // The draft became the file, or its new folder has been filled since.
  }
}
