import { createHash } from 'node:crypto';
import { readFileSync, utimesSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { writeWholeFile } from './whole-file.js';

const DEFAULT_CACHE_MB = 1024;
const DIGEST_BYTES = 32;
/** Only files named like this are ever removed, whatever folder the user names. */
const ENTRY = /^[\da-f]{64}\.model$/;

export const cacheFolder = (): string => process.env.INKWRIGHT_CACHE || envPaths('inkwright', { suffix: '' }).cache;

const cacheLimitBytes = (): number => 2 ** 20 * Number(process.env.INKWRIGHT_CACHE_MB || DEFAULT_CACHE_MB);

/**
 * What `make` gives for these ingredients, kept on disk under their digest. An entry starts with the digest of its own
 * content, and is made again if that is wrong. A cache that cannot be read or written only costs time. Call
 * `trimCache` when the entries of a model have been made.
 */
export async function cached(
  ingredients: (Uint8Array | string)[],
  make: () => Promise<Uint8Array>,
): Promise<Uint8Array> {
  const limitBytes = cacheLimitBytes();
  const file = join(cacheFolder(), `${digestOf(...ingredients).toString('hex')}.model`);
  const kept = limitBytes > 0 && readEntry(file);
  if (kept) return kept;
  const content = await make();
  if (DIGEST_BYTES + content.length <= limitBytes) {
    await writeWholeFile(file, [digestOf(content), content]).catch(() => undefined);
  }
  return content;
}

export function digestOf(...pieces: (Uint8Array | string)[]): Buffer {
  return pieces.reduce((hash, piece) => hash.update(piece), createHash('sha256')).digest();
}

/** An assembly asks for thousands at once, which read one by one need only one open file. */
function readEntry(file: string): Uint8Array | undefined {
  let content: Uint8Array | undefined;
  try {
    const entry = readFileSync(file);
    const stored = new Uint8Array(entry.subarray(DIGEST_BYTES));
    if (digestOf(stored).equals(entry.subarray(0, DIGEST_BYTES))) content = stored;
    utimesSync(file, new Date(), new Date());
  } catch {
    // It is not there, or the folder is read-only.
  }
  return content;
}

/** Brings the cache within its bound. The entries unused for longest go first. */
export async function trimCache(): Promise<void> {
  if (cacheLimitBytes() > 0) await dropLeastUsed(cacheLimitBytes()).catch(() => undefined);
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
