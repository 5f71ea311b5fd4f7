import { existsSync, readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import { inFormOf, textOf } from '../../parse/text.js';
import { InkwrightError } from '../../spec/errors.js';
import { LIMITS } from '../../spec/limits.js';
import { writeWholeFile } from '../files/whole-file.js';
import type { LiveFiles } from './live-files.js';

/** A scene file, the version that it stems from, and room for shaders. */
export const MOST_TEXT_BYTES = 4 * LIMITS.sceneTextBytes;

/** `base` is what the page last read of the file. */
const editsSchema = z.array(z.object({ path: z.string(), text: z.string(), base: z.string().optional() }));

export interface Answer {
  status: number;
  /** Why nothing was saved. For 409, the path of the file that is newer. */
  reason?: string;
}

let latest: Promise<unknown> = Promise.resolve();

/** Writes the page's texts, unless a file holds something that the page has not seen. One request is served at a time. */
export async function saveEdits(request: IncomingMessage, live: LiveFiles): Promise<Answer> {
  if (!(Number(request.headers['content-length']) <= MOST_TEXT_BYTES))
    return { status: 413, reason: 'It is too large.' };
  const { data: edits } = editsSchema.safeParse(await json(request).catch(() => undefined));
  if (!edits) return { status: 400 };
  const answer = latest
    .then(() => write(edits, live))
    .catch((error) =>
      error instanceof InkwrightError ? { status: 500, reason: error.message } : Promise.reject(error),
    );
  latest = answer.catch(() => undefined);
  return answer;
}

async function write(edits: z.infer<typeof editsSchema>, live: LiveFiles): Promise<Answer> {
  const writes: [place: string, bytes: Uint8Array][] = [];
  for (const { path, text, base } of edits) {
    const place = live.placeForSaving(path);
    if (place === undefined) return { status: 403, reason: `${path} is not one of the opened file's own texts.` };
    const old = existsSync(place) ? readFileSync(place) : undefined;
    const onDisk = old && textOf(old);
    if (onDisk === text) continue;
    if (onDisk !== undefined && onDisk !== base) return { status: 409, reason: path };
    writes.push([place, inFormOf(old, text)]);
  }
  for (const [place, bytes] of writes) await writeWholeFile(place, bytes);
  await live.followSceneFile();
  return { status: 204 };
}
