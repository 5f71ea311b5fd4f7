import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { cacheFolder } from '../files/cache.js';
import { writeWholeFile } from '../files/whole-file.js';
import { MOST_TEXT_BYTES } from './saving.js';

// A browser keeps its storage by port, and the port may differ at the next run. So the page leaves a copy here of its
// edits to files on disk. The server does not look into them.

const FILE_NAME = /^[\da-f]{16}\.json$/;

const folder = (): string => join(cacheFolder(), 'studio');

/** A JSON list. A copy that is damaged is left out. */
export async function listKeptWork(): Promise<string> {
  const names = (await readdir(folder()).catch(() => [])).filter((name) => FILE_NAME.test(name));
  const read = await Promise.allSettled(
    names.map(async (name) => JSON.parse(await readFile(join(folder(), name), 'utf8'))),
  );
  return JSON.stringify(read.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : [])));
}

/** Answers a PUT or a DELETE with its status. */
export async function changeKeptWork(request: IncomingMessage, id: string | null): Promise<number> {
  const name = `${id}.json`;
  if (!FILE_NAME.test(name)) return 400;
  if (request.method === 'DELETE') await rm(join(folder(), name), { force: true });
  else {
    if (!(Number(request.headers['content-length']) <= MOST_TEXT_BYTES)) return 413;
    await mkdir(folder(), { recursive: true, mode: 0o700 });
    await writeWholeFile(join(folder(), name), await request.toArray());
  }
  return 204;
}
