import { batch, computed, signal } from '@preact/signals';

/** A dropped file, or the address of one that the site serves. */
export type FileSource = Blob | string;

/** All that the user works on. Controls and the editor change it in one way only: through its texts. */
export interface Project {
  /** The same for all steps of its history. */
  id: string;
  origin: 'drop' | 'example' | 'disk';
  /** For a project on disk, the absolute path of the file that was opened. */
  home?: string;
  scenePath: string;
  /** The scene file, and each style or shader file that was edited. They stand in front of `files`. */
  texts: Record<string, string>;
  /** Each of those texts without the edits made here: as its file was last read. A merge starts from it. */
  bases: Record<string, string>;
  files: Record<string, FileSource>;
  /** For a project on disk, the address that each file had when it was last taken in. */
  served?: Record<string, string>;
}

interface History {
  past: Project[];
  present?: Project;
  future: Project[];
}

const MOST_STEPS = 200;
/** Changes of one gesture that follow each other within this time are one step. */
const GESTURE_MS = 800;

const history = signal<History>({ past: [], future: [] });
let lastChange = { gesture: '', at: 0 };

export const project = computed(() => history.value.present);
export const projectId = computed(() => project.value?.id);
export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);
/** Counts the user's own changes, as against those that come from disk. */
export const editCount = signal(0);

export const newId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, '0')).join('');

export const hasEdits = ({ texts, bases }: Pick<Project, 'texts' | 'bases'>): boolean =>
  Object.keys(texts).some((path) => texts[path] !== bases[path]);

/** Each project has a history of its own, so that no undo reaches into another. */
export function startHistory(present?: Project): void {
  lastChange.gesture = '';
  history.value = { past: [], present, future: [] };
}

/** Makes `next` the project, as a step that can be undone. */
export function commit(next: Project, gesture = ''): void {
  const continues = gesture !== '' && gesture === lastChange.gesture && performance.now() - lastChange.at < GESTURE_MS;
  edit(continues ? { ...history.value, present: next, future: [] } : withStep(next));
  lastChange = { gesture, at: performance.now() };
}

/** A step like any other, but no edit of the user's. */
export function commitFromDisk(next: Project): void {
  lastChange.gesture = '';
  history.value = withStep(next);
}

/** Changes every step alike, for what no undo can take back: the state of the disk. */
export function amend(change: (step: Project) => Project): void {
  const { past, present, future } = history.value;
  history.value = { past: past.map(change), present: present && change(present), future: future.map(change) };
}

/** The paths that have a text in any step. */
export function editedPaths(): string[] {
  const { past, present, future } = history.value;
  return [...new Set([...past, present, ...future].flatMap((step) => Object.keys(step?.texts ?? {})))];
}

/** `before` is what a file said that is now edited for the first time. */
export function setText(path: string, text: string, gesture?: string, before?: string): void {
  const current = project.value;
  if (!current || current.texts[path] === text) return;
  const bases = path in current.texts || before === undefined ? current.bases : { ...current.bases, [path]: before };
  commit({ ...current, texts: { ...current.texts, [path]: text }, bases }, gesture);
}

export function undo(): void {
  const { past, present, future } = history.value;
  if (present && past.length > 0) edit({ past: past.slice(0, -1), present: past.at(-1), future: [present, ...future] });
}

export function redo(): void {
  const { past, present, future } = history.value;
  if (present && future.length > 0) edit({ past: [...past, present], present: future[0], future: future.slice(1) });
}

/** Gives what takes back all steps from now on, with no way to redo them. */
export function markHistory(): () => void {
  const marked = history.value;
  return () => edit(marked);
}

function withStep(next: Project): History {
  const { past, present } = history.value;
  return { past: present ? [...past.slice(-MOST_STEPS), present] : past, present: next, future: [] };
}

function edit(next: History): void {
  lastChange.gesture = '';
  batch(() => {
    history.value = next;
    editCount.value++;
  });
}
