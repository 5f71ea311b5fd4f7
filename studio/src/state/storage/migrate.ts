import { delMany, getMany } from 'idb-keyval';
import { type FileSource, newId, type Project } from '../project.js';
import { putWork } from './database.js';
import type { Work } from './work.js';

/** Version 0.1.0 kept one project, under these keys of idb-keyval's default store. */
const OLD_KEYS = ['project', 'files'];

type OldProject = Pick<Project, 'origin' | 'home' | 'scenePath' | 'texts'> & { isShown: boolean };

/** Moves that project in among the others. It is deleted only once it is safe there. */
export async function migrate(): Promise<{ id: string; isShown: boolean } | undefined> {
  const [stored, files = {}] = await getMany(OLD_KEYS);
  if (!stored?.scenePath) return undefined;
  const { isShown, ...project } = stored as OldProject;
  const sources = Object.entries<FileSource>(files);
  const dropped = sources.filter((entry): entry is [string, Blob] => typeof entry[1] !== 'string');
  const addresses = sources.filter((entry): entry is [string, string] => typeof entry[1] === 'string');
  const work: Work = {
    ...project,
    id: newId(),
    bases: {},
    served: project.origin === 'disk' ? Object.fromEntries(addresses) : undefined,
    fileKeys: Object.fromEntries(dropped.map(([path]) => [path, newId()])),
    edits: { '0.1.0': 1 },
    changedAt: Date.now(),
  };
  await putWork({ work, files: Object.fromEntries(dropped) });
  await delMany(OLD_KEYS);
  return { id: work.id, isShown };
}
