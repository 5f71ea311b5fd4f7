import { effect, signal } from '@preact/signals';
import { token } from '../disk/server.js';
import { notify } from '../notices.js';
import { editCount, type Project, project } from '../project.js';
import { drawable } from '../scene.js';
import { frame, inspection, refinement, screen } from '../view.js';
import { listWork, putPicture } from './database.js';
import { Keeper } from './keeper.js';
import { mirror } from './mirror.js';
import type { Kept, Work } from './work.js';

/** What a reload goes back to. It belongs to this tab, and is written at once, with no wait for the database. */
export interface Tab {
  work: Work;
  isShown: boolean;
  /** Of the run of the command that served the page. */
  token: string;
}

const TAB_KEY = 'inkwright tab';
const SHOWN_KEY = 'inkwright shown';
const PICTURE_PX = 400;

/** The latest first. */
export const recentWork = signal<Work[]>([]);
/** The id under which the open project is kept. */
export const keptId = signal<string | undefined>(undefined);

let keeper: Keeper | undefined;

/** A browser may refuse its storage, or be out of it. */
function unlessRefused<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const restoreTab = (): Tab | undefined => unlessRefused(() => JSON.parse(sessionStorage[TAB_KEY]));
/** The project that was on the screen last, in any tab. */
export const lastShownId = (): string | undefined => unlessRefused(() => localStorage[SHOWN_KEY]);

export async function refreshRecentWork(): Promise<void> {
  recentWork.value = await listWork().catch(() => []);
}

/** Call this as a project becomes the open one. */
export function keep(next: Project | undefined, from?: Kept): void {
  keeper = next && new Keeper(next, from);
  keptId.value = keeper?.work.id;
  if (!next) unlessRefused(() => sessionStorage.removeItem(TAB_KEY));
}

export function keepSaving(): void {
  let seenEdits = editCount.peek();
  effect(() => {
    const [current, edits] = [project.value, editCount.value];
    if (!current || !keeper || screen.value === 'loading') return;
    keeper.note(current, edits !== seenEdits);
    seenEdits = edits;
    noteTab();
    keeper.save(afterSaving).catch(() => {
      const detail = 'The browser has no room to keep it. Export the scene file.';
      notify({ kind: 'note', title: 'This work is not being kept', detail });
    });
  });
  effect(() => {
    const isOfProject = drawable.peek()?.project.id === project.peek()?.id;
    const [bitmap, id] = [refinement.value === 1 && frame.peek()?.bitmap, keptId.value];
    if (bitmap && id && isOfProject && !inspection.peek()) keepPicture(id, bitmap).catch(() => undefined);
  });
  addEventListener('focus', refreshRecentWork);
}

function afterSaving(work: Work): void {
  noteTab();
  recentWork.value = [work, ...recentWork.peek().filter(({ id }) => id !== work.id)].sort(
    (a, b) => b.changedAt - a.changedAt,
  );
  mirror(work);
}

function noteTab(): void {
  if (!keeper) return;
  const tab: Tab = { work: keeper.work, isShown: screen.peek() === 'work', token: token() };
  keptId.value = tab.work.id;
  unlessRefused(() => localStorage.setItem(SHOWN_KEY, tab.isShown ? tab.work.id : ''));
  // A text that is too long for it must not leave an older one there.
  unlessRefused(() => sessionStorage.removeItem(TAB_KEY));
  unlessRefused(() => sessionStorage.setItem(TAB_KEY, JSON.stringify(tab)));
}

async function keepPicture(id: string, bitmap: ImageBitmap): Promise<void> {
  const scale = PICTURE_PX / Math.max(bitmap.width, bitmap.height);
  const canvas = new OffscreenCanvas(Math.ceil(scale * bitmap.width), Math.ceil(scale * bitmap.height));
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  await putPicture(id, await canvas.convertToBlob());
}
