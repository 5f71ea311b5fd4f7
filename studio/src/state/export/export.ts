import { proxy } from 'comlink';
import {
  type Format,
  fontAndTexturePathsOf,
  isVector,
  MEDIA_TYPES,
  pictureFormatOf,
  type Scene,
  STYLES,
} from 'inkwright/figure';
import { join } from 'shlex';
import { runJob } from '../../engine/client.js';
import type { Product } from '../../engine/jobs.js';
import { fileNameOf, readFile, referenceTo } from '../files.js';
import { loadModels } from '../models.js';
import { notify, notifyFailure, runTask } from '../notices.js';
import { type Drawable, figures, hasDocuments, sideTexts } from '../scene.js';
import { download } from './download.js';
import { kindOf } from './products.js';

const formatOf = (product: Product): Format => (product === 'frames' || product === 'csv' ? 'png' : product);

/** A vector file of a scene that names no style would be bare lines, and not what the viewport shows. */
const needsStyle = (scene: Scene, product: Product): boolean =>
  kindOf(scene) === 'figure' && !scene.style && product !== 'dxf' && isVector(formatOf(product));

/** The flag that lets the command read what lies above the scene file's folder. An example has no folder. */
function rootFlag({ project, scene, models }: Drawable): string[] {
  const paths = [
    ...Object.keys(sideTexts.value),
    ...models.flatMap(({ asked }) => [...asked.keys()]),
    ...fontAndTexturePathsOf(scene),
  ];
  const climbs = paths.map((path) => /^(\.\.\/)*/.exec(referenceTo(project.scenePath, path))?.[0] ?? '');
  const highest = climbs.sort().at(-1);
  return highest && project.origin !== 'example' ? ['--root', highest.slice(0, -1)] : [];
}

export function fileNameFor({ scene }: Drawable, product: Product): string {
  return product === 'frames'
    ? `${scene.name}-frames.zip`
    : product === 'csv'
      ? `${scene.name}-parts.csv`
      : `${scene.name}.${product}`;
}

/** What draws the same file from the exported scene file. With several figures, it draws them all. */
export function commandFor(shown: Drawable, product: Product): string {
  const { project, scene } = shown;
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
    ...(needsStyle(scene, product) && figures.value.every(({ style }) => !style) ? ['--style', 'technical'] : []),
    ...rootFlag(shown),
    '-o',
    output,
    ...list,
  ]);
}

export async function exportPicture(shown: Drawable, product: Product): Promise<boolean> {
  const { project } = shown;
  const scene = needsStyle(shown.scene, product) ? { ...shown.scene, style: STYLES.technical } : shown.scene;
  const name = fileNameFor(shown, product);
  try {
    // A web page shades its meshes, and so needs their normals.
    const readFor = product === 'html' ? 'png' : pictureFormatOf(scene, formatOf(product));
    const packed = (await loadModels(project, scene, readFor)).map((model) => model.packed);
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
