import { withFilesOf } from '../disk/follow.js';
import { withScenePath } from '../disk/paths.js';
import { listing } from '../disk/server.js';
import { fileNameOf, scenePathFor } from '../files.js';
import { notify, notifyFailure } from '../notices.js';
import { EXAMPLE_FILES, titleOf } from '../opening/examples.js';
import { showProject } from '../opening/show.js';
import type { Project } from '../project.js';
import { screen } from '../view.js';
import { deleteWork, filesOf, getWork, putWork } from './database.js';
import { mirror, unmirror } from './mirror.js';
import { keptId, refreshRecentWork } from './saving.js';
import { type Kept, missingFrom, type Work } from './work.js';

/** A project on disk has its files only while the server is on that very file. */
export function showKept(kept: Kept): void {
  const { id, origin, home, scenePath, texts, bases, served } = kept.work;
  const files = { ...(origin === 'example' ? EXAMPLE_FILES : {}), ...kept.files };
  const next: Project = { id, origin, home, scenePath, texts, bases, served, files };
  const listed = listing.value;
  const isServed = listed !== undefined && listed.home === home;
  showProject(isServed ? withFilesOf(listed, withScenePath(next, scenePathFor(listed.input))) : next, kept);
  const missing = missingFrom(kept).map(fileNameOf);
  if (missing.length === 0) return;
  const instead = isServed ? ' The picture uses what is on disk.' : '';
  notify({
    kind: 'error',
    title: `Not kept here: the ${missing.slice(0, 5).join(', ')}${missing.length > 5 ? ' and more' : ''} that you dropped`,
    detail: `Dropped files stay in the browser and at the port where they were dropped.${instead} Drop them again to use them.`,
  });
}

/** Opens the latest version of it, which another tab may have made. */
export async function openWork(listed: Work): Promise<void> {
  if (listed.id === keptId.value) {
    screen.value = 'work';
    return;
  }
  try {
    const work = (await getWork(listed.id)) ?? listed;
    showKept({ work, files: await filesOf(work) });
  } catch (error) {
    notifyFailure(`${titleOf(listed)} was not opened`, error);
  }
}

/** Its files go at the next start, so until then it can be put back. */
export async function removeWork(work: Work): Promise<void> {
  if (work.id === keptId.value) showProject(undefined);
  const files = await filesOf(work);
  unmirror(work);
  await deleteWork(work.id);
  await refreshRecentWork();
  const putBack = async (): Promise<void> => {
    mirror(work);
    await putWork({ work, files });
    await refreshRecentWork();
  };
  notify({ kind: 'note', title: `Removed ${titleOf(work)}`, action: { label: 'Put it back', run: putBack } });
}
