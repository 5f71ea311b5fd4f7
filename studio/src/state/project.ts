import { computed, signal } from '@preact/signals';

/** A dropped file, or the address of one that the site serves. */
export type FileSource = Blob | string;

/** All that the user works on. Controls and the editor change it in one way only: through its texts. */
export interface Project {
  origin: 'drop' | 'example' | 'disk';
  /** For a project on disk, the absolute path of the file that was opened. */
  home?: string;
  scenePath: string;
  /** The scene file, and each style or shader file that was edited. They stand in front of `files`. */
  texts: Record<string, string>;
  files: Record<string, FileSource>;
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
export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);

/** Makes `next` the project, as a step that can be undone. */
export function commit(next: Project, gesture = ''): void {
  const { past, present } = history.value;
  const continues = gesture !== '' && gesture === lastChange.gesture && performance.now() - lastChange.at < GESTURE_MS;
  lastChange = { gesture, at: performance.now() };
  history.value = {
    past: present && !continues ? [...past.slice(-MOST_STEPS), present] : past,
    present: next,
    future: [],
  };
}

export function setText(path: string, text: string, gesture?: string): void {
  const current = project.value;
  if (current && current.texts[path] !== text)
    commit({ ...current, texts: { ...current.texts, [path]: text } }, gesture);
}

export function undo(): void {
  const { past, present, future } = history.value;
  lastChange.gesture = '';
  if (present && past.length > 0)
    history.value = { past: past.slice(0, -1), present: past.at(-1), future: [present, ...future] };
}

export function redo(): void {
  const { past, present, future } = history.value;
  lastChange.gesture = '';
  if (present && future.length > 0)
    history.value = { past: [...past, present], present: future[0], future: future.slice(1) };
}
