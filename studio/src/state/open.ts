import { batch } from '@preact/signals';
import { LIMITS, MODEL_EXTENSIONS, parseStyle, textOf } from 'inkwright/figure';
import { stringify } from 'yaml';
import { setStyle } from './edit.js';
import { EXAMPLE_FILES, type Example } from './examples.js';
import { extensionOf, fileNameOf, readFile, readText, stemOf } from './files.js';
import { loadModels } from './models.js';
import { notices, notify, notifyFailure } from './notices.js';
import { play, stop } from './playback.js';
import { commit, type Project, project } from './project.js';
import { checkProject, chosenFigure, drawable, loadFailure, problems, whenCaughtUp } from './scene.js';
import { inspection, screen } from './view.js';

const SIDE_FILE = /\.(png|jpe?g|webp|tga|bmp|ktx2|mtl|bin|glsl|vert|frag|ttf|otf|woff2?)$/i;

const isDocument = (path: string): boolean => ['yaml', 'yml', 'json'].includes(extensionOf(path));
const isModel = (path: string): boolean => MODEL_EXTENSIONS.includes(extensionOf(path));

let opening = new AbortController();

/** A project on a scene file, or on a model, for which a scene file is begun beside it. */
export async function projectOn(path: string, origin: Project['origin'], files: Project['files']): Promise<Project> {
  const bare = { origin, files, scenePath: path, texts: {} };
  if (isDocument(path)) return { ...bare, texts: { [path]: await readText(bare, path) } };
  const scenePath = `${path.slice(0, -fileNameOf(path).length)}${stemOf(path)}.yaml`;
  return {
    ...bare,
    scenePath,
    texts: { [scenePath]: stringify({ version: 1, models: [{ source: fileNameOf(path) }] }) },
  };
}

export function showProject(next: Project): void {
  batch(() => {
    stop();
    drawable.value = loadFailure.value = undefined;
    problems.value = [];
    commit(next);
    chosenFigure.value = 0;
    inspection.value = undefined;
    notices.value = notices.value.filter(({ kind }) => kind !== 'error');
    screen.value = 'work';
  });
}

/** The current work stays until the new project has proved sound. */
async function open(path: string, origin: Project['origin'], files: Project['files']): Promise<boolean> {
  opening.abort();
  opening = new AbortController();
  const { signal } = opening;
  try {
    const next = await projectOn(path, origin, files);
    const scene = await checkProject(next);
    await loadModels(next, scene.figures[0] ?? scene, 'png', signal);
    signal.throwIfAborted();
    showProject(next);
    return true;
  } catch (error) {
    notifyFailure(`${fileNameOf(path)} was not opened`, error);
    return false;
  }
}

export async function openExample({ path, plays }: Example): Promise<void> {
  const isOpen = await open(path, 'example', EXAMPLE_FILES);
  if (isOpen && plays && !matchMedia('(prefers-reduced-motion: reduce)').matches) whenCaughtUp(play);
}

/** Opens the scene file or else the model among these. With neither, they join the project: a texture, say, or a style. */
export async function openFiles(files: Record<string, Blob>): Promise<void> {
  const paths = Object.keys(files).sort(
    (a, b) => a.split('/').length - b.split('/').length || files[b].size - files[a].size,
  );
  const [scenes, styles] = [
    await documentsWith(/(^|")models"?\s*:/m, paths, files),
    await documentsWith(/(^|")(passes|techniques|extends)"?\s*:/m, paths, files),
  ];
  const models = await withoutTheirParts(paths.filter(isModel), files);
  const [main, ...others] = scenes.length > 0 ? scenes : models;
  const current = screen.value === 'work' ? project.value : undefined;

  if (main !== undefined) {
    // A scene file that is dropped alone is most likely for the model that is open.
    const kept = models.length === 0 && project.value?.origin === 'drop' ? project.value.files : {};
    const isOpen = await open(main, 'drop', { ...kept, ...files });
    const detail = `To open another, drop it with its side files alone: ${others.slice(0, 5).map(fileNameOf).join(', ')}`;
    if (isOpen && others.length > 0) notify({ kind: 'note', title: `Opened ${fileNameOf(main)}`, detail });
  } else if (current && paths.length > 0 && (styles.length > 0 || paths.every((path) => SIDE_FILE.test(path)))) {
    await addFiles(current, files, styles[0]);
  } else if (paths.length === 1 && !SIDE_FILE.test(paths[0])) {
    await open(paths[0], 'drop', files);
  } else {
    const detail = `Open a scene file, or a model: ${MODEL_EXTENSIONS.join(', ')}.`;
    notify({ kind: 'error', title: 'There is no model among these files', detail });
  }
}

/** A STEP assembly may keep its parts in other files, which are no models of their own when they come with it. */
async function withoutTheirParts(models: string[], files: Record<string, Blob>): Promise<string[]> {
  const steps = models.filter((path) => /\.ste?p$/i.test(path) && files[path].size <= LIMITS.sceneTextBytes);
  const parts = new Set<string>();
  for (const path of models.length > 1 ? steps : []) {
    for (const [, name] of (await files[path].text()).matchAll(/DOCUMENT_FILE\s*\(\s*'([^']+)'/g)) {
      parts.add(fileNameOf(name.replaceAll('\\', '/')).toLowerCase());
    }
  }
  const wholes = models.filter((path) => !parts.has(fileNameOf(path).toLowerCase()));
  return wholes.length > 0 ? wholes : models;
}

async function documentsWith(key: RegExp, paths: string[], files: Record<string, Blob>): Promise<string[]> {
  const documents = paths.filter((path) => isDocument(path) && files[path].size <= LIMITS.sceneTextBytes);
  const texts = await Promise.all(
    documents.map(async (path) => textOf(new Uint8Array(await files[path].arrayBuffer()))),
  );
  return documents.filter((_, index) => key.test(texts[index]));
}

/** Puts files beside the scene file, in place of any of their names. */
export async function addFiles(current: Project, files: Record<string, Blob>, styleFile?: string): Promise<void> {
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
