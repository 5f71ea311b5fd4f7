import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';

const DIGEST_BYTES = 32;

/**
 * Compiles a script, whose file is named by its content, with the help of the code that an earlier run with this purpose
 * left in `folder`. If that is missing, damaged or stale, `keep` replaces it with all that has been compiled by then.
 */
export function compileWithKeptCode(
  filename: string,
  purpose: string,
  folder: string,
): { script: Script; keep: () => void } {
  // Purposes share sixteen files, so the folder stays small.
  const keptAt = join(folder, createHash('sha256').update(purpose).digest('hex')[0]);
  // V8 checks little more than the length of the source, and crashes on damaged code.
  const digestOf = (code: Uint8Array): Buffer =>
    createHash('sha256')
      .update(`${basename(filename)} ${process.version} ${process.arch} ${purpose}`)
      .update(code)
      .digest();
  const entry = readIfThere(keptAt);
  const code = entry.subarray(DIGEST_BYTES);
  const cachedData = digestOf(code).equals(entry.subarray(0, DIGEST_BYTES)) ? code : undefined;
  const script = new Script(readFileSync(filename).toString(), { filename, cachedData });
  const keep = (): void => {
    if (cachedData && !script.cachedDataRejected) return;
    const compiled = script.createCachedData();
    writeIfPossible(keptAt, Buffer.concat([digestOf(compiled), compiled]));
  };
  return { script, keep };
}

function readIfThere(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch {
    return Buffer.alloc(0);
  }
}

function writeIfPossible(file: string, bytes: Uint8Array): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, bytes);
  } catch {
    // The next run compiles again, as it does when it finds a file that is half written.
  }
}
