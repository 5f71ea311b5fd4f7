import { batch, computed, effect, signal, untracked } from '@preact/signals';
import {
  DOCUMENT_KINDS,
  type Overrides,
  type Problem,
  parseScene,
  pictureFormatOf,
  type Scene,
  SceneError,
  styleFor,
  textOf,
  YamlEdit,
} from 'inkwright/figure';
import { readFile, sourceOf, stemOf } from './files.js';
import { type Mode, makeRoomFor, mode } from './mode.js';
import { type LoadedModel, loadModels } from './models.js';
import { isCancellation, messageOf } from './notices.js';
import { type FileSource, type Project, project } from './project.js';

interface Checked {
  project: Project;
  scene: Scene;
}

/** The mode's figure, drawing or manual, with its models read, ready to draw. */
export interface Drawable extends Checked {
  models: LoadedModel[];
}

/** The latest project that had no mistakes. While the text has some, controls and picture stay as they were. */
const checked = signal<Checked | undefined>(undefined);

export const problems = signal<Problem[]>([]);
/** The style and shader files that the scene names, with their text. */
export const sideTexts = signal<Record<string, string>>({});
export const chosenFigure = signal(0);
export const drawable = signal<Drawable | undefined>(undefined);
export const loadFailure = signal<string | undefined>(undefined);

export const figures = computed(() => checked.value?.scene.figures ?? []);
export const hasDocuments = computed(() => DOCUMENT_KINDS.some((kind) => checked.value?.scene[kind]));
/** Undefined when the file has no `figures`. */
export const figureIndex = computed(() =>
  figures.value.length > 0 ? Math.min(chosenFigure.value, figures.value.length - 1) : undefined,
);
export const scene = computed(() => figures.value[figureIndex.value ?? 0] ?? checked.value?.scene);
export const style = computed(() => scene.value && styleFor(scene.value, 'png'));

/** Calls back once the latest edit has reached the picture's scene, or has turned out not to. */
export function whenCaughtUp(then: () => void): void {
  const isCaughtUp = computed(
    () => drawable.value?.project === project.value || problems.value.length > 0 || Boolean(loadFailure.value),
  );
  effect(function (this: { dispose(): void }) {
    if (!isCaughtUp.value) return;
    this.dispose();
    untracked(then);
  });
}

/** Shows another side of the same file, which stays as it is. */
export function showMode(wanted: Mode): void {
  if (wanted === mode.value) return;
  batch(() => {
    checked.value = drawable.value = undefined;
    mode.value = wanted;
  });
}

/** Nothing of one project stays for the next. */
export function forgetScene(): void {
  checked.value = drawable.value = loadFailure.value = mode.value = undefined;
  problems.value = [];
  sideTexts.value = {};
}

/** Spares a request for each shader at every keystroke. */
const lastRead = new Map<string, { source?: FileSource; bytes: Uint8Array }>();

export function checkProject(
  given: Project,
  texts: Record<string, string> = {},
  overrides?: Overrides,
): Promise<Scene> {
  const read = async (path: string): Promise<Uint8Array> => {
    const source = Object.hasOwn(given.texts, path) ? undefined : sourceOf(given, path);
    const known = lastRead.get(path);
    const bytes = source && known?.source === source ? known.bytes : await readFile(given, path);
    lastRead.set(path, { source, bytes });
    texts[path] = textOf(bytes);
    return bytes;
  };
  return parseScene(given.texts[given.scenePath], { file: given.scenePath, resolver: { read }, overrides });
}

/** Keeps the checked scene, and then its models, in step with the project's texts. */
export function followProject(): void {
  effect(() => {
    const current = project.value;
    if (current) void check(current, mode.value);
  });
  effect(() => {
    const [current, figure] = [checked.value?.project, scene.value];
    if (!current || !figure) return;
    const controller = new AbortController();
    // Outside the effect, so that it does not follow the signals that reading sets.
    queueMicrotask(() => load({ project: current, scene: figure }, controller.signal));
    return () => controller.abort();
  });
}

/** The scene that the mode's command draws, once the file has a place for it. */
async function sceneOfMode(given: Project, whole: Scene, wanted: Mode): Promise<Scene> {
  if (wanted === 'figure' && !DOCUMENT_KINDS.some((kind) => whole[kind])) return whole;
  const text = new YamlEdit(given.texts[given.scenePath]);
  if (text.isReadable) makeRoomFor(wanted, text, stemOf(given.scenePath));
  const texts = { ...given.texts, [given.scenePath]: String(text) };
  return checkProject({ ...given, texts }, {}, wanted === 'figure' ? undefined : { [wanted]: {} });
}

async function check(current: Project, wanted: Mode | undefined): Promise<void> {
  const texts: Record<string, string> = {};
  let shown = wanted ?? 'figure';
  const outcome = await checkProject(current, texts)
    .then((whole) => {
      if (!wanted && whole.figures.length === 0) shown = DOCUMENT_KINDS.find((kind) => whole[kind]) ?? shown;
      return sceneOfMode(current, whole, shown);
    })
    .catch((error) => (error instanceof SceneError ? error : Promise.reject(error)));
  if (current !== project.peek() || wanted !== mode.peek()) return;
  batch(() => {
    mode.value = shown;
    const isSound = !(outcome instanceof SceneError);
    sideTexts.value = isSound ? texts : { ...sideTexts.peek(), ...texts };
    problems.value = isSound ? [] : outcome.problems;
    // A file that has had mistakes from the start is drawn as far as it is sound.
    const drawn = isSound ? outcome : !checked.peek() && outcome.partial;
    if (drawn && (isSound || drawn.models.length > 0)) checked.value = { project: current, scene: drawn };
  });
}

async function load(next: Checked, signal: AbortSignal): Promise<void> {
  try {
    const models = await loadModels(next.project, next.scene, pictureFormatOf(next.scene, 'png'), signal);
    if (signal.aborted) return;
    batch(() => {
      drawable.value = { ...next, models };
      loadFailure.value = undefined;
    });
  } catch (error) {
    if (!signal.aborted)
      loadFailure.value = isCancellation(error) ? 'Reading the model was cancelled.' : messageOf(error);
  }
}
