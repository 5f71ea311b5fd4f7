import { proxy } from 'comlink';
import { type Format, type LoadOptions, loadOptionsFor, type Scene } from 'inkwright/figure';
import { runJob } from '../engine/client.js';
import type { ReadModel } from '../engine/jobs.js';
import { isCadFile } from '../engine/types.js';
import { fileNameOf, readFile, sourceOf } from './files.js';
import { notify, runTask } from './notices.js';
import type { FileSource, Project } from './project.js';

export interface LoadedModel extends ReadModel {
  key: string;
  request: string;
  /** Each file that reading it asked for, and what was found then. */
  asked: Map<string, FileSource | undefined>;
}

/** Beyond those in use, so that an undo or an export need not read again. */
const SPARE_MODELS = 2;

let cache: LoadedModel[] = [];

/** The scene's models in its order, read as the command line would read them for this format. */
export async function loadModels(
  project: Project,
  scene: Scene,
  format: Format,
  signal?: AbortSignal,
): Promise<LoadedModel[]> {
  const loaded: LoadedModel[] = [];
  for (const { source, encoding } of scene.models) {
    const { pictureSidePx, ...forMeshes } = loadOptionsFor(scene, format);
    const options = { ...(isCadFile(source) ? { pictureSidePx } : forMeshes), encoding };
    const request = JSON.stringify([source, options]);
    const isCurrent = (model: LoadedModel): boolean =>
      model.request === request && [...model.asked].every(([path, found]) => sourceOf(project, path) === found);
    loaded.push(
      [...loaded, ...cache].find(isCurrent) ?? { ...(await read(project, source, options, signal)), request },
    );
  }
  cache = [...new Set([...loaded, ...cache])].slice(0, loaded.length + SPARE_MODELS);
  return loaded;
}

let readings = 0;

async function read(
  project: Project,
  path: string,
  options: LoadOptions,
  outer?: AbortSignal,
): Promise<Omit<LoadedModel, 'request'>> {
  const asked: LoadedModel['asked'] = new Map();
  const readNoting = (name: string): Promise<Uint8Array> => {
    asked.set(name, sourceOf(project, name));
    return readFile(project, name);
  };
  const model = await runTask(
    `Reading ${fileNameOf(path)}`,
    (signal, onProgress) =>
      runJob(signal, (engine) => engine.readModel(path, options, proxy(readNoting), proxy(onProgress))),
    outer,
  );
  const { warnings } = model.description;
  if (warnings.length > 0) notify({ kind: 'note', title: `About ${fileNameOf(path)}`, detail: warnings.join('\n') });
  return { ...model, asked, key: `model ${++readings}` };
}
