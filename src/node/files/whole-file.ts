import { existsSync, mkdirSync, mkdtempSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { chmod, rename, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { InkwrightError } from '../../spec/errors.js';
import { causeOf, isWithin, realPathOf } from './paths.js';

/** The waits between tries to replace a file that a viewer or a virus scanner holds open. */
const HELD_FILE_WAITS_MS = [50, 150, 300, 500, 1000];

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

/** Never throws: a temporary folder that is left does less harm than a clean-up that stops halfway. */
export function removeFolder(path: string): void {
  // `rmSync` lists a folder only once, so a file that comes late takes a second try. Windows frees files slowly.
  for (const maxRetries of [0, 20]) {
    try {
      rmSync(path, { recursive: true, force: true, maxRetries, retryDelay: 10 });
      return;
    } catch {}
  }
}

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
  let firstNewFolder: string | undefined;
  // A write that is under way in another thread could make a removed draft again, but not in a removed folder.
  let draftFolder: string | undefined;
  const cleanUp = cleanUpLater(() => {
    if (draftFolder) removeFolder(draftFolder);
    if (firstNewFolder) removeEmptyFolders(folder, firstNewFolder);
  });
  try {
    const old = statSync(target, { throwIfNoEntry: false });
    if (old && !old.isFile()) throw new InkwrightError(`Cannot write ${path}: it is not a plain file`);
    // Windows refuses to make a drive's root, even though it is there.
    if (!existsSync(folder)) firstNewFolder = mkdirSync(folder, { recursive: true });
    draftFolder = mkdtempSync(join(folder, '.inkwright.part-'));
    const draft = join(draftFolder, 'draft');
    await fill(draft);
    if (old) await chmod(draft, old.mode);
    await (old ? replace(draft, target, path) : rename(draft, target));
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

/** Windows replaces no file that another program has open, and says EPERM or EBUSY. */
async function replace(draft: string, target: string, path: string): Promise<void> {
  for (let tries = 0; ; tries++) {
    try {
      return await rename(draft, target);
    } catch (error) {
      if (!/^E(PERM|BUSY|ACCES)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
      if (tries === HELD_FILE_WAITS_MS.length) {
        const advice = 'If another program has it open, close it there.';
        throw new InkwrightError(`Cannot write ${path}: ${causeOf(error)}. ${advice}`, { cause: error });
      }
      await delay(HELD_FILE_WAITS_MS[tries]);
    }
  }
}

function removeEmptyFolders(innermost: string, outermost: string): void {
  try {
    for (let folder = innermost; isWithin(outermost, folder); folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // It holds the finished file, or has been filled since.
  }
}
