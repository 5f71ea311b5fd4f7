import { withToken } from '../disk/server.js';
import { newId } from '../project.js';
import { deleteWork, getWork, putWork } from './database.js';
import { descendsFrom, type Work } from './work.js';

// The browser's storage belongs to one port. Edits to files on disk also go to the server, which gives them to the page
// at any port. This is a second copy, so a failure costs nothing at once.

let isOn = false;
let sending: Promise<unknown> = Promise.resolve();
const latest = new Map<string, () => RequestInit>();

/** Takes in what the server has. Of two versions that went separate ways, both stay. */
export async function startMirroring(): Promise<void> {
  isOn = true;
  const copies: Work[] = await fetch(withToken('work'))
    .then((response) => response.json())
    .catch(() => []);
  for (const copy of copies) {
    const own = await getWork(copy.id);
    if (own && descendsFrom(own, copy)) continue;
    if (own && !descendsFrom(copy, own)) {
      await putWork({ work: { ...own, id: newId() }, files: {} });
      await deleteWork(own.id);
    }
    await putWork({ work: copy, files: {} });
  }
}

export const mirror = (work: Work): void => send(work, () => ({ method: 'PUT', body: JSON.stringify(work) }));
export const unmirror = (work: Work): void => send(work, () => ({ method: 'DELETE' }));

/** One at a time, so that they arrive in order. Of those that wait, only a project's latest is sent. */
function send({ id, origin }: Work, request: () => RequestInit): void {
  if (!isOn || origin !== 'disk') return;
  latest.set(id, request);
  sending = sending.then(async () => {
    if (latest.get(id) === request) await fetch(withToken(`work?id=${id}`), request()).catch(() => undefined);
  });
}
