import { withToken } from '../disk/server.js';
import { dismiss, type Notice, notify } from '../notices.js';
import { newId } from '../project.js';
import { deleteWork, getWork, putWork } from './database.js';
import { descendsFrom, type Work } from './work.js';

// The browser's storage belongs to one port. Edits to files on disk also go to the server, which gives them to the page
// at any port. Dropped files do not.

const NOT_SENT: Notice = {
  kind: 'error',
  title: 'Your latest edits are kept only in this browser, at this port',
  detail: `The studio has stopped, or could not store them. To get them back, start it with --port ${location.port || 80}, or export the scene file now.`,
};

let isOn = false;
let isFailing = false;
let sending: Promise<unknown> = Promise.resolve();
const latest = new Map<string, () => RequestInit>();

/** Takes in what the server has, and gives it what it missed. Of two versions that went separate ways, both stay. */
export async function startMirroring(): Promise<void> {
  isOn = true;
  const copies: Work[] = await fetch(withToken('work'))
    .then((response) => response.json())
    .catch(() => []);
  for (const copy of copies) {
    const own = await getWork(copy.id);
    if (own && descendsFrom(own, copy)) {
      if (!descendsFrom(copy, own)) mirror(own);
      continue;
    }
    if (own && !descendsFrom(copy, own)) {
      const parted = { ...own, id: newId() };
      await putWork({ work: parted, files: {} });
      mirror(parted);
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
    if (latest.get(id) !== request) return;
    const init = request();
    const response = await fetch(withToken(`work?id=${id}`), init).catch(() => undefined);
    if (init.method !== 'PUT') return;
    if (response?.ok) dismiss(NOT_SENT);
    else if (!isFailing) notify(NOT_SENT);
    isFailing = !response?.ok;
  });
}
