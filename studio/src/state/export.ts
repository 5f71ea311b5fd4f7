import { proxy } from 'comlink';
import { zipSync } from 'fflate';
import { type Format, MEDIA_TYPES, pathBeside, pictureFormatOf, texturePathsIn } from 'inkwright/figure';
import { join } from 'shlex';
import { runJob } from '../engine/client.js';
import type { Product } from '../engine/jobs.js';
import { fileNameOf, readFile, readForSaving, sourceOf, stemOf } from './files.js';
import { loadModels } from './models.js';
import { notify, notifyFailure, runTask } from './notices.js';
import { kindOf } from './products.js';
import { type Drawable, figures, hasDocuments, sideTexts } from './scene.js';
import { frame } from './view.js';

/** Time for the browser to take the bytes. */
const DOWNLOAD_MS = 60_000;

const formatOf = (product: Product): Format => (product === 'frames' || product === 'csv' ? 'png' : product);

export function fileNameFor({ scene }: Drawable, product: Product): string {
  return product === 'frames'
    ? `${scene.name}-frames.zip`
    : product === 'csv'
      ? `${scene.name}-parts.csv`
      : `${scene.name}.${product}`;
}

/** What draws the same file from the exported scene file. With several figures, it draws them all. */
export function commandFor({ project, scene }: Drawable, product: Product): string {
  const kind = kindOf(scene);
  const name = kind === 'figure' && figures.value.length > 1 ? '{name}' : scene.name.replace(/^-/, './-');
  const format = kind === 'manual' && product === 'csv' ? 'pdf' : formatOf(product);
  const output = product === 'frames' ? `${name}-{frame}.png` : `${name}.${format}`;
  const list = product === 'csv' ? ['--parts-list', `${name}-parts.csv`] : [];
  return join([
    'inkwright',
    kind === 'figure' ? 'render' : kind,
    fileNameOf(project.scenePath).replace(/^-/, './-'),
    ...(kind === 'figure' && hasDocuments.value ? ['--figures-only'] : []),
    '-o',
    output,
    ...list,
  ]);
}

export async function exportPicture(shown: Drawable, product: Product): Promise<boolean> {
  const { project, scene } = shown;
  const name = fileNameFor(shown, product);
  try {
    const packed = (await loadModels(project, scene, pictureFormatOf(scene, formatOf(product)))).map(
      (model) => model.packed,
    );
    const read = proxy((path: string) => readFile(project, path));
    const { bytes, warnings } = await runTask(`Drawing ${name}`, (signal, onProgress) =>
      runJob(signal, (engine) => engine.makeFile(scene, packed, product, read, proxy(onProgress))),
    );
    download(name, bytes, MEDIA_TYPES[product as Format]);
    if (warnings.length > 0) notify({ kind: 'note', title: `About ${name}`, detail: warnings.join('\n') });
    return true;
  } catch (error) {
    notifyFailure(`${name} was not exported`, error);
    return false;
  }
}

export async function exportSceneFile({ project }: Drawable): Promise<void> {
  download(fileNameOf(project.scenePath), await readForSaving(project, project.scenePath));
}

/** The scene file with all that it uses, edited shaders too, in the folders that its paths expect. */
export async function exportProject(shown: Drawable): Promise<void> {
  const { project } = shown;
  try {
    // Under enough folders, a path that climbs out of the first one stays inside the archive.
    const paths = (await usedPaths(shown)).map(
      (path) => [path, pathBeside('a/b/c/d/e/f/g/h/', `./${path}`).split('/')] as const,
    );
    const sharedDepth = paths[0][1].findIndex((step, depth) =>
      paths.some(([, steps]) => steps[depth] !== step || depth === steps.length - 1),
    );
    const entries = paths.map(async ([path, steps]) => [
      steps.slice(sharedDepth).join('/'),
      await readForSaving(project, path),
    ]);
    download(`${stemOf(project.scenePath)}.zip`, zipSync(Object.fromEntries(await Promise.all(entries)), { level: 1 }));
  } catch (error) {
    notifyFailure('The project was not exported', error);
  }
}

async function usedPaths({ project, scene }: Drawable): Promise<string[]> {
  const paths = new Set([project.scenePath, ...Object.keys(sideTexts.value)]);
  for (const figure of [scene, ...figures.value]) {
    const models = await loadModels(project, figure, 'png');
    const named = [...models.flatMap(({ asked }) => [...asked.keys()]), ...texturePathsIn(figure), figure.font ?? ''];
    for (const path of named) if (sourceOf(project, path)) paths.add(path);
  }
  return [...paths];
}

/** The viewport as it is this moment. */
export async function saveScreenshot({ scene }: Drawable): Promise<void> {
  if (!frame.value) return;
  const { bitmap } = frame.value;
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
  download(`${scene.name}-screenshot.png`, await canvas.convertToBlob(), 'image/png');
}

function download(name: string, content: Uint8Array | Blob, type = 'application/octet-stream'): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
