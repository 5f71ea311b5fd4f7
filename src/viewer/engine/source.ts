import { withTextures } from '../../documents/figure/textures.js';
import { decodeTextures } from '../../io/images/decode.js';
import { loadModel } from '../../io/load.js';
import type { Model } from '../../io/model.js';
import { mergeSettings } from '../../parse/figure.js';
import type { Scene } from '../../spec/scene.js';
import { withTessellator } from '../../workers/tessellation.js';
import type { Progress } from '../protocol.js';
import { addressOf, type Download, download, fileNameAt, isSceneFile } from './download.js';

/** Where downloading ends in the work on one model, and where the last model ends on the progress bar. */
const PROGRESS = { download: 0.3, models: 0.9 };

/** Reads a model or a scene file, with all that it names. A model alone needs neither the YAML reader nor the schema. */
export async function readSource(address: URL, onProgress: Progress): Promise<{ scene: Scene; models: Model[] }> {
  const report: Progress = (done) => onProgress(PROGRESS.models * done);
  const file = await download(address, isSceneFile(fileNameAt(address)) ? () => undefined : downloading(report));
  if (isSceneFile(file.name)) {
    const scene = await sceneIn(file);
    return { scene, models: await modelsOf(scene, file.address, report) };
  }
  const [name, placements] = [file.name.replace(/\.\w+$/, ''), [{ source: file.name, parts: [] }]];
  const scene = { name, models: placements, parameters: {}, figures: [], ...mergeSettings([], false) };
  return { scene, models: [await modelIn(file, report)] };
}

const downloading =
  (onProgress: Progress): Progress =>
  (done) =>
    onProgress(PROGRESS.download * done);

async function sceneIn({ name, resolver }: Download): Promise<Scene> {
  const { parseScene } = await import('../../parse/scene.js');
  const scene = await parseScene(await resolver.read(name), { file: name, resolver });
  return withTextures(scene.manual ? scene : (scene.figures[0] ?? scene), resolver, new Map());
}

async function modelsOf(scene: Scene, base: URL, onProgress: Progress): Promise<Model[]> {
  const keyOf = ({ source, encoding }: Scene['models'][number]): string => `${encoding} ${source}`;
  const files = [...new Map(scene.models.map((model) => [keyOf(model), model]))];
  const models = new Map<string, Model>();
  for (const [index, [key, { source, encoding }]] of files.entries()) {
    const report: Progress = (done) => onProgress((index + done) / files.length);
    models.set(key, await modelIn(await download(addressOf(source, base), downloading(report)), report, encoding));
  }
  return scene.models.map((model) => models.get(keyOf(model)) as Model);
}

async function modelIn({ name, resolver }: Download, report: Progress, encoding?: string): Promise<Model> {
  const onProgress: Progress = (done) => report(PROGRESS.download + done * (1 - PROGRESS.download));
  const model = await withTessellator((tessellator) =>
    loadModel(name, resolver, { encoding, onProgress, tessellator }),
  );
  await decodeTextures(model);
  return model;
}
