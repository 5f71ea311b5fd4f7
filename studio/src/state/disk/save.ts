import { computed } from '@preact/signals';
import { download } from '../export/download.js';
import { fileNameOf, isDocument, readForSaving } from '../files.js';
import { dismiss, notices, notify } from '../notices.js';
import { amend, hasEdits, type Project, project } from '../project.js';
import { latestVerdict } from '../refusal.js';
import { whenCaughtUp } from '../scene.js';
import { takeInAgain } from './follow.js';
import { type Listing, listing, withToken } from './server.js';

const NOT_SAVED = 'Nothing was saved';

/** Set while the open project is the one that the command was started on. */
const ownListing = computed(() => (listing.value?.home === project.value?.home ? listing.value : undefined));

export const savesToDisk = computed(() => ownListing.value !== undefined);

/** Whether the files on disk say what the studio shows. */
export const isSaved = computed(() => {
  const [current, listed] = [project.value, ownListing.value];
  return Boolean(current && listed && current.scenePath in listed.files && !hasEdits(current));
});

export async function downloadSceneFile(current: Project): Promise<void> {
  download(fileNameOf(current.scenePath), await readForSaving(current, current.scenePath));
}

/** Writes the scene file, and its edited styles and shaders, where the command found them. Other work is downloaded. */
export async function save(): Promise<void> {
  // A field may yet refuse the latest edit.
  await Promise.all([new Promise<void>(whenCaughtUp), latestVerdict]);
  const [current, listed] = [project.value, ownListing.value];
  if (!current) return;
  if (!listed) return downloadSceneFile(current);

  const { id, scenePath, texts, bases, files } = current;
  const edited = Object.keys(texts).filter((path) => path === scenePath || texts[path] !== bases[path]);
  const paths = edited.filter((path) => path === scenePath || (path in listed.files && !(files[path] instanceof Blob)));
  const body = JSON.stringify(paths.map((path) => ({ path, text: texts[path], base: bases[path] })));
  const response = await fetch(withToken('save'), { method: 'POST', body }).catch(() => undefined);
  if (!response?.ok) {
    const action = { label: 'Download the scene file', run: () => downloadSceneFile(current) };
    notify({ kind: 'error', title: NOT_SAVED, detail: await whyRefused(response, listed), action });
    if (response?.status === 409) takeInAgain();
    return;
  }
  const saved = Object.fromEntries(paths.map((path) => [path, texts[path]]));
  amend((step) => (step.id === id ? { ...step, bases: { ...step.bases, ...saved } } : step));
  for (const notice of notices.value) if (notice.title === NOT_SAVED) dismiss(notice);

  const dropped = Object.keys(files).filter((path) => files[path] instanceof Blob);
  const left = [...new Set([...edited, ...dropped])].filter((path) => !paths.includes(path)).map(fileNameOf);
  if (left.length > 0) {
    const detail = `${left.join(', ')}: not written, and only in this browser. The zip in Export holds every file.`;
    notify({ kind: 'error', title: `Saved ${fileNameOf(scenePath)}, but not all that it uses`, detail });
  } else if (!(scenePath in listed.files)) notify({ kind: 'note', title: `Saved as ${scenePath}` });
}

async function whyRefused(response: Response | undefined, { input, files }: Listing): Promise<string> {
  if (!response) return 'The studio has stopped. Start it again, and open the address that it prints.';
  const reason = await response.text();
  if (response.status !== 409) return reason;
  return reason in files || isDocument(input)
    ? `${reason} has changed on disk. Save again once those changes are in the picture.`
    : `There is another ${reason} beside the model. To go on with that one, run "inkwright studio" on it.`;
}
