import { MODEL_EXTENSIONS, parseStyle } from 'inkwright/figure';
import { setStyle } from '../edit.js';
import {
  fileNameOf,
  folded,
  isDocument,
  lackingIn,
  readFile,
  readText,
  scenePathFor,
  sceneTextFor,
  sourceOf,
} from '../files.js';
import { loadModels } from '../models.js';
import { type Notice, notices, notify, notifyFailure } from '../notices.js';
import { play } from '../picture/playback.js';
import { commit, newId, type Project, project } from '../project.js';
import { checkProject, whenCaughtUp } from '../scene.js';
import { openWork } from '../storage/recent.js';
import { keptId, recentWork } from '../storage/saving.js';
import { isEdited, type Work } from '../storage/work.js';
import { screen } from '../view.js';
import { contentsOf, type Files } from './contents.js';
import { EXAMPLE_FILES, type Example, titleOf } from './examples.js';
import { modelsOf, namesakeIn, withModel } from './replace.js';
import { showProject } from './show.js';

const SIDE_FILE = /\.(png|jpe?g|webp|tga|bmp|ktx2|mtl|bin|glsl|vert|frag|ttf|otf|woff2?)$/i;

let opening = new AbortController();
/** A drop that did not open for want of a file, and what tries it again with more. */
let waiting: { lacks: string[]; retry(more: Files): Promise<unknown> } | undefined;

const isAmong = (paths: string[], path: string): boolean =>
  paths.some((other) => folded(fileNameOf(other)) === folded(fileNameOf(path)));

/** A project on a scene file, or on a model, for which a scene file is begun beside it. */
export async function projectOn(path: string, origin: Project['origin'], files: Project['files']): Promise<Project> {
  const bare = { id: newId(), origin, files, scenePath: scenePathFor(path), texts: {}, bases: {} };
  const texts = { [bare.scenePath]: isDocument(path) ? await readText(bare, path) : sceneTextFor(path) };
  return { ...bare, texts, bases: texts };
}

/** Only the latest attempt counts, and one that fails leaves the open work as it is. */
async function attempt(path: string, work: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
  opening.abort();
  opening = new AbortController();
  waiting = undefined;
  try {
    await work(opening.signal);
    return true;
  } catch (error) {
    notifyFailure(`${fileNameOf(path)} was not opened`, error);
    return false;
  }
}

async function prove(next: Project, signal: AbortSignal, retry: (more: Files) => Promise<unknown>): Promise<void> {
  const scene = await checkProject(next);
  await loadModels(next, scene.figures[0] ?? scene, 'png', signal).catch((error) => {
    if (!signal.aborted) waiting = { lacks: lackingIn(next), retry };
    throw error;
  });
  signal.throwIfAborted();
}

function open(path: string, origin: Project['origin'], files: Project['files'], isScene = false): Promise<boolean> {
  return attempt(path, async (signal) => {
    const next = await projectOn(path, origin, files);
    // A scene file opens whatever is wrong with it, since the studio is where it gets mended.
    if (!isScene) await prove(next, signal, (more) => open(path, origin, { ...files, ...more }));
    signal.throwIfAborted();
    showProject(next);
  });
}

export async function openExample({ path, plays }: Example): Promise<void> {
  const isOpen = await open(path, 'example', EXAMPLE_FILES);
  if (isOpen && plays && !matchMedia('(prefers-reduced-motion: reduce)').matches) whenCaughtUp(play);
}

/** Opens the scene file or else the model among these. With neither, they join the project: a texture, say, or a style. */
export async function openFiles(files: Files): Promise<void> {
  const { paths, scenes, styles, models } = await contentsOf(files);
  const [main, ...others] = scenes.length > 0 ? scenes : models;
  const current = screen.value === 'work' ? project.value : undefined;
  const namesake = current && scenes.length === 0 && main !== undefined && namesakeIn(current, main);
  const supplies = (lacks: string[]): boolean => scenes.length === 0 && paths.some((path) => isAmong(lacks, path));

  if (waiting && supplies(waiting.lacks)) {
    notices.value = notices.value.filter(({ kind }) => kind !== 'error');
    await waiting.retry(files);
  } else if (current && supplies(lackedBy(current))) {
    await addFiles(current, files);
  } else if (namesake) {
    const action = { label: 'Open it on its own', run: () => openInstead(current, main, files) };
    await replaceModel(namesake, files, action);
  } else if (main !== undefined) {
    // A scene file that is dropped alone is most likely for the model that is open.
    const kept = models.length === 0 && project.value?.origin === 'drop' ? project.value.files : {};
    const earlier = scenes.length === 0 ? earlierWorkFor(main) : undefined;
    const isOpen = await open(main, 'drop', { ...kept, ...files }, scenes.length > 0);
    const detail = `To open another, drop it with its side files alone: ${others.slice(0, 5).map(fileNameOf).join(', ')}`;
    if (isOpen && others.length > 0) notify({ kind: 'note', title: `Opened ${fileNameOf(main)}`, detail });
    if (isOpen && earlier) offerSettingsOf(earlier, main, files);
  } else if (current && paths.length > 0 && (styles.length > 0 || paths.every((path) => SIDE_FILE.test(path)))) {
    await addFiles(current, files, styles[0]);
  } else if (paths.length === 1 && !SIDE_FILE.test(paths[0])) {
    await open(paths[0], 'drop', files);
  } else {
    const detail = `Open a scene file, or a model: ${MODEL_EXTENSIONS.join(', ')}.`;
    notify({ kind: 'error', title: 'There is no model among these files', detail });
  }
}

const lackedBy = (current: Project): string[] =>
  [...lackingIn(current), ...modelsOf(current)].filter((path) => !sourceOf(current, path));

/** Puts the model among these files in place of the open project's model `old`, under the same settings. */
export async function replaceModel(old: string, files: Files, action?: Notice['action']): Promise<void> {
  const before = project.value as Project;
  const { paths, models } = await contentsOf(files);
  const model = models[0] ?? paths[0];
  await attempt(model, async (signal) => {
    const next = withModel(before, old, model, files);
    // While the scene file has a mistake, the model is proved alone.
    const isSound = await checkProject(next).then(Boolean, () => false);
    const retry = (more: Files): Promise<void> => replaceModel(old, { ...files, ...more }, action);
    await prove(isSound ? next : await projectOn(model, 'drop', files), signal, retry);
    if (project.value?.id !== before.id) return;
    commit(withModel(project.value, old, model, files));
    const kept = before.origin === 'disk' ? ' The new one is kept only in this browser, at this port.' : '';
    const detail = `The settings are as they were. Undo brings the old model back.${kept}`;
    notify({ kind: 'note', title: `Replaced ${fileNameOf(old)}`, detail, action });
  });
}

/** A model may have another's name and be no version of it. */
function openInstead({ files: before }: Project, model: string, files: Files): Promise<boolean> {
  commit({ ...(project.value as Project), files: before });
  return open(model, 'drop', files);
}

/** The work on a model of this name, or else the open work if it has one model. */
function earlierWorkFor(model: string): Work | undefined {
  const edited = recentWork.value.filter(isEdited);
  return (
    edited.find((work) => namesakeIn(work, model)) ??
    edited.find((work) => work.id === keptId.value && modelsOf(work).length === 1)
  );
}

function offerSettingsOf(work: Work, model: string, files: Files): void {
  const run = async (): Promise<void> => {
    await openWork(work);
    const current = project.value as Project;
    if (keptId.value === work.id) await replaceModel(namesakeIn(current, model) ?? modelsOf(current)[0], files);
  };
  notify({
    kind: 'note',
    title: `Is this a new version of ${titleOf(work)}?`,
    detail: 'That project is kept with your recent work. This model can take the place of its own.',
    action: { label: 'Use its settings', run },
  });
}

/** Puts files beside the scene file, in place of any of their names. */
export async function addFiles(current: Project, files: Files, styleFile?: string): Promise<void> {
  const folder = current.scenePath.slice(0, -fileNameOf(current.scenePath).length);
  const added = Object.fromEntries(Object.entries(files).map(([path, file]) => [folder + path, file]));
  const texts = Object.fromEntries(
    Object.entries(current.texts).filter(([path]) => path === current.scenePath || !(path in added)),
  );
  const next = { ...current, texts, files: { ...current.files, ...added } };
  if (styleFile === undefined) return commit(next);
  try {
    const file = folder + styleFile;
    const style = await parseStyle(await readFile(next, file), {
      file,
      resolver: { read: (path) => readFile(next, path) },
    });
    commit(next);
    setStyle(styleFile, style);
  } catch (error) {
    notifyFailure(`${fileNameOf(styleFile)} was not opened`, error);
  }
}
