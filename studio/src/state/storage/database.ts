import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { descendsFrom, isEdited, type Kept, type Work } from './work.js';

interface Schema extends DBSchema {
  /** `spareKeys` are the files before the last change of them, which another tab may still have open. */
  work: { key: string; value: Work & { spareKeys?: string[] } };
  /** A file never changes under its key, so no text can come to stand beside another project's files. */
  files: { key: string; value: Blob };
  pictures: { key: string; value: Blob };
}

/** Of projects that were only looked at. One with edits stays until the user removes it. */
const MOST_UNEDITED = 6;

let opened: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>('inkwright', 1, {
    upgrade(created) {
      created.createObjectStore('work', { keyPath: 'id' });
      created.createObjectStore('files');
      created.createObjectStore('pictures');
    },
    // A later version's tab would wait for this one for ever.
    blocking: async () => (await opened)?.close(),
  });
  return opened;
}

/** Writes nothing, and gives false, if the project has been edited elsewhere in a way that this work lacks. */
export async function putWork({ work, files }: Kept): Promise<boolean> {
  const transaction = (await database()).transaction(['work', 'files'], 'readwrite');
  const [works, blobs] = [transaction.objectStore('work'), transaction.objectStore('files')];
  const write = async (): Promise<boolean> => {
    const old = await works.get(work.id);
    if (old && !descendsFrom(work, old)) return false;
    const [oldKeys, keys] = [old, work].map((version) => new Set(Object.values(version?.fileKeys ?? {})));
    for (const [path, file] of Object.entries(files)) {
      const key = work.fileKeys[path];
      if (!oldKeys.has(key) && !(await blobs.getKey(key))) await blobs.put(file, key);
    }
    const gone = [...oldKeys].filter((key) => !keys.has(key));
    await works.put({ ...work, spareKeys: gone.length > 0 ? gone : old?.spareKeys });
    return true;
  };
  return (await Promise.all([write(), transaction.done]))[0];
}

/** The latest first. */
export async function listWork(): Promise<Work[]> {
  return (await (await database()).getAll('work')).sort((a, b) => b.changedAt - a.changedAt);
}

export const getWork = async (id: string): Promise<Work | undefined> => (await database()).get('work', id);
export const deleteWork = async (id: string): Promise<void> => (await database()).delete('work', id);
export const getPicture = async (id: string): Promise<Blob | undefined> => (await database()).get('pictures', id);

export async function putPicture(id: string, picture: Blob): Promise<void> {
  await (await database()).put('pictures', picture, id);
}

/** Those of its files that are there. */
export async function filesOf({ fileKeys }: Work): Promise<Kept['files']> {
  const { store } = (await database()).transaction('files');
  const found = await Promise.all(Object.entries(fileKeys).map(async ([path, key]) => [path, await store.get(key)]));
  return Object.fromEntries(found.filter(([, file]) => file));
}

/** Frees the files and pictures that no project uses. */
export async function sweep(): Promise<void> {
  const transaction = (await database()).transaction(['work', 'files', 'pictures'], 'readwrite');
  const all = (await transaction.objectStore('work').getAll()).sort((a, b) => b.changedAt - a.changedAt);
  const stale = all.filter((work) => !isEdited(work)).slice(MOST_UNEDITED);
  const kept = all.filter((work) => !stale.includes(work));
  const used = new Set(
    kept.flatMap(({ id, fileKeys, spareKeys = [] }) => [id, ...Object.values(fileKeys), ...spareKeys]),
  );
  for (const name of ['work', 'files', 'pictures'] as const) {
    const store = transaction.objectStore(name);
    for (const key of await store.getAllKeys()) if (!used.has(key)) await store.delete(key);
  }
  await transaction.done;
}
