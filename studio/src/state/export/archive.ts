import { zipSync } from 'fflate';
import { fontAndTexturePathsOf, inFormOf, movePaths, parseScene, pathBeside, YamlEdit } from 'inkwright/figure';
import { fileNameOf, readFile, readForSaving, sourceOf, stemOf } from '../files.js';
import { loadModels } from '../models.js';
import { notifyFailure } from '../notices.js';
import type { Project } from '../project.js';
import { type Drawable, figures, sideTexts } from '../scene.js';
import { download } from './download.js';

/** A zip with the scene file at its top, so that the command runs where it is unpacked, and all that it uses below. */
export async function exportArchive(shown: Drawable): Promise<void> {
  const { project } = shown;
  try {
    const places = placesOf(project.scenePath, await usedPaths(shown));
    const entries = [...places].map(async ([path, place]) => [place, await readForSaving(project, path)]);
    const files = Object.fromEntries(await Promise.all(entries));
    files[fileNameOf(project.scenePath)] = await movedSceneFile(project, places);
    download(`${stemOf(project.scenePath)}.zip`, zipSync(files, { level: 1 }));
  } catch (error) {
    notifyFailure('The project was not exported', error);
  }
}

/** The place of each file in the archive. They keep their places among each other, since they may name each other. */
function placesOf(scenePath: string, paths: string[]): Map<string, string> {
  // Under enough folders, a path that climbs out of the first one stays inside the archive.
  const all = [scenePath, ...paths].map((path) => pathBeside('a/b/c/d/e/f/g/h/', `./${path}`).split('/'));
  const sharedDepth = all[0].findIndex((step, depth) =>
    all.some((steps) => steps[depth] !== step || depth === steps.length - 1),
  );
  const places = all.slice(1).map((steps) => steps.slice(sharedDepth).join('/'));
  const folder = places.includes(fileNameOf(scenePath)) ? 'files/' : '';
  return new Map(paths.map((path, at) => [path, folder + places[at]]));
}

async function movedSceneFile(project: Project, places: Map<string, string>): Promise<Uint8Array> {
  const { scenePath: file, texts } = project;
  const moved = new Map<string, string>();
  const onPath = (written: string): void => void moved.set(written, places.get(pathBeside(file, written)) ?? written);
  await parseScene(texts[file], { file, resolver: { read: (path) => readFile(project, path) }, onPath });
  const text = new YamlEdit(texts[file]);
  movePaths(text, moved);
  return inFormOf(await readForSaving(project, file), String(text));
}

async function usedPaths({ project, scene }: Drawable): Promise<string[]> {
  const paths = new Set(Object.keys(sideTexts.value));
  for (const figure of [scene, ...figures.value]) {
    const models = await loadModels(project, figure, 'png');
    const named = [...models.flatMap(({ asked }) => [...asked.keys()]), ...fontAndTexturePathsOf(figure)];
    for (const path of named) if (sourceOf(project, path)) paths.add(path);
  }
  return [...paths];
}
