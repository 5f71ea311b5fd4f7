import { createHash } from 'node:crypto';
import { readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { writeWholeFile } from './whole-file.js';

const DEFAULT_CACHE_MB = 1024;
const DIGEST_BYTES = 32;
/** Only files named like this are ever removed, whatever folder the user names. */
const ENTRY = /^[\da-f]{64}\.model$/;

export const cacheFolder = (): string => process.env.INKWRIGHT_CACHE || envPaths('inkwright', { suffix: '' }).cache;

/**
 * What `make` gives for these ingredients, kept on disk under their digest. An entry starts with the digest of its own
 * content, and is made again if that is wrong. A cache that cannot be read or written only costs time.
 */
export async function cached(
  ingredients: (Uint8Array | string)[],
  make: () => Promise<Uint8Array>,
): Promise<Uint8Array> {
  const limitBytes = 2 ** 20 * Number(process.env.INKWRIGHT_CACHE_MB || DEFAULT_CACHE_MB);
  const file = join(cacheFolder(), `${digestOf(...ingredients).toString('hex')}.model`);
  const kept = limitBytes > 0 && (await readEntry(file).catch(() => undefined));
  if (kept) return kept;
  const content = await make();
  if (DIGEST_BYTES + content.length <= limitBytes) {
    await writeWholeFile(file, [digestOf(content), content])
      .then(() => dropLeastUsed(limitBytes))
      .catch(() => undefined);
  }
  return content;
}

function digestOf(...pieces: (Uint8Array | string)[]): Buffer {
  return pieces.reduce((hash, piece) => hash.update(piece), createHash('sha256')).digest();
}

async function readEntry(file: string): Promise<Uint8Array | undefined> {
  const entry = await readFile(file);
  const content = new Uint8Array(entry.subarray(DIGEST_BYTES));
  if (!digestOf(content).equals(entry.subarray(0, DIGEST_BYTES))) return undefined;
  await utimes(file, new Date(), new Date()).catch(() => undefined);
  return content;
}

async function dropLeastUsed(limitBytes: number): Promise<void> {
  const folder = cacheFolder();
  const files = (await readdir(folder)).filter((name) => ENTRY.test(name)).map((name) => join(folder, name));
  const entries = await Promise.all(files.map(async (file) => ({ file, ...(await stat(file)) })));
  let totalBytes = 0;
  for (const { file, size } of entries.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
    totalBytes += size;
    if (totalBytes > limitBytes) await rm(file, { force: true });
  }
}
