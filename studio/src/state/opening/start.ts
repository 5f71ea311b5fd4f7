import { batch } from '@preact/signals';
import { followDisk } from '../disk/follow.js';
import { connect, type Listing, token, withToken } from '../disk/server.js';
import { notify, notifyFailure } from '../notices.js';
import { followProject } from '../scene.js';
import { filesOf, sweep } from '../storage/database.js';
import { migrate } from '../storage/migrate.js';
import { startMirroring } from '../storage/mirror.js';
import { openWork, showKept } from '../storage/recent.js';
import { keepSaving, lastShownId, recentWork, refreshRecentWork, restoreTab, type Tab } from '../storage/saving.js';
import { missingFrom } from '../storage/work.js';
import { screen } from '../view.js';
import { projectOn } from './open.js';
import { showProject } from './show.js';

/** Opens what this tab had before a reload, or else the command line's file, or else what was on the screen last. */
export async function start(): Promise<void> {
  const [{ listing, isLocked, keepsWork }, migrated] = await Promise.all([connect(), migrate().catch(() => undefined)]);
  if (keepsWork) await startMirroring().catch(() => undefined);
  await refreshRecentWork();

  const tab = restoreTab();
  const shownId = migrated?.isShown ? migrated.id : lastShownId();
  const shown = recentWork.value.find(({ id, origin }) => id === shownId && origin !== 'disk');
  const isReload = tab?.token === token();
  if (isReload) await resume(tab);
  else if (listing)
    await openListed(listing).catch((error) => notifyFailure('A file on disk could not be read', error));
  else if (shown) await openWork(shown);
  if (screen.value === 'loading') screen.value = 'start';

  if (isLocked) {
    const detail = 'Open the address that "inkwright studio" printed. It ends in a secret, which is new at each run.';
    notify({ kind: 'error', title: 'This address does not give the file on disk', detail });
  }
  followProject();
  keepSaving();
  if (listing) followDisk(!isReload);
  await sweep().catch(() => undefined);
}

async function resume({ work, isShown }: Tab): Promise<void> {
  const files = await filesOf(work).catch(() => ({}));
  // Another tab has long since replaced the files. Its version is whole, where this one would not be.
  const latest = recentWork.value.find(({ id }) => id === work.id);
  if (latest && missingFrom({ work, files }).length > 0) return openWork(latest);
  batch(() => {
    showKept({ work, files });
    if (!isShown) screen.value = 'start';
  });
}

async function openListed({ input, home, files: served }: Listing): Promise<void> {
  const work = recentWork.value.find((recent) => recent.home === home);
  if (work) return openWork(work);
  const files = Object.fromEntries(Object.entries(served).map(([path, address]) => [path, withToken(address)]));
  showProject({ ...(await projectOn(input, 'disk', files)), home, served });
}
